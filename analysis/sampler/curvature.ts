import { dot, logistic, sum } from "../core/statistics.ts";
import type { Frame, Scores } from "./posterior.ts";

/** Minus the Hessian of the log posterior. No two capabilities meet in it, and each meets only its own benchmarks. */
export interface Curvature {
  models: Float64Array;
  /** By cell: between its capability and its benchmark's level, log slope and log precision. */
  cells: Float64Array;
  /** The lower triangle among all but the capabilities, by rows. */
  shared: Float64Array[];
}

/** How many times narrower the gauges are than the noise in what they weigh. */
const TIGHTNESS = 3;

function trigamma(x: number): number {
  const r = 1 / (x + 2);
  return 1 / (x * x) + 1 / ((x + 1) * (x + 1)) + r * (1 + r * (1 / 2 + r * (1 / 6 - (r * r) / 36)));
}

function addCells(total: Curvature, cells: Scores, { pivots }: Frame, x: ArrayLike<number>, weight: number): void {
  const [models, count] = [cells.models.length, cells.benchmarks.length];
  const slopes = pivots.map((_, j) => Math.exp(x[models + count + j]));
  const precisions = pivots.map((_, j) => Math.exp(x[models + 2 * count + j]));
  const ofWhole = precisions.map((precision) => precision * precision * trigamma(precision));
  for (let cell = 0; cell < cells.size; cell++) {
    const i = cells.model[cell];
    const j = cells.benchmark[cell];
    const distance = slopes[j] * (x[i] - pivots[j]);
    const share = 1e-6 + (1 - 2e-6) * logistic(x[models + j] + distance);
    const a = share * precisions[j];
    const b = precisions[j] - a;
    const rate = a * (1 - share);
    const inA = trigamma(a);
    const inB = trigamma(b);
    const logit = weight * rate * rate * (inA + inB);
    const cross = weight * rate * (a * inA - b * inB);
    total.models[i] += logit * slopes[j] * slopes[j];
    total.cells[3 * cell] += logit * slopes[j];
    total.cells[3 * cell + 1] += logit * slopes[j] * distance;
    total.cells[3 * cell + 2] += cross * slopes[j];
    const ofSlope = total.shared[count + j];
    const ofPrecision = total.shared[2 * count + j];
    total.shared[j][j] += logit;
    ofSlope[j] += logit * distance;
    ofSlope[count + j] += logit * distance * distance;
    ofPrecision[j] += cross;
    ofPrecision[count + j] += cross * distance;
    ofPrecision[2 * count + j] += weight * (a * a * inA + b * b * inB - ofWhole[j]);
  }
}

/** Adds weight × v vᵀ, for a sparse v whose positions rise. */
export function addOuter(shared: Float64Array[], at: ArrayLike<number>, v: ArrayLike<number>, weight: number): void {
  for (let r = 0; r < at.length; r++) for (let c = 0; c <= r; c++) shared[at[r]][at[c]] += weight * v[r] * v[c];
}

function addPriors({ shared }: Curvature, count: number, x: ArrayLike<number>, weight: number): void {
  const hyper = 3 * count;
  const [ofNoise, ofSlope] = [1, 2].map((which) => weight * Math.exp(-2 * x[x.length - 3 + which]));
  for (let j = 0; j < count; j++) {
    const share = logistic(x[x.length - 3 - count + j]);
    addOuter(shared, [2 * count + j, hyper], [share / 2, 1], ofNoise);
    shared[2 * count + j][2 * count + j] += weight * share * (1 - share);
    for (let k = 0; k <= j; k++) shared[count + j][count + k] += ofSlope * (Number(j === k) - 1 / count);
  }
  for (const which of [0, 1, 2]) shared[hyper + which][hyper + which] += weight * (which === 0 ? 4 : 4 + 2 * count);
}

/** The expected curvature (Fisher's information, with the priors'), averaged over some points. */
export function curvatureAt(cells: Scores, frame: Frame, points: ArrayLike<number>[]): Curvature {
  const count = cells.benchmarks.length;
  const total: Curvature = {
    models: new Float64Array(cells.models.length),
    cells: new Float64Array(3 * cells.size),
    shared: Array.from({ length: 3 * count + 3 }, (_, row) => new Float64Array(row + 1)),
  };
  for (const x of points) {
    addCells(total, cells, frame, x, 1 / points.length);
    addPriors(total, count, x, 1 / points.length);
  }
  for (const [family, { weights }] of frame.gauges.entries()) {
    const at = Array.from(weights, (_, j) => family * count + j);
    addOuter(total.shared, at, weights, 1);
  }
  return total;
}

/** Moves each pivot to where its benchmark is best measured at a point, and restates that point. */
export function reframe(cells: Scores, old: Float64Array, point: ArrayLike<number>): [Frame, Float64Array] {
  const [models, count] = [cells.models.length, cells.benchmarks.length];
  const { shared } = curvatureAt(cells, { pivots: old, gauges: [] }, [point]);
  const x = Float64Array.from(point);
  const moves = old.map((_, j) => shared[count + j][j] / shared[j][j]);
  for (let j = 0; j < count; j++) x[models + j] += moves[j];
  const information = [
    moves.map((_, j) => shared[j][j]),
    moves.map((move, j) => shared[count + j][count + j] - move * move * shared[j][j]),
  ];
  const gauges = information.map((own, family) => {
    const scale = TIGHTNESS / Math.sqrt(sum(own));
    const weights = own.map((amount) => amount * scale);
    return { weights, offset: -dot(weights, x.subarray(models + family * count)) };
  });
  return [{ pivots: old.map((pivot, j) => pivot + moves[j] * Math.exp(-x[models + count + j])), gauges }, x];
}
