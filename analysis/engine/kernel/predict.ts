// AssemblyScript. A strip's fitted scores, its loss, and the loss's derivative in each slot.
import { betaLoss } from "./beta";
import { applyLogistic, ones } from "./logistic";
import { addProduct, total, whole } from "./memory";
import {
  columnRole,
  constantSlots,
  constants,
  fitted,
  isBeta,
  placeStride,
  scores,
  slotStart,
  usedSlots,
  weights,
} from "./state";
import {
  ABILITY,
  accumulate,
  addGathered,
  addMultiple,
  CURVE,
  coefficientsOf,
  LOADING,
  LOGISTIC,
  LOSS_SLOPE,
  multiply,
  OFFSET,
  PULLS,
  positionsOf,
  ROW,
  row,
  SHORTFALL,
  SLOPE,
  STEEPNESS,
  uses,
  VALUES,
  ZEROS,
} from "./strip";

/** The role of a column whose parameter is the same in all of a benchmark's cells; see `entries.ts`. */
export const UNIFORM = -1;

/** Sets each slot's value to its terms at x, plus its constant if its bit is in `withConstants`. */
export function spread(x: usize, withConstants: i32, at: usize, size: usize): void {
  for (let left = usedSlots; left !== 0; left &= left - 1) {
    const slot = ctz(left);
    const out = row(VALUES, slot);
    let sum = withConstants & (1 << slot) ? constants + slot * placeStride + at : ZEROS;
    for (let column = whole(slotStart, slot); column < whole(slotStart, slot + 1); column++, sum = out) {
      const positions = positionsOf(column, at);
      const coefficients = coefficientsOf(column, at);
      if (whole(columnRole, column) !== UNIFORM) addGathered(out, sum, x, positions, coefficients, size);
      else addMultiple(out, sum, load<f64>(x + load<u32>(positions)), coefficients, size);
    }
    if (sum !== out) memory.copy(out, sum, size);
  }
}

/** Fills the slots and the fitted scores at x. Afterwards the ability includes loading × curve, and steepness is exponentiated. */
export function predict(x: usize, at: usize, size: usize): void {
  spread(x, constantSlots, at, size);
  if (uses(LOADING)) accumulate(row(VALUES, ABILITY), row(VALUES, LOADING), row(VALUES, CURVE), size);
  const out = fitted + at;
  let left = row(VALUES, SLOPE);
  let right = row(VALUES, ABILITY);
  let offset = uses(OFFSET) ? row(VALUES, OFFSET) : ZEROS;
  if (uses(STEEPNESS)) {
    multiply(LOGISTIC, left, right, size);
    addMultiple(LOGISTIC, LOGISTIC, 1, offset, size);
    left = LOGISTIC;
    right = row(VALUES, STEEPNESS);
    offset = ZEROS;
    for (let k = right; k < right + size; k += 8) store<f64>(k, Math.exp(load<f64>(k)));
  }
  applyLogistic(out, left, right, offset, size);
  if (!uses(SHORTFALL)) return;
  for (let k: usize = 0; k < size; k += 16) {
    const ceiling = f64x2.sub(ones(), v128.load(k, VALUES + SHORTFALL * ROW));
    v128.store(out + k, f64x2.mul(ceiling, v128.load(k, LOGISTIC)));
  }
}

function squaredLoss(predicted: usize, observed: usize, weight: usize, size: usize): f64 {
  let sum = f64x2.splat(0);
  for (let k: usize = 0; k < size; k += 16) {
    const residual = f64x2.sub(v128.load(predicted + k), v128.load(observed + k));
    const weighted = f64x2.mul(residual, v128.load(weight + k));
    v128.store(k, weighted, LOSS_SLOPE);
    sum = addProduct(sum, weighted, residual);
  }
  return total(sum) / 2;
}

/** Half the weighted sum of squared residuals, or the Beta loss. Leaves its derivative in each fitted score in `LOSS_SLOPE`. */
export function measureLoss(at: usize, size: usize): f64 {
  if (isBeta) return betaLoss(fitted + at, scores + at, weights + at, size);
  return squaredLoss(fitted + at, scores + at, weights + at, size);
}

/** The derivative of each cell's loss in each slot, by the chain rule from `LOSS_SLOPE`. */
export function fillPulls(at: usize, size: usize): void {
  const isSteep = uses(STEEPNESS);
  const one = ones();
  for (let k: usize = 0, predicted = fitted + at; k < size; k += 16) {
    const rise = f64x2.mul(v128.load(predicted + k), f64x2.sub(one, v128.load(k, LOGISTIC)));
    let pull = f64x2.mul(v128.load(k, LOSS_SLOPE), rise);
    if (isSteep) pull = f64x2.mul(pull, v128.load(k, VALUES + STEEPNESS * ROW));
    v128.store(k, pull, PULLS + OFFSET * ROW);
    v128.store(k, f64x2.mul(pull, v128.load(k, VALUES + SLOPE * ROW)), PULLS + ABILITY * ROW);
    v128.store(k, f64x2.mul(pull, v128.load(k, VALUES + ABILITY * ROW)), PULLS + SLOPE * ROW);
  }
  if (uses(LOADING)) {
    multiply(row(PULLS, LOADING), row(PULLS, ABILITY), row(VALUES, CURVE), size);
    multiply(row(PULLS, CURVE), row(PULLS, ABILITY), row(VALUES, LOADING), size);
  }
  if (isSteep) {
    multiply(row(PULLS, STEEPNESS), row(PULLS, ABILITY), row(VALUES, ABILITY), size);
    if (uses(OFFSET)) accumulate(row(PULLS, STEEPNESS), row(PULLS, OFFSET), row(VALUES, OFFSET), size);
  }
  if (uses(SHORTFALL)) {
    multiply(row(PULLS, SHORTFALL), LOSS_SLOPE, LOGISTIC, size);
    addMultiple(row(PULLS, SHORTFALL), ZEROS, -1, row(PULLS, SHORTFALL), size);
  }
}
