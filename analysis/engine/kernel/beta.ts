// AssemblyScript. The Beta loss: a score is Beta(μk, (1 − μ)k), with μ the fitted score and log k the precision slot.
// The derivatives are those of Ferrari and Cribari-Neto (2004), taken in log k.
import { real, setReal } from "./memory";
import { PRECISION, row } from "./slots";
import {
  cellCount,
  fitted,
  lossCross,
  lossCurvature,
  lossSlope,
  precisionCurvature,
  pulls,
  scores,
  values,
  weights,
} from "./state";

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

/** Minus the weighted log-likelihood. Leaves its first derivatives, and the expectations of its second. */
export function betaLoss(): f64 {
  let loss: f64 = 0;
  for (let cell = 0; cell < cellCount; cell++) {
    const weight = real(weights, cell);
    const k = Math.exp(real(row(values, PRECISION), cell));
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
    setReal(lossSlope, cell, weight * k * (onA - onB));
    setReal(row(pulls, PRECISION), cell, weight * (a * onA + b * onB - k * digamma));
    setReal(lossCurvature, cell, weight * k * k * (inA + inB));
    setReal(lossCross, cell, weight * k * (a * inA - b * inB));
    setReal(precisionCurvature, cell, weight * (a * a * inA + b * b * inB - k * k * trigamma));
  }
  return loss;
}
