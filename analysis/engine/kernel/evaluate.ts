// AssemblyScript. Fitted scores, the squared loss and the gradient, two cells at a time.
import { addProduct, bytes, real, setReal, total, whole } from "./memory";
import { ABILITY, CURVE, LOADING, OFFSET, row, SHORTFALL, SLOPE, STEEPNESS, uses } from "./slots";
import {
  cellCount,
  centres,
  constants,
  fitted,
  logistic,
  lossSlope,
  parameterCoefficient,
  parameterCount,
  parameterStart,
  parameterTarget,
  pulls,
  ridges,
  scores,
  slotStride,
  values,
  weights,
} from "./state";

// Kept in memory, each twice: V8 rebuilds a vector literal on every use.
const NUMBERS = memory.data<f64>(
  [
    1,
    1,
    -100,
    -100,
    100,
    100,
    Math.LOG2E,
    Math.LOG2E,
    // Adding this rounds to a whole number, and leaves that number's biased exponent in the low bits.
    6755399441056767,
    6755399441056767,
    // ln 2, as a short head and a tail.
    0.6931471803691238,
    0.6931471803691238,
    1.9082149292705877e-10,
    1.9082149292705877e-10,
    // The [6/6] Padé approximant of exp: its even coefficients, then its odd ones.
    5.0 / 44,
    5.0 / 44,
    1.0 / 792,
    1.0 / 792,
    1.0 / 665280,
    1.0 / 665280,
    0.5,
    0.5,
    1.0 / 66,
    1.0 / 66,
    1.0 / 15840,
    1.0 / 15840,
  ],
  16,
);

function number(index: i32): v128 {
  return v128.load(NUMBERS + ((index as usize) << 4));
}

/** Replaces each x by 1 / (1 + exp(−x)), with one division: exp(−x) = 2^k (even + odd) / (even − odd). */
function applyLogistic(array: usize): void {
  for (let at = array, end = array + slotStride; at < end; at += 16) {
    const x = f64x2.pmin(f64x2.pmax(f64x2.neg(v128.load(at)), number(1)), number(2));
    const rounded = addProduct(number(4), x, number(3));
    const k = f64x2.sub(rounded, number(4));
    const r = f64x2.sub(f64x2.sub(x, f64x2.mul(k, number(5))), f64x2.mul(k, number(6)));
    const square = f64x2.mul(r, r);
    const even = addProduct(number(0), square, addProduct(number(7), square, addProduct(number(8), square, number(9))));
    const odd = f64x2.mul(r, addProduct(number(10), square, addProduct(number(11), square, number(12))));
    const below = f64x2.sub(even, odd);
    v128.store(at, f64x2.div(below, addProduct(below, i64x2.shl(rounded, 52), f64x2.add(even, odd))));
  }
}

/** Adds every term at x to its slot in `target`. */
function spread(x: usize, target: usize): void {
  const targets = parameterTarget;
  const coefficients = parameterCoefficient;
  for (let p = 0, e = 0; p < parameterCount; p++) {
    const value = real(x, p);
    for (const end = whole(parameterStart, p + 1); e < end; e++) {
      const at = target + (whole(targets, e) as usize);
      store<f64>(at, load<f64>(at) + value * real(coefficients, e));
    }
  }
}

/** Fills the slots and the fitted scores at x. Afterwards the ability includes loading × curve, and steepness is exponentiated. */
export function predict(x: usize): void {
  const stride = slotStride;
  for (let slot = 0; slot < 8; slot++) if (uses(slot)) memory.copy(row(values, slot), row(constants, slot), stride);
  spread(x, values);

  const ability = row(values, ABILITY);
  const slope = row(values, SLOPE);
  const out = logistic;
  if (uses(LOADING)) accumulate(ability, row(values, LOADING), row(values, CURVE));
  multiply(out, slope, ability);
  if (uses(OFFSET)) {
    const offset = row(values, OFFSET);
    for (let k: usize = 0; k < stride; k += 16)
      v128.store(out + k, f64x2.add(v128.load(out + k), v128.load(offset + k)));
  }
  if (uses(STEEPNESS)) {
    const steepness = row(values, STEEPNESS);
    for (let k = 0; k < cellCount; k++) setReal(steepness, k, Math.exp(real(steepness, k)));
    multiply(out, out, steepness);
  }
  applyLogistic(out);
  if (uses(SHORTFALL)) {
    const shortfall = row(values, SHORTFALL);
    for (let k = 0; k < cellCount; k++) setReal(fitted, k, (1 - real(shortfall, k)) * real(out, k));
  } else memory.copy(fitted, out, stride);
}

function multiply(out: usize, a: usize, b: usize): void {
  for (let k: usize = 0, end = slotStride; k < end; k += 16) {
    v128.store(out + k, f64x2.mul(v128.load(a + k), v128.load(b + k)));
  }
}

function accumulate(out: usize, a: usize, b: usize): void {
  for (let k: usize = 0, end = slotStride; k < end; k += 16) {
    v128.store(out + k, addProduct(v128.load(out + k), v128.load(a + k), v128.load(b + k)));
  }
}

/** Half the weighted sum of squared residuals. Leaves its derivative in each fitted score in `lossSlope`. */
export function squaredLoss(): f64 {
  const predicted = fitted;
  const observed = scores;
  const weight = weights;
  const out = lossSlope;
  let sum = f64x2.splat(0);
  for (let k: usize = 0, end = slotStride; k < end; k += 16) {
    const residual = f64x2.sub(v128.load(predicted + k), v128.load(observed + k));
    const weighted = f64x2.mul(residual, v128.load(weight + k));
    v128.store(out + k, weighted);
    sum = addProduct(sum, weighted, residual);
  }
  return total(sum) / 2;
}

/** The derivative of each cell's loss in each slot, by the chain rule from `lossSlope`. */
function fillPulls(): void {
  const ability = row(values, ABILITY);
  const slope = row(values, SLOPE);
  const onOffset = row(pulls, OFFSET);
  const onAbility = row(pulls, ABILITY);
  const onSlope = row(pulls, SLOPE);
  const sigmas = logistic;
  const predicted = fitted;
  const outer = lossSlope;
  const steepness = row(values, STEEPNESS);
  const isSteep = uses(STEEPNESS);
  for (let k: usize = 0, end = slotStride; k < end; k += 16) {
    const rise = f64x2.mul(v128.load(predicted + k), f64x2.sub(number(0), v128.load(sigmas + k)));
    let pull = f64x2.mul(v128.load(outer + k), rise);
    if (isSteep) pull = f64x2.mul(pull, v128.load(steepness + k));
    v128.store(onOffset + k, pull);
    v128.store(onAbility + k, f64x2.mul(pull, v128.load(slope + k)));
    v128.store(onSlope + k, f64x2.mul(pull, v128.load(ability + k)));
  }
  if (uses(LOADING)) {
    multiply(row(pulls, LOADING), onAbility, row(values, CURVE));
    multiply(row(pulls, CURVE), onAbility, row(values, LOADING));
  }
  if (isSteep) {
    multiply(row(pulls, STEEPNESS), onAbility, ability);
    if (uses(OFFSET)) accumulate(row(pulls, STEEPNESS), onOffset, row(values, OFFSET));
  }
  if (uses(SHORTFALL)) {
    for (let k = 0; k < cellCount; k++) setReal(row(pulls, SHORTFALL), k, -real(outer, k) * real(sigmas, k));
  }
}

/** Writes the gradient of the loss and the ridges at x, and returns half the ridge penalty. */
export function differentiate(x: usize, gradient: usize): f64 {
  fillPulls();
  const source = pulls;
  const targets = parameterTarget;
  const coefficients = parameterCoefficient;
  let penalty: f64 = 0;
  for (let p = 0, e = 0; p < parameterCount; p++) {
    const end = whole(parameterStart, p + 1);
    let pair = f64x2.splat(0);
    for (; e + 1 < end; e += 2) {
      const first = v128.load64_zero(source + (whole(targets, e) as usize));
      const both = v128.load64_lane(source + (whole(targets, e + 1) as usize), first, 1);
      pair = addProduct(pair, both, v128.load(coefficients + bytes(e)));
    }
    let sum = total(pair);
    if (e < end) sum += load<f64>(source + (whole(targets, e) as usize)) * real(coefficients, e);
    e = end;
    const distance = real(x, p) - real(centres, p);
    setReal(gradient, p, sum + real(ridges, p) * distance);
    penalty += real(ridges, p) * distance * distance;
  }
  return penalty / 2;
}

/** Each cell's own gradient times `direction`. `scratch` has room for every slot. */
export function cellGradients(direction: usize, scratch: usize, out: usize): void {
  for (let slot = 0; slot < 8; slot++) if (uses(slot)) memory.fill(row(scratch, slot), 0, slotStride);
  spread(direction, scratch);
  memory.fill(out, 0, slotStride);
  for (let slot = 0; slot < 8; slot++) if (uses(slot)) accumulate(out, row(scratch, slot), row(pulls, slot));
}
