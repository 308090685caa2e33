import type { Combination } from "../engine/design.ts";
import { Unavailable } from "../errors.ts";
import type { Fit } from "../model/fit.ts";
import { termOf } from "../model/models.ts";
import { pick } from "../model/terms.ts";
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

/** The mean of the steps, each weighted by its model-based precision, leaving out one group if given. */
export function meanWeights(fit: Fit, except?: string): Combination {
  const { labels } = termOf(fit.design, "step");
  const precisions = covarianceOf(fit)
    .information.diagonal("step")
    .map((variance, index) => (labels[index] === except || variance <= 0 ? 0 : 1 / variance));
  const total = precisions.reduce((sum, precision) => sum + precision, 0);
  if (total === 0) throw new Unavailable("No other lab has a model with scores on both sides of the cut-off.");
  return { step: precisions.map((precision) => precision / total) };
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

/** Every group's contrast with the rest, and the contrasts' model-based covariance, from one matrix of the steps. */
export function allContrasts(fit: Fit): { contrasts: (Estimate & { label: string })[]; covariance: number[][] } {
  const term = termOf(fit.design, "step");
  const steps = covarianceOf(fit).matrix(term.labels.map((_, index) => ({ step: pick(term, index) })));
  const weights = term.labels.map((label) => contrastWeights(fit, label));
  const dot = (row: readonly number[], { step }: Combination): number =>
    row.reduce((sum, v, i) => sum + v * step[i], 0);
  const covariance = weights.map((left) => {
    const product = steps.map((row) => dot(row, left));
    return weights.map((right) => dot(product, right));
  });
  const contrasts = term.labels.map((label, index) => ({
    label,
    value: covarianceOf(fit).value(weights[index]),
    se: Math.sqrt(covariance[index][index]),
  }));
  return { contrasts, covariance };
}
