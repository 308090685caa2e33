import type { Cell } from "../core/cells.ts";
import type { Settings } from "../core/settings.ts";
import { type Fit, fit } from "./fit.ts";
import { postCells } from "./groups.ts";
import { type Contrast, contrastOf } from "./inference/contrast.ts";
import { type Effect, effectsOf } from "./inference/covariance.ts";
import { baseModel } from "./models.ts";
import { type Panel, panelOf } from "./panel.ts";
import { type Structure, stepModel } from "./under-test.ts";

export interface EstimateOptions {
  structure?: Structure;
  /** Cells count as post when their gap is over this many years. */
  cutoff?: number;
  /** The lab to contrast with the rest, if not that of the settings. */
  focus?: string;
}

export interface Estimates extends Contrast {
  panel: Panel;
  base: Fit;
  fit: Fit;
  /** Each identified lab's step. */
  steps: Effect[];
}

/** The step model on some cells. Throws `Unavailable`, with a sentence for readers, if they lack an anchor. */
export function fitSteps(
  cells: readonly Cell[],
  settings: Settings,
  { structure = "plain", cutoff = 0 }: EstimateOptions = {},
): Pick<Estimates, "panel" | "base" | "fit"> {
  const panel = panelOf(cells, settings, { fallback: settings.scale.fallbacks.leaveOneOut });
  const base = fit(baseModel(panel));
  return { panel, base, fit: fit(stepModel(panel, { structure, post: postCells(panel, cutoff) }), { from: base }) };
}

/**
 * From cells to the headline: the path that the build, the diff and the browser share.
 * Throws `Unavailable`, with a sentence for readers, if the cells lack an anchor or cannot identify the focus lab's step.
 */
export function estimate(cells: readonly Cell[], settings: Settings, options: EstimateOptions = {}): Estimates {
  const fits = fitSteps(cells, settings, options);
  return { ...fits, steps: effectsOf(fits.fit, "step"), ...contrastOf(fits.fit, options.focus ?? settings.focus) };
}
