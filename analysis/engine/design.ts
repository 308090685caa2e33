/**
 * Every model is one curve, whose slots are each a constant plus a sum of terms:
 *
 *     fitted = (1 − shortfall) × σ( exp(steepness) × [ slope × (ability + loading × curve) + offset ] )
 *
 * `precision` is the log precision of the Beta loss.
 */
export const SLOTS = ["ability", "slope", "offset", "loading", "curve", "steepness", "shortfall", "precision"] as const;

export type Slot = (typeof SLOTS)[number];

/** For each cell, which of a term's parameters it uses (−1 for none) and what multiplies it. */
export interface Column {
  index: ArrayLike<number> | number;
  coefficient: ArrayLike<number> | number;
}

/** A family of parameters that add to one slot. */
export interface Term {
  name: string;
  slot: Slot;
  /**
   * `model` and `benchmark` terms have one parameter for each, and cells use their own. The others may be used by
   * any cell; `grouped` says that the parameters are many, and that a model uses only a run of neighbouring ones, in the
   * order of all grouped terms' labels together. Each such run, a lab's say, is then eliminated as a block.
   */
  scope: "model" | "benchmark" | "shared" | "grouped";
  /** One name a parameter. A fit of other cells is matched to this one by them. */
  labels: readonly string[];
  /** No two columns of a term may give a cell the same parameter. */
  columns: Column[];
  /** Adds ridge × (parameter − centre)² to the objective. */
  ridge: number;
  centre?: number;
  /**
   * Makes the ridge that of an autoregression about zero: each parameter has this correlation with the one at
   * `previous`, which is −1 where a chain starts. Only for `grouped` and `shared` terms.
   */
  chain?: { previous: ArrayLike<number>; correlation: ArrayLike<number> };
  bounds?: readonly [number, number];
  /** Where a parameter starts if no earlier fit has it. */
  start?: number | ArrayLike<number>;
  /** Parameters held at a value, by index. They carry no ridge and count as no degree of freedom. */
  pinned?: ReadonlyMap<number, number>;
}

/** Weights on some parameters: term name to one weight for each of its parameters. */
export type Combination = Readonly<Record<string, ArrayLike<number>>>;

/** Adds weight × (combination − target)² to the objective: a gauge, or a restriction. */
export interface Penalty {
  weight: number;
  combination: Combination;
  target?: number;
}

/** The cells as the engine sees them. They are sorted by model. */
export interface Grid {
  size: number;
  models: readonly string[];
  benchmarks: readonly string[];
  model: Int32Array;
  benchmark: Int32Array;
  score: Float64Array;
  /** Years from the benchmark's release to the model's. It only affects speed: many terms are 0 unless it is positive. */
  gap: Float64Array;
  /** Benchmarks in an order in which those that share models are close. It only affects speed. */
  benchmarkOrder: ArrayLike<number>;
}

export interface Design<G extends Grid = Grid> {
  /** Names the fit in messages. */
  name: string;
  panel: G;
  terms: readonly Term[];
  constants?: Partial<Record<Slot, ArrayLike<number> | number>>;
  penalties?: readonly Penalty[];
  /** With `beta` the objective is −2 × the log-likelihood plus the penalties. */
  loss?: "squares" | "beta";
}

/** Writes one value a cell, whichever way they are given. */
export function perCell<T extends Int32Array | Float64Array>(out: T, source: ArrayLike<number> | number): T {
  if (typeof source === "number") out.fill(source);
  else out.set(source);
  return out;
}
