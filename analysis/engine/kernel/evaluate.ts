// AssemblyScript. Fitted scores, the squared loss and the gradient, two cells at a time.
import { addProduct, bytes, gather, real, setReal, total, whole } from "./memory";
import {
  ABILITY,
  accumulate,
  CURVE,
  combine,
  LOADING,
  multiply,
  OFFSET,
  row,
  SHORTFALL,
  SLOPE,
  STEEPNESS,
  uses,
} from "./slots";
import {
  cellCount,
  centres,
  columnCount,
  columnSlot,
  constants,
  entryCoefficient,
  entryPosition,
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

/**
 * Replaces each x by 1 / (1 + exp(−x)), and copies that to `copy`, with one division: exp(−x) = 2^k exp(r), and
 * exp(r) = (even + odd) / (even − odd). In two loops, more cells are under way at once than in one.
 */
function applyLogistic(array: usize, copy: usize): void {
  const end = slotStride;
  const least = number(1);
  const most = number(2);
  const log2e = number(3);
  const rounder = number(4);
  const head = number(5);
  const tail = number(6);
  for (let at: usize = 0; at < end; at += 16) {
    const x = f64x2.pmin(f64x2.pmax(f64x2.neg(v128.load(array + at)), least), most);
    const rounded = addProduct(rounder, x, log2e);
    const k = f64x2.sub(rounded, rounder);
    v128.store(array + at, f64x2.sub(f64x2.sub(x, f64x2.mul(k, head)), f64x2.mul(k, tail)));
    v128.store(copy + at, i64x2.shl(rounded, 52));
  }
  const c0 = number(0);
  const c2 = number(7);
  const c4 = number(8);
  const c6 = number(9);
  const c1 = number(10);
  const c3 = number(11);
  const c5 = number(12);
  for (let at: usize = 0; at < end; at += 16) {
    const r = v128.load(array + at);
    const square = f64x2.mul(r, r);
    const even = addProduct(c0, square, addProduct(c2, square, addProduct(c4, square, c6)));
    const odd = f64x2.mul(r, addProduct(c1, square, addProduct(c3, square, c5)));
    const below = f64x2.sub(even, odd);
    const sigma = f64x2.div(below, addProduct(below, v128.load(copy + at), f64x2.add(even, odd)));
    v128.store(array + at, sigma);
    v128.store(copy + at, sigma);
  }
}

/** out = from + one column of the design at x. */
function addColumn(out: usize, from: usize, column: i32, x: usize): void {
  const coefficients = entryCoefficient + column * slotStride;
  let positions = entryPosition + column * (slotStride >> 1);
  for (let k: usize = 0, end = slotStride; k < end; k += 64, positions += 32) {
    const to = out + k;
    const sum = from + k;
    const factors = coefficients + k;
    v128.store(to, addProduct(v128.load(sum), gather(x, positions), v128.load(factors)));
    v128.store(to, addProduct(v128.load(sum, 16), gather(x, positions + 8), v128.load(factors, 16)), 16);
    v128.store(to, addProduct(v128.load(sum, 32), gather(x, positions + 16), v128.load(factors, 32)), 32);
    v128.store(to, addProduct(v128.load(sum, 48), gather(x, positions + 24), v128.load(factors, 48)), 48);
  }
}

/** Sets each slot in `target` to that in `start` plus its terms at x. */
function spread(x: usize, start: usize, target: usize): void {
  for (let slot = 0; slot < 8; slot++) {
    if (!uses(slot)) continue;
    let from = row(start, slot);
    for (let column = 0; column < columnCount; column++) {
      if (whole(columnSlot, column) !== slot) continue;
      addColumn(row(target, slot), from, column, x);
      from = row(target, slot);
    }
    if (from !== row(target, slot)) memory.copy(row(target, slot), from, slotStride);
  }
}

/** Fills the slots and the fitted scores at x. Afterwards the ability includes loading × curve, and steepness is exponentiated. */
export function predict(x: usize): void {
  spread(x, constants, values);
  const ability = row(values, ABILITY);
  const slope = row(values, SLOPE);
  const sigmas = logistic;
  const out = fitted;
  if (uses(LOADING)) accumulate(ability, row(values, LOADING), row(values, CURVE));
  if (uses(OFFSET)) combine(sigmas, row(values, OFFSET), slope, ability);
  else multiply(sigmas, slope, ability);
  if (uses(STEEPNESS)) {
    const steepness = row(values, STEEPNESS);
    for (let k = 0; k < cellCount; k++) setReal(steepness, k, Math.exp(real(steepness, k)));
    multiply(sigmas, sigmas, steepness);
  }
  applyLogistic(sigmas, out);
  if (!uses(SHORTFALL)) return;
  for (let k: usize = 0, end = slotStride, shortfall = row(values, SHORTFALL); k < end; k += 16) {
    v128.store(out + k, f64x2.mul(f64x2.sub(number(0), v128.load(shortfall + k)), v128.load(sigmas + k)));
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
    let first = f64x2.splat(0);
    let second = first;
    for (; e < end; e += 4) {
      const offsets = targets + ((e as usize) << 2);
      const factors = coefficients + bytes(e);
      first = addProduct(first, gather(source, offsets), v128.load(factors));
      second = addProduct(second, gather(source, offsets + 8), v128.load(factors, 16));
    }
    const sum = total(f64x2.add(first, second));
    const distance = real(x, p) - real(centres, p);
    setReal(gradient, p, sum + real(ridges, p) * distance);
    penalty += real(ridges, p) * distance * distance;
  }
  return penalty / 2;
}

/** Each cell's own gradient times `direction`. `scratch` has room for every slot. */
export function cellGradients(direction: usize, scratch: usize, out: usize): void {
  for (let slot = 0; slot < 8; slot++) if (uses(slot)) memory.fill(row(scratch, slot), 0, slotStride);
  spread(direction, scratch, scratch);
  memory.fill(out, 0, slotStride);
  for (let slot = 0; slot < 8; slot++) if (uses(slot)) accumulate(out, row(scratch, slot), row(pulls, slot));
}
