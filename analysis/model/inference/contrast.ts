import { Unavailable } from "../../core/errors.ts";
import { dot } from "../../core/statistics.ts";
import type { Combination } from "../../engine/design.ts";
import { parameters } from "../../engine/solve.ts";
import { type Fit, unitOf } from "../fit.ts";
import { termOf } from "../models.ts";
import { covarianceOf, type Effect, type Estimate, selector } from "./covariance.ts";

/** One group's step against the rest, in index points. */
export interface Contrast {
  /** The group's own step, with the larger of its two errors. */
  focus: Effect;
  /** The precision-weighted mean of the other groups' steps, with its model-based error. */
  others: Estimate;
  /** Their difference. Its `se` is model-based, and `z` is the value over that. */
  contrast: Estimate & { z: number; clusteredSe: number };
}

/** The combination that is one group's step. Throws `Unavailable` if the fit does not identify it. */
export function stepWeights(fit: Fit, group: string = fit.design.panel.settings.focus): Combination {
  const weights = selector(fit, "step", group);
  if (!weights) throw new Unavailable(`No model of ${group} has scores on both sides of the cut-off.`);
  return weights;
}

function precisionOf(variance: number): number {
  return variance > 0 ? 1 / variance : 0;
}

function meanOf(precisions: readonly number[], except: number): number[] {
  const kept = precisions.map((precision, index) => (index === except ? 0 : precision));
  const total = kept.reduce((sum, precision) => sum + precision, 0);
  if (total === 0) throw new Unavailable("No other lab has a model with scores on both sides of the cut-off.");
  return kept.map((precision) => precision / total);
}

/** The mean of the steps, each weighted by its model-based precision, leaving out one group if given. */
export function meanWeights(fit: Fit, except?: string): Combination {
  const precisions = Array.from(covarianceOf(fit).information.diagonal("step"), precisionOf);
  const left = except === undefined ? -1 : termOf(fit.design, "step").labels.indexOf(except);
  return { step: Float64Array.from(meanOf(precisions, left)) };
}

/** A group's step minus the precision-weighted mean of the others'. */
export function contrastWeights(fit: Fit, group: string = fit.design.panel.settings.focus): Combination {
  const own = stepWeights(fit, group).step;
  return { step: Float64Array.from(meanWeights(fit, group).step, (weight, index) => own[index] - weight) };
}

export function contrastOf(fit: Fit, group: string = fit.design.panel.settings.focus): Contrast {
  const covariance = covarianceOf(fit);
  const focus = covariance.effect(stepWeights(fit, group), group);
  const others = meanWeights(fit, group);
  const { value, modelSe, clusteredSe } = covariance.effect(contrastWeights(fit, group));
  return {
    focus,
    others: { value: covariance.value(others), se: covariance.modelSe(others) },
    contrast: { value, se: modelSe, z: value / modelSe, clusteredSe },
  };
}

function flatten(rows: readonly ArrayLike<number>[]): Float64Array {
  const flat = new Float64Array(rows.length ** 2);
  for (const [index, row] of rows.entries()) flat.set(row, index * rows.length);
  return flat;
}

/** A Bᵀ, for square matrices by rows. Permutation tests do this by the thousand. */
function multiplyRows(a: Float64Array, b: Float64Array, size: number): Float64Array {
  const products = new Float64Array(a.length);
  for (let row = 0, next = 0; row < a.length; row += size) {
    for (let other = 0; other < b.length; other += size) {
      let sum = 0;
      for (let k = 0; k < size; k++) sum += a[row + k] * b[other + k];
      products[next++] = sum;
    }
  }
  return products;
}

/** Each step less the precision-weighted mean of the others, with its variance and its weights on the steps. */
export function contrastsOfSteps(
  steps: ArrayLike<number>,
  covariance: readonly ArrayLike<number>[],
): { values: number[]; variances: number[]; weights: number[][] } {
  const precisions = covariance.map((row, index) => precisionOf(row[index]));
  const weights = precisions.map((_, own) => meanOf(precisions, own).map((weight, g) => Number(g === own) - weight));
  const matrix = flatten(covariance);
  const products = multiplyRows(flatten(weights), matrix, weights.length);
  return {
    weights,
    values: weights.map((row) => dot(row, steps)),
    variances: weights.map((row, g) => row.reduce((sum, weight, k) => sum + weight * products[g * row.length + k], 0)),
  };
}

/** Every group's contrast with the rest, and the contrasts' model-based covariance, from one matrix of the steps. */
export function allContrasts(fit: Fit): { contrasts: (Estimate & { label: string })[]; covariance: number[][] } {
  const { labels } = termOf(fit.design, "step");
  const [matrix, unit] = [covarianceOf(fit).termMatrix("step"), unitOf(fit)];
  const { values, variances, weights } = contrastsOfSteps(parameters(fit, "step"), matrix);
  const [flat, size] = [flatten(weights), labels.length];
  const products = multiplyRows(multiplyRows(flat, flatten(matrix), size), flat, size);
  return {
    contrasts: labels.map((label, g) => ({ label, value: unit * values[g], se: Math.sqrt(variances[g]) })),
    covariance: labels.map((_, g) => labels.map((_, k) => products[g * size + k])),
  };
}
