import { type Contrast, contrastOf } from "../inference/contrast.ts";
import { type Effect, effectsOf } from "../inference/covariance.ts";
import type { Settings } from "../settings.ts";
import type { Cell } from "../snapshot/types.ts";
import { type Fit, fit } from "./fit.ts";
import { postCells } from "./groups.ts";
import { baseModel, type Structure, stepModel } from "./models.ts";
import { type Panel, panelOf } from "./panel.ts";

/** The step model with merged labs, started from the base fit as every extension is. */
export function headlineFit(panel: Panel, structure: Structure, base: Fit = fit(baseModel(panel))): Fit {
  return fit(stepModel(panel, { structure }), { from: base });
}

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

/**
 * From cells to the headline: the path that the build, the diff and the browser share.
 * Throws `Unavailable`, with a sentence for readers, if the cells lack an anchor or cannot identify the focus lab's step.
 */
export function estimate(cells: readonly Cell[], settings: Settings, options: EstimateOptions = {}): Estimates {
  const { structure = "plain", cutoff = 0, focus = settings.focus } = options;
  const panel = panelOf(cells, settings, { fallback: settings.scale.fallbacks.leaveOneOut });
  const base = fit(baseModel(panel));
  const steps = fit(stepModel(panel, { structure, post: postCells(panel, cutoff) }), { from: base });
  return { panel, base, fit: steps, steps: effectsOf(steps, "step"), ...contrastOf(steps, focus) };
}
