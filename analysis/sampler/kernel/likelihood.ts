// AssemblyScript. The cells' Beta likelihood, in several short loops so that the processor overlaps their turns.
//
// A cell has the shapes a = μφ and b = (1 − μ)φ. Each log Γ is raised by recurrence to where Stirling's series holds:
// a and b by 2, and φ by 4 to T. The large terms then cancel on paper and leave (a + 2) log((a + 2) / Ty), which is
// small for a score y near its mean. That is why single precision is enough.
// biome-ignore format: one name a line would fill a page
import {
  add, addProduct, all, bytes, digammaGap, div, exp, gather, logRatio, mul, scatter, stirlingRest, sub, total,
} from "./lanes";
import {
  benchmarkCount,
  cellCount,
  cellModel,
  cellScratch,
  cellStart,
  counts,
  modelCount,
  pivots,
  scores,
} from "./state";

/** A mean score stays this far from 0 and 1. */
const MARGIN: f32 = 1e-6;

/** The rows of `cellScratch`. The first three come twice: for a, then for b. */
const SHAPE = 0;
const TARGET = 2;
const PULL = 4;
const RATE = 6;
const DISTANCE = 7;

function row(index: i32): usize {
  return cellScratch + bytes(index * cellCount);
}

function startOf(benchmark: i32): usize {
  return load<u32>(cellStart + bytes(benchmark));
}

/** Overwrites the padding among a benchmark's last four cells, so that it adds only a constant. */
function pad(at: usize, benchmark: i32, value: f32): void {
  const filled = (load<f32>(counts + bytes(benchmark)) as i32) - 1;
  const padding = i32x4.gt_s(i32x4(0, 1, 2, 3), i32x4.splat(filled & 3));
  v128.store(at, v128.bitselect(all(value), v128.load(at), padding));
}

function predict(x: usize, slopes: usize, precisions: usize): void {
  const size = bytes(cellCount);
  const shapes = row(SHAPE);
  const targets = row(TARGET);
  const rates = row(RATE);
  const distances = row(DISTANCE);
  const models = cellModel;
  const observed = scores;
  for (let j = 0; j < benchmarkCount; j++) {
    const level = v128.load32_splat(x + bytes(modelCount + j));
    const slope = v128.load32_splat(slopes + bytes(j));
    const pivot = v128.load32_splat(pivots + bytes(j));
    const end = startOf(j + 1);
    for (let k = startOf(j); k < end; k += 16) {
      const distance = mul(slope, sub(inline.always(gather(x, models + k)), pivot));
      v128.store(distances + k, distance);
      v128.store(rates + k, add(level, distance));
    }
  }
  for (let at = rates, end = rates + size; at < end; at += 16) v128.store(at, inline.always(exp(v128.load(at))));
  for (let j = 0; j < benchmarkCount; j++) {
    const precision = v128.load32_splat(precisions + bytes(j));
    const least = mul(precision, all(MARGIN));
    const span = mul(precision, all(1 - 2 * MARGIN));
    const raised = add(precision, all(4));
    const end = startOf(j + 1);
    for (let k = startOf(j); k < end; k += 16) {
      const odds = v128.load(rates + k);
      const miss = div(all(1), add(odds, all(1)));
      const below = mul(span, miss);
      const above = mul(below, odds);
      v128.store(shapes + k, add(above, least));
      v128.store(shapes + size + k, add(below, least));
      v128.store(targets + k, mul(raised, v128.load(observed + k)));
      v128.store(targets + size + k, mul(raised, v128.load(observed + size + k)));
      v128.store(rates + k, mul(above, miss));
    }
    for (let at = shapes + end - 16; at < targets; at += size) {
      inline.always(pad(at, j, 1));
      inline.always(pad(at + 2 * size, j, 3));
    }
  }
}

/** The shapes' part of the log-likelihood. Leaves its derivative in each, plus log T. */
function weigh(): f64 {
  const size = 2 * bytes(cellCount);
  for (let at = row(SHAPE), end = at + size; at < end; at += 16) {
    v128.store(at + 2 * size, inline.always(logRatio(add(v128.load(at), all(2)), v128.load(at + size))));
  }
  let sum: f64 = 0;
  // The recurrence's factors are multiplied up with their powers of two kept apart, which saves a logarithm each.
  let product = all(1);
  let twos = i32x4.splat(0);
  for (let at = row(SHAPE), end = at + size; at < end; ) {
    let part = all(0);
    for (const stop = min(at + 512, end); at < stop; at += 16) {
      const shape = v128.load(at);
      const target = v128.load(at + size);
      const next = add(shape, all(1));
      const raised = add(shape, all(2));
      const factors = mul(shape, next);
      const reciprocal = div(all(1), raised);
      const log = v128.load(at + 2 * size);
      const rest = add(inline.always(digammaGap(reciprocal)), div(add(shape, next), factors));
      v128.store(at + 2 * size, sub(rest, log));
      const loss = addProduct(inline.always(stirlingRest(reciprocal)), add(shape, all(1.5)), log);
      part = add(part, sub(sub(raised, target), loss));
      product = mul(product, factors);
      twos = i32x4.add(twos, i32x4.shr_u(product, 23));
      product = v128.or(v128.and(product, i32x4.splat(0x7fffff)), all(1));
    }
    sum += total(part) as f64;
  }
  const exponent =
    i32x4.extract_lane(twos, 0) +
    i32x4.extract_lane(twos, 1) +
    i32x4.extract_lane(twos, 2) +
    i32x4.extract_lane(twos, 3);
  return sum + Math.LN2 * ((exponent - 254 * cellCount) as f64) + (total(logRatio(product, all(1))) as f64);
}

function differentiate(gradient: usize, slopes: usize): void {
  const size = bytes(cellCount);
  const family = bytes(benchmarkCount);
  const shapes = row(SHAPE);
  const targets = row(TARGET);
  const pulls = row(PULL);
  const rates = row(RATE);
  const distances = row(DISTANCE);
  const models = cellModel;
  memory.fill(gradient, 0, bytes(modelCount));
  for (let j = 0; j < benchmarkCount; j++) {
    const slope = v128.load32_splat(slopes + bytes(j));
    const end = startOf(j + 1);
    inline.always(pad(pulls + end - 16, j, 0));
    inline.always(pad(pulls + size + end - 16, j, 0));
    let onLevel = all(0);
    let onSlope = onLevel;
    let onPrecision = onLevel;
    for (let k = startOf(j); k < end; k += 16) {
      const onA = v128.load(pulls + k);
      const onB = v128.load(pulls + size + k);
      const pull = mul(sub(onA, onB), v128.load(rates + k));
      onLevel = add(onLevel, pull);
      onSlope = addProduct(onSlope, pull, v128.load(distances + k));
      const a = v128.load(shapes + k);
      const b = v128.load(shapes + size + k);
      // Nil on paper. It cancels the rounding of the shapes, which a large precision would magnify.
      const excess = add(add(sub(a, v128.load(targets + k)), sub(b, v128.load(targets + size + k))), all(4));
      onPrecision = add(onPrecision, addProduct(addProduct(excess, onA, a), onB, b));
      inline.always(scatter(gradient, models + k, mul(pull, slope)));
    }
    const own = gradient + bytes(modelCount + j);
    store<f32>(own, inline.always(total(onLevel)));
    store<f32>(own + family, inline.always(total(onSlope)));
    store<f32>(own + 2 * family, inline.always(total(onPrecision)));
  }
}

/** Each cell's log Γ(φ), less what cancels. Its derivatives in log φ replace the precisions. */
function normalise(precisions: usize): f64 {
  let sum: f64 = 0;
  for (let k: usize = 0; k < bytes(benchmarkCount); k += 16) {
    const precision = v128.load(precisions + k);
    const count = v128.load(counts + k);
    const raised = add(precision, all(4));
    const reciprocal = div(all(1), raised);
    const outer = mul(precision, add(precision, all(3)));
    const inner = add(outer, all(2));
    const log = logRatio(div(f32x4.sqrt(raised), outer), inner);
    sum += total(mul(count, add(log, stirlingRest(reciprocal)))) as f64;
    const steps = mul(addProduct(all(3), precision, all(2)), add(div(all(1), outer), div(all(1), inner)));
    v128.store(precisions + k, f32x4.neg(mul(mul(count, precision), add(digammaGap(reciprocal), steps))));
  }
  return sum;
}

/** The log-likelihood, up to a constant. Sets the gradient in all but the hyperparameters, and uses up `precisions`. */
export function logLikelihood(x: usize, gradient: usize, slopes: usize, precisions: usize): f64 {
  predict(x, slopes, precisions);
  const sum = weigh() + normalise(precisions);
  differentiate(gradient, slopes);
  const own = gradient + bytes(modelCount + 2 * benchmarkCount);
  for (let k: usize = 0; k < bytes(benchmarkCount); k += 4) {
    store<f32>(own + k, load<f32>(own + k) + load<f32>(precisions + k));
  }
  return sum;
}
