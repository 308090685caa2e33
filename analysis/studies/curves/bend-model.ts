import {
  byCell,
  covarianceOf,
  expectedMaximum,
  extend,
  type Fit,
  fit,
  logit,
  type Model,
  mean,
  type Panel,
  parameters,
  perBenchmark,
  perModel,
  single,
  sum,
  type Term,
  unitOf,
} from "eci-report/study";

/** The saturation scales and the kinks that are tried, in years. */
export const TAUS = [0.25, 0.5, 1, 2, 4, Infinity];
export const KINKS = [-2, -1, -0.5, 0, 0.5, 1];

/** The gap's effect starts at `kink` and levels off over about `tau` years. */
export interface Shape {
  tau: number;
  kink: number;
}

/** What the null model holds beside capabilities and difficulties. An infinite ridge leaves its term out. */
export interface NullOptions {
  eraRidge: number;
  steepnessRidge?: number;
  locationRidge?: number;
  /** Whether to allow for a cell being the best of several results, where the input has them. */
  selection?: boolean;
}

const SLOPE_RIDGE = 1e-3;
const GAUGE_WEIGHT = 100;
const TUNING = { rounds: 300, precision: 1e-3, lowest: 1e-4, highest: 1e8 };

export function bendAt(gap: number, { tau, kink }: Shape): number {
  const exposure = Math.max(gap - kink, 0);
  return tau === Infinity ? exposure : -tau * Math.expm1(-exposure / tau);
}

export function hasSelection({ cells }: Panel): boolean {
  return cells.some(({ results }) => results && results.length > 1);
}

/** Means of the logit scores by model, and of what is left by benchmark, with the pinned benchmark at 0. */
function startingLevels(panel: Panel, pinned: number): [capability: number[], difficulty: number[]] {
  const meansBy = (group: Int32Array, count: number, of: (cell: number) => number): number[] => {
    const lists: number[][] = Array.from({ length: count }, () => []);
    for (let cell = 0; cell < panel.size; cell++) lists[group[cell]].push(of(cell));
    return lists.map(mean);
  };
  const logits = panel.score.map((score) => logit(Math.min(Math.max(score, 0.02), 0.98)));
  const rows = meansBy(panel.model, panel.models.length, (cell) => logits[cell]);
  const columns = meansBy(panel.benchmark, panel.benchmarks.length, (cell) => rows[panel.model[cell]] - logits[cell]);
  return [rows.map((level) => level - columns[pinned]), columns.map((level) => level - columns[pinned])];
}

function selectionTerm(panel: Panel): Term {
  const counts = panel.cells.map(({ results }) => results?.length ?? 1);
  const maxima = new Map([...new Set(counts)].map((count) => [count, expectedMaximum(count)]));
  return single("selection", { coefficient: byCell(panel, (cell) => maxima.get(counts[cell]) as number) });
}

/** σ(e^ρ [(1 + ε)(θ + γ s + ξ E) − d]): rung 4 without a bend. Nothing in it is bounded. */
export function nullModel(panel: Panel, options: NullOptions): Model {
  const { eraRidge, steepnessRidge = Infinity, locationRidge = 1e-6, selection = true } = options;
  const pinned = panel.benchmarks.indexOf(panel.pinned);
  const [capability, difficulty] = startingLevels(panel, pinned);
  const centre = mean(panel.benchmarkYears);
  const era = byCell(panel, (cell) => panel.benchmarkYears[panel.benchmark[cell]] - centre);
  const terms = [
    perModel("capability", panel, { ridge: locationRidge, start: capability }),
    perBenchmark("difficulty", panel, {
      ...{ slot: "offset", coefficient: -1, ridge: locationRidge },
      ...{ start: difficulty, pinned: new Map([[pinned, 0]]) },
    }),
    perBenchmark("discrimination", panel, { slot: "slope", ridge: SLOPE_RIDGE }),
    perModel("era", panel, { coefficient: era, ridge: eraRidge }),
    perModel("steepness", panel, { slot: "steepness", ridge: steepnessRidge }),
    ...(selection && hasSelection(panel) ? [selectionTerm(panel)] : []),
  ].filter(({ ridge }) => ridge < Infinity);
  const penalties = terms
    .filter(({ slot }) => slot === "slope" || slot === "steepness")
    .map(({ name, labels }) => ({ weight: GAUGE_WEIGHT, combination: { [name]: labels.map(() => 1) } }));
  return { name: "model without a bend", panel, terms, constants: { slope: 1 }, penalties };
}

export function bendColumn(panel: Panel, shape: Shape): Float64Array {
  return byCell(panel, (cell) => bendAt(panel.gap[cell], shape));
}

export function withBend(model: Model, shape: Shape): Model {
  return extend(model, "model with a bend", single("bend", { coefficient: bendColumn(model.panel, shape) }));
}

/** The bend's slope at its kink, in index points a year. */
export function slopeOf(bent: Fit): number {
  return unitOf(bent) * parameters(bent, "bend")[0];
}

/** T: the fall in the objective from adding the bend, over the residual variance without it. */
export function gainOf(bent: Fit, flat: Fit): number {
  return Math.max(flat.objective - bent.objective, 0) / covarianceOf(flat).variance;
}

/** The root of T with the slope's sign. Its maximum over the saturation scales is the test's statistic. */
export function signedRootOf(bent: Fit, flat: Fit): number {
  return Math.sign(parameters(bent, "bend")[0]) * Math.sqrt(gainOf(bent, flat));
}

/** A bend at release for each saturation scale, and which of them fits best. */
export function fitScales(flat: Fit): { fits: Fit[]; best: number } {
  const fits = TAUS.map((tau) => fit(withBend(flat.design, { tau, kink: 0 }), { from: flat, scores: flat.scores }));
  const objectives = fits.map(({ objective }) => objective);
  return { fits, best: objectives.indexOf(Math.min(...objectives)) };
}

/** Tunes some terms' ridges together by the Fellner-Schall update (Wood and Fasiolo 2017), refitting each round. */
export function tuneRidges(model: Model, start: Record<string, number>, from?: Fit): Fit {
  let current = fit(model, { ridges: start, from });
  for (let round = 0; round < TUNING.rounds; round++) {
    const { variance, information } = covarianceOf(current);
    const updated = Object.entries(current.ridges).map(([term, ridge]): [string, number] => {
      const values = parameters(current, term);
      const freedom = Math.max(values.length - ridge * sum(information.diagonal(term)), 1e-3 * values.length);
      const next = (variance * freedom) / sum(values.map((value) => value * value));
      return [term, Math.min(Math.max(next, TUNING.lowest), TUNING.highest)];
    });
    const settled = updated.every(([term, next]) => Math.abs(Math.log(next / current.ridges[term])) < TUNING.precision);
    current = fit(model, { ridges: Object.fromEntries(updated), from: current });
    if (settled) break;
  }
  return current;
}
