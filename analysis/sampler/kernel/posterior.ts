// AssemblyScript. The log posterior of the index, in the coordinates that `../posterior.ts` describes.
import { add, addProduct, all, bytes, div, exp, increase, logRatio, sub } from "./lanes";
import { logLikelihood } from "./likelihood";
import { benchmarkCount, benchmarkScratch, gauge, modelCount, pivots } from "./state";

const CAPABILITY_BOUND: f64 = 50;
const LOG_MEDIAN_NOISE: f64 = -Math.LN10;
const LOG_MEDIAN_SPREAD: f64 = -Math.LN2;
const LOG_MOST_NOISE: f64 = -Math.LN2;
/** One over the variance of each hyperparameter's logarithm. */
const HYPER_PRECISION: f64 = 4;

/** The rows of `benchmarkScratch`. A benchmark's `SHARE` is φ / (1 + φ). */
const SLOPE = 0;
const PRECISION = 1;
const LOG_NOISE = 2;
const SHARE = 3;
const LOG_SHARE = 4;

function row(index: i32): usize {
  return benchmarkScratch + bytes(index * ((benchmarkCount + 3) & ~3));
}

function real(array: usize, index: i32): f64 {
  return load<f32>(array + bytes(index)) as f64;
}

function transform(x: usize): void {
  const logSlopes = x + bytes(modelCount + benchmarkCount);
  for (let k: usize = 0; k < bytes(benchmarkCount); k += 16) {
    const logPrecision = v128.load(logSlopes + bytes(benchmarkCount) + k);
    const precision = exp(logPrecision);
    const next = add(precision, all(1));
    const log = logRatio(next, all(1));
    v128.store(row(SLOPE) + k, exp(v128.load(logSlopes + k)));
    v128.store(row(PRECISION) + k, precision);
    v128.store(row(LOG_NOISE) + k, addProduct(all(LOG_MOST_NOISE as f32), log, all(-0.5)));
    v128.store(row(SHARE) + k, div(precision, next));
    v128.store(row(LOG_SHARE) + k, sub(logPrecision, log));
  }
}

/** Φ(z) − 1/2, over the normal density at z. */
function normalSeries(z: f64): f64 {
  let sum = z;
  for (let term = z, odd: f64 = 3; abs(term) > 1e-12; odd += 2) {
    term *= (z * z) / odd;
    sum += term;
  }
  return sum;
}

/** The noises are log-normal, cut off at one half. */
function noisePrior(x: usize, gradient: usize): f64 {
  const first = modelCount + 2 * benchmarkCount;
  const hyper = first + benchmarkCount;
  const count = benchmarkCount as f64;
  const median = real(x, hyper);
  const logSpread = real(x, hyper + 1);
  const scale = Math.exp(-logSpread);
  let sum = -count * logSpread;
  let onMedian: f64 = 0;
  let onSpread = -count;
  for (let j = 0; j < benchmarkCount; j++) {
    const z = (real(row(LOG_NOISE), j) - median) * scale;
    const share = real(row(SHARE), j);
    sum += real(row(LOG_SHARE), j) - 0.5 * z * z;
    onMedian += z * scale;
    onSpread += z * z;
    increase(gradient + bytes(first + j), (1 - share + 0.5 * z * scale * share) as f32);
  }
  const cut = (LOG_MOST_NOISE - median) * scale;
  if (cut < -6) return -Infinity;
  if (cut < 7) {
    const density = Math.exp(-0.5 * cut * cut) / Math.sqrt(2 * Math.PI);
    const kept = 0.5 + density * normalSeries(cut);
    sum -= count * Math.log(kept);
    onMedian += (count * scale * density) / kept;
    onSpread += (count * cut * density) / kept;
  }
  store<f32>(gradient + bytes(hyper), onMedian as f32);
  store<f32>(gradient + bytes(hyper + 1), onSpread as f32);
  return sum;
}

/** The log slopes are normal about their mean. */
function slopePrior(x: usize, gradient: usize, mean: f64): f64 {
  const first = modelCount + benchmarkCount;
  const hyper = first + 2 * benchmarkCount + 2;
  const free = (benchmarkCount - 1) as f64;
  const precision = (Math.exp(-2 * real(x, hyper)) * free) / (free + 1);
  let squares: f64 = 0;
  for (let j = first; j < first + benchmarkCount; j++) {
    const deviation = real(x, j) - mean;
    squares += precision * deviation * deviation;
    increase(gradient + bytes(j), (-precision * deviation) as f32);
  }
  store<f32>(gradient + bytes(hyper), (squares - free) as f32);
  return -0.5 * squares - free * real(x, hyper);
}

function hyperPrior(x: usize, gradient: usize, which: i32, centre: f64): f64 {
  const at = modelCount + 3 * benchmarkCount + which;
  const deviation = real(x, at) - centre;
  increase(gradient + bytes(at), (-HYPER_PRECISION * deviation) as f32);
  return -0.5 * HYPER_PRECISION * deviation * deviation;
}

/** Two standard normal variables that hold the origin and the unit, and the Jacobian of the change of coordinates. */
function gaugeDensity(x: usize, gradient: usize, meanLogSlope: f64): f64 {
  const count = benchmarkCount;
  let origin = real(gauge, 2 * count);
  let unit = real(gauge, 2 * count + 1);
  let rate: f64 = 0;
  for (let j = 0; j < count; j++) {
    origin += real(gauge, j) * real(x, modelCount + j);
    unit += real(gauge, count + j) * real(x, modelCount + count + j);
    rate += real(gauge, j) * real(row(SLOPE), j);
  }
  const volume = (modelCount - 1) as f64;
  const each = volume / (count as f64);
  const perRate = 1 / rate;
  for (let j = 0; j < count; j++) {
    const onSlope = each + real(gauge, j) * real(row(SLOPE), j) * perRate - unit * real(gauge, count + j);
    increase(gradient + bytes(modelCount + j), (-origin * real(gauge, j)) as f32);
    increase(gradient + bytes(modelCount + count + j), onSlope as f32);
  }
  return volume * meanLogSlope + Math.log(rate) - 0.5 * (origin * origin + unit * unit);
}

function withinBounds(x: usize, meanLogSlope: f64): bool {
  let sum: f64 = 0;
  for (let j = 0; j < benchmarkCount; j++) sum += real(pivots, j) - real(x, modelCount + j) / real(row(SLOPE), j);
  const origin = all((sum / (benchmarkCount as f64)) as f32);
  const reach = all((CAPABILITY_BOUND * Math.exp(-meanLogSlope)) as f32);
  let outside = i32x4.splat(0);
  for (let i = 0; i < modelCount; i += 4) {
    const isModel = i32x4.lt_s(i32x4(0, 1, 2, 3), i32x4.splat(modelCount - i));
    outside = v128.or(outside, v128.and(isModel, f32x4.gt(f32x4.abs(sub(v128.load(x + bytes(i)), origin)), reach)));
  }
  return !v128.any_true(outside);
}

/** The log posterior at x, up to a constant, and its gradient. */
export function logDensity(x: usize, gradient: usize): f64 {
  transform(x);
  let mean: f64 = 0;
  for (let j = 0; j < benchmarkCount; j++) mean += real(x, modelCount + benchmarkCount + j);
  mean /= benchmarkCount as f64;
  if (!withinBounds(x, mean)) return -Infinity;
  let sum = logLikelihood(x, gradient, row(SLOPE), row(PRECISION));
  sum += noisePrior(x, gradient) + slopePrior(x, gradient, mean) + gaugeDensity(x, gradient, mean);
  sum += hyperPrior(x, gradient, 0, LOG_MEDIAN_NOISE);
  return sum + hyperPrior(x, gradient, 1, LOG_MEDIAN_SPREAD) + hyperPrior(x, gradient, 2, LOG_MEDIAN_SPREAD);
}
