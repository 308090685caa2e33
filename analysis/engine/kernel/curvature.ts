// AssemblyScript. The second derivatives of a strip's losses in a pair of slots.
import { ones } from "./logistic";
import { addProduct } from "./memory";
import { fitted, isBeta, weights } from "./state";
import {
  ABILITY,
  accumulate,
  addMultiple,
  CURVE,
  FIRSTS,
  fill,
  LOADING,
  LOGISTIC,
  LOSS_CROSS,
  LOSS_CURVATURE,
  LOSS_SLOPE,
  multiply,
  OFFSET,
  PRECISION,
  PRECISION_CURVATURE,
  PULLS,
  ROW,
  row,
  SHORTFALL,
  SLOPE,
  STEEPNESS,
  uses,
  VALUES,
} from "./strip";

export const SECONDS = memory.data(ROW, 64);
/** The loss's curvature in the logistic's argument. */
const CURVATURES = memory.data(ROW, 64);

/** 1 for the exact Hessian, and 0 for Gauss-Newton's, which drops the terms in the residual. */
let residualShare: f64 = 0;
/** The strip's fitted scores, and the loss's curvature in them. */
let predicted: usize = 0;
let outerCurvature: usize = 0;

/** The row with the derivative of the logistic's argument in one of the slots inside it. */
function firstOf(slot: i32): usize {
  return slot <= SLOPE && !uses(STEEPNESS) ? row(VALUES, SLOPE - slot) : row(FIRSTS, slot);
}

function fillFirsts(size: usize): void {
  if (uses(STEEPNESS)) {
    const steepness = row(VALUES, STEEPNESS);
    multiply(firstOf(ABILITY), steepness, row(VALUES, SLOPE), size);
    multiply(firstOf(SLOPE), steepness, row(VALUES, ABILITY), size);
    memory.copy(firstOf(OFFSET), steepness, size);
    multiply(firstOf(STEEPNESS), firstOf(ABILITY), row(VALUES, ABILITY), size);
    if (uses(OFFSET)) accumulate(firstOf(STEEPNESS), steepness, row(VALUES, OFFSET), size);
  } else if (uses(OFFSET)) {
    fill(firstOf(OFFSET), 1, size);
  }
  if (uses(LOADING)) {
    multiply(firstOf(LOADING), firstOf(ABILITY), row(VALUES, CURVE), size);
    multiply(firstOf(CURVE), firstOf(ABILITY), row(VALUES, LOADING), size);
  }
}

/** Prepares what all pairs share: the first derivatives, and `CURVATURES`. */
export function prepareCurvature(exact: bool, at: usize, size: usize): void {
  residualShare = exact ? 1 : 0;
  predicted = fitted + at;
  outerCurvature = isBeta ? LOSS_CURVATURE : weights + at;
  fillFirsts(size);
  const one = ones();
  const share = f64x2.splat(residualShare);
  for (let k: usize = 0, outers = outerCurvature; k < size; k += 16) {
    const sigma = v128.load(k, LOGISTIC);
    const rest = f64x2.sub(one, sigma);
    const rise = f64x2.mul(v128.load(predicted + k), rest);
    const residual = f64x2.mul(share, v128.load(k, LOSS_SLOPE));
    const outer = f64x2.mul(v128.load(outers + k), rise);
    v128.store(k, f64x2.mul(rise, addProduct(outer, residual, f64x2.sub(rest, sigma))), CURVATURES);
  }
}

/** For two slots of which the later, t, lies outside the logistic. */
function fillOuterPair(s: i32, t: i32, size: usize): void {
  const share = residualShare;
  for (let k: usize = 0, outers = outerCurvature, firsts = firstOf(s); k < size; k += 8) {
    const sigma = load<f64>(k, LOGISTIC);
    const residual = share * load<f64>(k, LOSS_SLOPE);
    const outer = load<f64>(outers + k);
    const cross = load<f64>(k, LOSS_CROSS) + residual;
    let second: f64;
    if (s === PRECISION) second = load<f64>(k, PRECISION_CURVATURE) + share * load<f64>(k, PULLS + PRECISION * ROW);
    else if (s === SHORTFALL) second = t === SHORTFALL ? outer * sigma * sigma : -cross * sigma;
    else {
      const rise = load<f64>(predicted + k) * (1 - sigma);
      const inArgument = t === SHORTFALL ? -sigma * (outer * rise + residual * (1 - sigma)) : cross * rise;
      second = inArgument * load<f64>(firsts + k);
    }
    store<f64>(k, second, SECONDS);
  }
}

function fillInnerPair(s: i32, t: i32, size: usize): void {
  multiply(SECONDS, CURVATURES, firstOf(s), size);
  multiply(SECONDS, SECONDS, firstOf(t), size);
  if (residualShare === 0) return;
  // The argument's own second derivatives, times the pull on it.
  if (t === STEEPNESS) addMultiple(SECONDS, 1, row(PULLS, s), size);
  else if (s === ABILITY && t === SLOPE) addMultiple(SECONDS, 1, row(PULLS, OFFSET), size);
  else if (s === LOADING && t === CURVE) addMultiple(SECONDS, 1, row(PULLS, ABILITY), size);
  else if (s === SLOPE && t >= LOADING) accumulate(SECONDS, row(PULLS, OFFSET), row(VALUES, LOADING + CURVE - t), size);
}

/** Fills `SECONDS` for the slots s ≤ t. */
export function fillPair(s: i32, t: i32, size: usize): void {
  if (t >= SHORTFALL) fillOuterPair(s, t, size);
  else fillInnerPair(s, t, size);
}
