import { dot, logit } from "../core/statistics.ts";
import { type Curvature, curvatureAt, reframe } from "./curvature.ts";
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
 * What integrating out the capabilities would add to the gradient: each cell takes half its leverage from its log
 * precision. Without it, the capabilities of a table with few benchmarks copy one of them, and its noise falls to nil.
 */
function leverageTilt(cells: Scores, point: Float64Array, curvature: Curvature): Float64Array {
  const [models, count] = [cells.models.length, cells.benchmarks.length];
  const tilt = new Float64Array(point.length);
  for (const [cell, j] of cells.benchmark.entries()) {
    const information = curvature.cells[3 * cell] * Math.exp(point[models + count + j]);
    tilt[models + 2 * count + j] -= information / curvature.models[cells.model[cell]] / 2;
  }
  return tilt;
}

/**
 * A point near the mode, by Fisher scoring. The hyperparameters are held, because the joint mode of a hierarchy can lie
 * where a spread is nil. The mode is no estimate of the index: it is where the chains start, and their first metric.
 */
export function findStart(cells: Scores): Start {
  const posterior = new Posterior(cells);
  let [frame, point] = reframe(cells, new Float64Array(cells.benchmarks.length), additiveFit(cells));
  for (let step = 0; step < MOST_STEPS; step++) {
    posterior.setFrame(frame);
    const curvature = curvatureAt(cells, frame, [point]);
    for (const row of curvature.shared.slice(-3)) row[row.length - 1] = 1e12;
    const whitened = new Whitened(posterior, point, curvature);
    const tilt = leverageTilt(cells, point, curvature);
    const height = (x: Float64Array): number => posterior.logDensity(x) + dot(tilt, x);
    const here = height(point);
    const direction = whitened.pullBack(posterior.gradient.map((slope, k) => slope + tilt[k]));
    if (!(dot(direction, direction) > NEAR)) break;
    const full = Float64Array.from(whitened.pointAt(direction), (value, k) => value - point[k]);
    const along = (share: number): Float64Array => point.map((value, k) => value + share * full[k]);
    let share = 1 / full.reduce((most, change) => Math.max(most, Math.abs(change)), 1);
    while (share > 1e-4 && !(height(along(share)) > here)) share /= 2;
    if (share <= 1e-4) break;
    [frame, point] = reframe(cells, frame.pivots, along(share));
  }
  return { frame, point };
}
