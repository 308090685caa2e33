import { distinct } from "../core/groups.ts";
import { countsBy, sumsBy } from "../core/statistics.ts";
import type { Design, Term } from "../engine/design.ts";
import { type Grouping, postCells, stepIndex, straddlers } from "./groups.ts";
import type { Panel } from "./panel.ts";
import { perBenchmark, perLabel, perModel } from "./terms.ts";

export interface Model extends Design<Panel> {
  /** The variance of a residual of weight 1, where the weights fix it. Otherwise it is estimated. */
  variance?: number;
  /** The standard deviation of the index over models, where that sets the unit in place of the anchors. */
  indexSpread?: number;
}

/** The bounds of capabilities, difficulties, steps and drifts, in raw units. */
export const BOUNDS = [-10, 10] as const;
export const SLOPE_BOUNDS = [0.1, 10] as const;
export const COVARIATE_BOUNDS = [-50, 50] as const;
export const MAX_SHORTFALL = 0.9;

/** The ridge on each base parameter. */
export function baseRidge({ models, benchmarks, settings }: Panel): number {
  return settings.ridges.base / (models.length + 2 * benchmarks.length - 1);
}

/** σ(slope × (capability − difficulty)), with the pinned benchmark's slope at 1. */
export function baseModel(panel: Panel): Model {
  const ridge = baseRidge(panel);
  const pinned = new Map([[panel.benchmarks.indexOf(panel.pinned), 1]]);
  const terms = [
    perModel("capability", panel, { ridge, bounds: BOUNDS }),
    perBenchmark("difficulty", panel, { coefficient: -1, ridge, bounds: BOUNDS }),
    perBenchmark("slope", panel, { slot: "slope", ridge, bounds: SLOPE_BOUNDS, start: 1, pinned }),
  ];
  return { name: "base model", panel, terms };
}

export function extend(model: Model, name: string, ...terms: Term[]): Model {
  return { ...model, name, terms: [...model.terms, ...terms] };
}

/** A step on the post cells of each group in which some model has cells on both sides. */
export function stepTerm(panel: Panel, groups: Grouping, post: ArrayLike<number> = postCells(panel)): Term {
  const straddles = straddlers(panel, post);
  const labels = distinct(groups.filter((_, model) => straddles[model]));
  const options = { ridge: panel.settings.ridges.step, bounds: BOUNDS };
  return perLabel("step", panel, labels, stepIndex(panel, groups, labels, post), options);
}

/** The mean gap of each benchmark's cells. */
export function meanGaps({ benchmarks, benchmark, gap }: Panel): Float64Array {
  const counts = countsBy(benchmark, benchmarks.length);
  return sumsBy(gap, benchmark, benchmarks.length).map((sum, j) => sum / counts[j]);
}

/** A slope in the gap for each benchmark, centred on its mean gap in `centredOn`. */
export function driftTerm(panel: Panel, centredOn: Panel = panel): Term {
  const means = meanGaps(centredOn);
  const centres = panel.benchmarks.map((name) => means[centredOn.benchmarks.indexOf(name)]);
  const [coefficient, { benchmark }] = [panel.gap.slice(), panel];
  for (let cell = 0; cell < coefficient.length; cell++) coefficient[cell] -= centres[benchmark[cell]];
  return perBenchmark("drift", panel, { coefficient, ridge: panel.settings.ridges.drift, bounds: BOUNDS });
}

/** How far below 1 each benchmark's curve levels off. */
export function ceilingTerm(panel: Panel, ridge: number): Term {
  return perBenchmark("shortfall", panel, { slot: "shortfall", ridge, bounds: [0, MAX_SHORTFALL] });
}

export function termOf({ terms, name: model }: Model, name: string): Term {
  const term = terms.find((candidate) => candidate.name === name);
  if (!term) throw new Error(`the ${model} has no term named ${name}`);
  return term;
}
