// AssemblyScript. Each cell's second derivatives in a pair of slots.
import { addProduct, real, setReal } from "./memory";
import {
  ABILITY,
  accumulate,
  CURVE,
  LOADING,
  multiply,
  OFFSET,
  PRECISION,
  row,
  SHORTFALL,
  SLOPE,
  STEEPNESS,
  uses,
} from "./slots";
import {
  cellCount,
  curvatures,
  firsts,
  fitted,
  logistic,
  lossCross,
  lossCurvature,
  lossSlope,
  precisionCurvature,
  pulls,
  seconds,
  slotStride,
  values,
} from "./state";
import { addScaled } from "./vectors";

/** 1 for the exact Hessian, and 0 for Gauss-Newton's, which drops the terms in the residual. */
let residualShare: f64 = 0;

/** The row with the derivative of the logistic's argument in one of the slots inside it. */
function firstOf(slot: i32): usize {
  return slot <= SLOPE && !uses(STEEPNESS) ? row(values, SLOPE - slot) : row(firsts, slot);
}

function fillFirsts(): void {
  if (uses(STEEPNESS)) {
    const steepness = row(values, STEEPNESS);
    multiply(firstOf(ABILITY), steepness, row(values, SLOPE));
    multiply(firstOf(SLOPE), steepness, row(values, ABILITY));
    memory.copy(firstOf(OFFSET), steepness, slotStride);
    multiply(firstOf(STEEPNESS), firstOf(ABILITY), row(values, ABILITY));
    if (uses(OFFSET)) accumulate(firstOf(STEEPNESS), steepness, row(values, OFFSET));
  } else if (uses(OFFSET)) {
    for (let k: usize = 0, out = firstOf(OFFSET); k < slotStride; k += 16) v128.store(out + k, f64x2.splat(1));
  }
  if (uses(LOADING)) {
    multiply(firstOf(LOADING), firstOf(ABILITY), row(values, CURVE));
    multiply(firstOf(CURVE), firstOf(ABILITY), row(values, LOADING));
  }
}

/** Prepares what all pairs share: the first derivatives, and the loss's curvature in the logistic's argument. */
export function prepareCurvature(exact: bool): void {
  residualShare = exact ? 1 : 0;
  fillFirsts();
  const one = f64x2.splat(1);
  const share = f64x2.splat(residualShare);
  for (let k: usize = 0, end = slotStride; k < end; k += 16) {
    const sigma = v128.load(logistic + k);
    const rest = f64x2.sub(one, sigma);
    const rise = f64x2.mul(v128.load(fitted + k), rest);
    const residual = f64x2.mul(share, v128.load(lossSlope + k));
    const outer = f64x2.mul(v128.load(lossCurvature + k), rise);
    v128.store(curvatures + k, f64x2.mul(rise, addProduct(outer, residual, f64x2.sub(rest, sigma))));
  }
}

/** For two slots of which the later, t, lies outside the logistic. */
function fillOuterPair(s: i32, t: i32): void {
  for (let cell = 0; cell < cellCount; cell++) {
    const sigma = real(logistic, cell);
    const residual = residualShare * real(lossSlope, cell);
    const outer = real(lossCurvature, cell);
    const cross = real(lossCross, cell) + residual;
    let second: f64;
    if (s === PRECISION) second = real(precisionCurvature, cell) + residualShare * real(row(pulls, PRECISION), cell);
    else if (s === SHORTFALL) second = t === SHORTFALL ? outer * sigma * sigma : -cross * sigma;
    else {
      const rise = real(fitted, cell) * (1 - sigma);
      const inArgument = t === SHORTFALL ? -sigma * (outer * rise + residual * (1 - sigma)) : cross * rise;
      second = inArgument * real(firstOf(s), cell);
    }
    setReal(seconds, cell, second);
  }
}

/** Fills `seconds` for the slots s ≤ t. */
export function fillPair(s: i32, t: i32): void {
  if (t >= SHORTFALL) fillOuterPair(s, t);
  else fillInnerPair(s, t);
}

function fillInnerPair(s: i32, t: i32): void {
  const left = firstOf(s);
  const right = firstOf(t);
  for (let k: usize = 0, end = slotStride, out = seconds, shared = curvatures; k < end; k += 16) {
    v128.store(out + k, f64x2.mul(f64x2.mul(v128.load(shared + k), v128.load(left + k)), v128.load(right + k)));
  }
  if (residualShare === 0) return;
  // The argument's own second derivatives, times the pull on it.
  const length = (slotStride >> 3) as i32;
  if (t === STEEPNESS) addScaled(seconds, seconds, 1, row(pulls, s), length);
  else if (s === ABILITY && t === SLOPE) addScaled(seconds, seconds, 1, row(pulls, OFFSET), length);
  else if (s === LOADING && t === CURVE) addScaled(seconds, seconds, 1, row(pulls, ABILITY), length);
  else if (s === SLOPE && t >= LOADING) accumulate(seconds, row(pulls, OFFSET), row(values, LOADING + CURVE - t));
}
