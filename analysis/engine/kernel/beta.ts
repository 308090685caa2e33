// AssemblyScript. The Beta loss: a score is Beta(μk, (1 − μ)k), with μ the fitted score and log k the precision slot.
// The derivatives are those of Ferrari and Cribari-Neto (2004), taken in log k.
import { bytes, real, setReal } from "./memory";
import { LOSS_CROSS, LOSS_CURVATURE, LOSS_SLOPE, PRECISION, PRECISION_CURVATURE, PULLS, row, VALUES } from "./strip";

let digamma: f64 = 0;
let trigamma: f64 = 0;

/** log Γ(x), leaving its two derivatives in the variables above: by recurrence up to 12, then Stirling's series. */
function logGamma(argument: f64): f64 {
  let x = argument;
  let product: f64 = 1;
  digamma = 0;
  trigamma = 0;
  for (; x < 12; x += 1) {
    product *= x;
    digamma -= 1 / x;
    trigamma += 1 / (x * x);
  }
  const r = 1 / x;
  const s = r * r;
  const log = Math.log(x);
  digamma += log - r / 2 - s * (1.0 / 12 - s * (1.0 / 120 - s * (1.0 / 252 - s * (1.0 / 240 - s / 132))));
  trigamma += r + s / 2 + r * s * (1.0 / 6 - s * (1.0 / 30 - s * (1.0 / 42 - s * (1.0 / 30 - (5 * s) / 66))));
  const series = r * (1.0 / 12 - s * (1.0 / 360 - s * (1.0 / 1260 - s * (1.0 / 1680 - s / 1188))));
  return (x - 0.5) * log - x + Math.log((Math.SQRT2 * Math.sqrt(Math.PI)) / product) + series;
}

/** Minus a strip's weighted log-likelihood. Leaves its first derivatives, and the expectations of its second. */
export function betaLoss(fitted: usize, scores: usize, weights: usize, size: usize): f64 {
  let loss: f64 = 0;
  for (let cell = 0; bytes(cell) < size; cell++) {
    const weight = real(weights, cell);
    const k = Math.exp(real(row(VALUES, PRECISION), cell));
    const a = real(fitted, cell) * k;
    const b = k - a;
    const logScore = Math.log(real(scores, cell));
    const logRest = Math.log1p(-real(scores, cell));
    let own = logGamma(a) - (a - 1) * logScore;
    const onA = digamma - logScore;
    const inA = trigamma;
    own += logGamma(b) - (b - 1) * logRest;
    const onB = digamma - logRest;
    const inB = trigamma;
    loss += weight * (own - logGamma(k));
    setReal(LOSS_SLOPE, cell, weight * k * (onA - onB));
    setReal(row(PULLS, PRECISION), cell, weight * (a * onA + b * onB - k * digamma));
    setReal(LOSS_CURVATURE, cell, weight * k * k * (inA + inB));
    setReal(LOSS_CROSS, cell, weight * k * (a * inA - b * inB));
    setReal(PRECISION_CURVATURE, cell, weight * (a * a * inA + b * b * inB - k * k * trigamma));
  }
  return loss;
}
