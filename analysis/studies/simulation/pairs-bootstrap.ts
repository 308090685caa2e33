import {
  anchorsOf,
  covarianceOf,
  type Draws,
  type Estimate,
  type Fit,
  fitReplicate,
  type Panel,
  range,
  resampleCounts,
  resampleModels,
  type Simulated,
  type Structure,
  simulatedQuantile,
  stepModel,
  Unavailable,
} from "eci-report/study";
import { type Target, weightsOf } from "./targets.ts";

export interface Interval {
  low: Simulated;
  high: Simulated;
}

/** The anchors once, and as many of the other models as there are, drawn with replacement. */
export function resamplePanel(panel: Panel, random: Draws): Panel {
  const anchors: number[] = anchorsOf(panel);
  const others = range(panel.models.length).filter((model) => !anchors.includes(model));
  const keys = others.map((model) => panel.modelKeys[model]);
  const copies = new Int32Array(panel.models.length).fill(1);
  for (const [i, count] of resampleCounts(random, keys).entries()) copies[others[i]] = count;
  return resampleModels(panel, copies, panel.settings.scale.fallbacks.objections);
}

/** Each target with its error clustered by model, which is what studentises it. */
export function clusteredEstimates(fit: Fit): Record<Target, Estimate> {
  const estimate = (target: Target): Estimate => {
    const weights = weightsOf(fit, target);
    const se = covarianceOf(fit).clusteredSe(weights);
    if (se === 0) throw new Unavailable("The error clustered by model is zero, so it cannot studentise a bootstrap.");
    return { value: covarianceOf(fit).value(weights), se };
  };
  return { contrast: estimate("contrast"), focus: estimate("focus") };
}

export function refitResample(resample: Panel, structure: Structure, from: Fit): Record<Target, Estimate> {
  return clusteredEstimates(fitReplicate(stepModel(resample, { structure }), { from }));
}

export function percentileInterval(replicates: readonly Estimate[]): Interval {
  const values = replicates.map(({ value }) => value);
  return { low: simulatedQuantile(values, 0.025), high: simulatedQuantile(values, 0.975) };
}

/** The bootstrap-t interval (Efron and Tibshirani 1993, chapter 12). */
export function studentisedInterval(observed: Estimate, replicates: readonly Estimate[]): Interval {
  const pivots = replicates.map(({ value, se }) => (value - observed.value) / se);
  const end = (share: number): Simulated => {
    const { value, mcse } = simulatedQuantile(pivots, share);
    return { value: observed.value - value * observed.se, mcse: mcse * observed.se };
  };
  return { low: end(0.975), high: end(0.025) };
}
