import { dot, logit } from "../core/statistics.ts";
import { curvatureAt, reframe } from "./curvature.ts";
import { Whitened } from "./metric.ts";
import { type Frame, Posterior, type Scores } from "./posterior.ts";

export interface Start {
  frame: Frame;
  point: Float64Array;
}

const MOST_STEPS = 40;
/** The squared length of Newton's step, in standard deviations, at which the mode is near enough. */
const NEAR = 4;
const FIRST_LOG_PRECISION = 2;
const FIRST_HYPERPARAMETERS = [0.1, 0.5, 0.5].map(Math.log);

/** Capabilities and levels that add up to the scores' logits, with every slope at 1. */
function additiveFit({ models, benchmarks, model, benchmark, score, size }: Scores): Float64Array {
  const x = new Float64Array(models.length + 3 * benchmarks.length + 3);
  const logits = score.map((y) => logit(0.03 + 0.94 * y));
  const sides = [benchmark.map((j) => models.length + j), model];
  for (let round = 0; round < 60; round++) {
    const [own, other] = [sides[round % 2], sides[1 - (round % 2)]];
    const counts = new Int32Array(x.length);
    for (let cell = 0; cell < size; cell++) {
      x[own[cell]] += (logits[cell] - x[other[cell]] - x[own[cell]]) / ++counts[own[cell]];
    }
  }
  x.fill(FIRST_LOG_PRECISION, models.length + 2 * benchmarks.length);
  x.set(FIRST_HYPERPARAMETERS, x.length - 3);
  return x;
}

/**
 * A point near the mode, by Fisher scoring. The hyperparameters are held, because the joint mode of a hierarchy can lie
 * where a spread is nil. The mode is no estimate of the index: it is where the chains start, and their first metric.
 */
export function findStart(cells: Scores): Start {
  const posterior = new Posterior(cells);
  let [frame, point] = reframe(cells, new Float64Array(cells.benchmarks.length), additiveFit(cells));
  const [origin, direction] = [new Float32Array(point.length), new Float32Array(point.length)];
  for (let step = 0; step < MOST_STEPS; step++) {
    posterior.setFrame(frame);
    const curvature = curvatureAt(cells, frame, [point]);
    for (const row of curvature.shared.slice(-3)) row[row.length - 1] = 1e12;
    const whitened = new Whitened(posterior, point, curvature);
    const here = whitened.evaluate(origin, direction);
    if (!(dot(direction, direction) > NEAR)) break;
    const full = Float64Array.from(whitened.pointAt(direction), (value, k) => value - point[k]);
    const along = (share: number): Float64Array => point.map((value, k) => value + share * full[k]);
    let share = 1 / full.reduce((most, change) => Math.max(most, Math.abs(change)), 1);
    while (share > 1e-4 && !(posterior.logDensity(along(share)) > here)) share /= 2;
    if (share <= 1e-4) break;
    [frame, point] = reframe(cells, frame.pivots, along(share));
  }
  return { frame, point };
}
