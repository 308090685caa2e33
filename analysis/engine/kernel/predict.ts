// AssemblyScript. A strip's fitted scores, its loss, and the loss's derivative in each slot.
import { betaLoss } from "./beta";
import { applyLogistic, ones } from "./logistic";
import { total, whole } from "./memory";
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
  extentOf,
  FLAT,
  fill,
  LOADING,
  LOGISTIC,
  LOSS_SLOPE,
  MIXED,
  multiply,
  OFFSET,
  PULLS,
  positionsOf,
  ROW,
  row,
  SHORTFALL,
  SLOPE,
  STEEPNESS,
  sizeOf,
  startOf,
  uniformOffset,
  uses,
  VALUES,
  ZEROS,
} from "./strip";

/** Sets each slot's value to its terms at x, plus its constant if its bit is in `withConstants`. */
export function spread(x: usize, withConstants: i32, strip: i32): void {
  const at = startOf(strip);
  const size = sizeOf(strip);
  for (let left = usedSlots; left !== 0; left &= left - 1) {
    const slot = ctz(left);
    const out = row(VALUES, slot);
    const end = whole(slotStart, slot + 1);
    let column = whole(slotStart, slot);
    let level: f64 = 0;
    for (; column < end && whole(columnRole, column) === FLAT; column++) {
      level += load<f64>(x + uniformOffset(column, strip)) * load<f64>(coefficientsOf(column, 0));
    }
    fill(out, level, size);
    if (withConstants & (1 << slot)) addMultiple(out, 1, constants + slot * placeStride + at, size);
    for (; column < end; column++) {
      const coefficients = coefficientsOf(column, at);
      const extent = extentOf(column, strip);
      if (whole(columnRole, column) >= MIXED) addGathered(out, x, positionsOf(column, at), coefficients, extent);
      else addMultiple(out, load<f64>(x + uniformOffset(column, strip)), coefficients, extent);
    }
  }
}

/** Fills the slots and the fitted scores at x. Afterwards the ability includes loading × curve, and steepness is exponentiated. */
export function predict(x: usize, strip: i32): void {
  const at = startOf(strip);
  const size = sizeOf(strip);
  spread(x, constantSlots, strip);
  if (uses(LOADING)) accumulate(row(VALUES, ABILITY), row(VALUES, LOADING), row(VALUES, CURVE), size);
  const out = fitted + at;
  let left = row(VALUES, SLOPE);
  let right = row(VALUES, ABILITY);
  let offset = uses(OFFSET) ? row(VALUES, OFFSET) : ZEROS;
  if (uses(STEEPNESS)) {
    multiply(LOGISTIC, left, right, size);
    addMultiple(LOGISTIC, 1, offset, size);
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

/** Two cells' weighted squares. */
function weigh(k: usize, predicted: usize, observed: usize, weight: usize): v128 {
  const residual = f64x2.sub(v128.load(predicted), v128.load(observed));
  const weighted = f64x2.mul(residual, v128.load(weight));
  v128.store(k, weighted, LOSS_SLOPE);
  return f64x2.mul(weighted, residual);
}

function squaredLoss(predicted: usize, observed: usize, weight: usize, size: usize): f64 {
  let sum = f64x2.splat(0);
  for (let k: usize = 0; k < size; k += 64, predicted += 64, observed += 64, weight += 64) {
    let part = inline.always(weigh(k, predicted, observed, weight));
    part = f64x2.add(part, inline.always(weigh(k + 16, predicted + 16, observed + 16, weight + 16)));
    part = f64x2.add(part, inline.always(weigh(k + 32, predicted + 32, observed + 32, weight + 32)));
    part = f64x2.add(part, inline.always(weigh(k + 48, predicted + 48, observed + 48, weight + 48)));
    sum = f64x2.add(sum, part);
  }
  return total(sum) / 2;
}

/** Half the weighted sum of squared residuals, or the Beta loss. Leaves its derivative in each fitted score in `LOSS_SLOPE`. */
export function measureLoss(at: usize, size: usize): f64 {
  if (isBeta) return betaLoss(fitted + at, scores + at, weights + at, size);
  return squaredLoss(fitted + at, scores + at, weights + at, size);
}

function pullOn(k: usize, predicted: usize, one: v128): void {
  const rise = f64x2.mul(v128.load(predicted), f64x2.sub(one, v128.load(k, LOGISTIC)));
  const pull = f64x2.mul(v128.load(k, LOSS_SLOPE), rise);
  v128.store(k, pull, PULLS + OFFSET * ROW);
  v128.store(k, f64x2.mul(pull, v128.load(k, VALUES + SLOPE * ROW)), PULLS + ABILITY * ROW);
  v128.store(k, f64x2.mul(pull, v128.load(k, VALUES + ABILITY * ROW)), PULLS + SLOPE * ROW);
}

/** The derivative of each cell's loss in each slot, by the chain rule from `LOSS_SLOPE`. */
export function fillPulls(at: usize, size: usize): void {
  const isSteep = uses(STEEPNESS);
  const one = ones();
  for (let k: usize = 0, predicted = fitted + at; k < size; k += 64, predicted += 64) {
    inline.always(pullOn(k, predicted, one));
    inline.always(pullOn(k + 16, predicted + 16, one));
    inline.always(pullOn(k + 32, predicted + 32, one));
    inline.always(pullOn(k + 48, predicted + 48, one));
  }
  for (let slot = ABILITY; isSteep && slot <= OFFSET; slot++) {
    multiply(row(PULLS, slot), row(PULLS, slot), row(VALUES, STEEPNESS), size);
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
    fill(row(PULLS, SHORTFALL), -1, size);
    multiply(row(PULLS, SHORTFALL), row(PULLS, SHORTFALL), LOSS_SLOPE, size);
    multiply(row(PULLS, SHORTFALL), row(PULLS, SHORTFALL), LOGISTIC, size);
  }
}
