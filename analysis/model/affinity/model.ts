import { NO_LAB } from "../../core/names.ts";
import { standardDeviation } from "../../core/statistics.ts";
import type { Term } from "../../engine/design.ts";
import { parameters } from "../../engine/solve.ts";
import { type Fit, type FitOptions, unitOf } from "../fit.ts";
import { mergedLabs } from "../groups.ts";
import { driftTerm, extend, type Model } from "../models.ts";
import { byCell, type Panel, yearsBetween } from "../panel.ts";
import { perBenchmark, perGroup } from "../terms.ts";

/** The standard deviations of rung 6. */
export interface Spreads {
  /** A score's noise has the variance floor² + middling² × score × (1 − score). */
  floor: number;
  middling: number;
  /** In index points a year. */
  drift: number;
  /** In index points. */
  affinity: number;
  /** The same, for the part of an affinity that fades. Only the fading form has it. */
  fading?: number;
}

/** The terms whose parameters are drawn from a normal distribution, each with the spread of that name. */
export const RANDOM_TERMS = ["drift", "affinity", "fading"] as const;

/** The size of a typical residual. It only keeps the parent's ridges as strong as they were. */
export const TYPICAL_RESIDUAL = 0.08;
/** The time in which the correlation between two models' effects on one benchmark falls to 1/e, in years. */
export const FADING_YEARS = 1;

/** Whose affinities each model has: its lab's, or its own where the data name no lab. */
export function affinityOwners(panel: Panel): string[] {
  return mergedLabs(panel).map((lab, model) => (lab === NO_LAB ? `${lab}\t${panel.models[model]}` : lab));
}

/** One effect for each lab, benchmark and day of release, tied to the lab's last effect on that benchmark. */
function fadingTerm(panel: Panel, owners: string[], coefficient: Float64Array): Term {
  // These labels sort before the lab's lasting affinities, and by date, which keeps the lab's block narrow.
  const labelOf = (cell: number): string =>
    [owners[panel.model[cell]], "", panel.cells[cell].modelDate, panel.cells[cell].benchmark].join("\n");
  const term = perGroup("fading", panel, labelOf, { slot: "offset", coefficient });
  const last = new Map<string, { index: number; date: string }>();
  const [previous, correlation] = [new Int32Array(term.labels.length).fill(-1), new Float64Array(term.labels.length)];
  for (const [index, label] of term.labels.entries()) {
    const [owner, , date, benchmark] = label.split("\n");
    const before = last.get(`${owner}\n${benchmark}`);
    last.set(`${owner}\n${benchmark}`, { index, date });
    if (!before) continue;
    previous[index] = before.index;
    correlation[index] = Math.exp(-yearsBetween(before.date, date) / FADING_YEARS);
  }
  return { ...term, chain: { previous, correlation } };
}

/**
 * A fit's model with a drift for each benchmark and an affinity for each pair of a lab and a benchmark, in index points.
 * They enter at the parent's slopes: at the free ones, the fit would evade their ridges by rescaling the capabilities.
 * The unit keeps the parent's spread of the index, because the anchors' own affinities would move one taken from them.
 */
export function affinityModel(parent: Fit, { fading = false } = {}): Model {
  const { panel } = parent.design;
  const [unit, slopes, owners] = [unitOf(parent), parameters(parent, "slope"), affinityOwners(panel)];
  const coefficient = byCell(panel, (cell) => slopes[panel.benchmark[cell]] / unit);
  // Without dates there is no gap, and so no drift.
  const centredGap = (driftTerm(panel).columns[0].coefficient as Float64Array).map((gap) => gap || 0);
  const pairOf = (cell: number): string => `${owners[panel.model[cell]]}\n${panel.cells[cell].benchmark}`;
  const terms = [
    perBenchmark("drift", panel, { slot: "offset", coefficient: coefficient.map((a, cell) => a * centredGap[cell]) }),
    perGroup("affinity", panel, pairOf, { slot: "offset", coefficient }),
    ...(fading ? [fadingTerm(panel, owners, coefficient)] : []),
  ];
  return {
    ...extend(parent.design, `model with ${fading ? "fading " : ""}affinities`, ...terms),
    variance: TYPICAL_RESIDUAL ** 2,
    indexSpread: unit * standardDeviation(parameters(parent, "capability")),
  };
}

export function noiseVariances(parent: Fit, { floor, middling }: Spreads): Float64Array {
  return parent.fitted.map((score) => floor ** 2 + middling ** 2 * score * (1 - score));
}

/** The weights and ridges that make least squares the posterior mode. A spread of zero removes its term. */
export function atSpreads(parent: Fit, spreads: Spreads): Required<Pick<FitOptions, "weights" | "ridges">> {
  return {
    weights: noiseVariances(parent, spreads).map((variance) => TYPICAL_RESIDUAL ** 2 / variance),
    ridges: Object.fromEntries(RANDOM_TERMS.map((term) => [term, (TYPICAL_RESIDUAL / (spreads[term] ?? 0)) ** 2])),
  };
}
