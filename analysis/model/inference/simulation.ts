import type { Draws } from "../../core/random.ts";
import { mean, quantile, standardDeviation } from "../../core/statistics.ts";
import { type Fit, residuals } from "../fit.ts";
import type { Panel } from "../panel.ts";

/** A simulated figure with its Monte Carlo error. */
export interface Simulated {
  value: number;
  mcse: number;
}

/** One fair sign for each model, or for each benchmark, spread over the cells. */
export function clusterSigns(panel: Panel, random: Draws, by: "model" | "benchmark" = "model"): Float64Array {
  const [keys, cluster] = [panel[`${by}Keys`], panel[by]];
  const [signs, spread] = [new Float64Array(keys.length), new Float64Array(cluster.length)];
  for (let i = 0; i < keys.length; i++) signs[i] = random.sign(keys[i]);
  for (let cell = 0; cell < spread.length; cell++) spread[cell] = signs[cluster[cell]];
  return spread;
}

/** A wild bootstrap sample (Wu 1986): the fitted scores plus the residuals, with one sign a cluster. It is not clipped. */
export function wildScores(fit: Fit, random: Draws, by: "model" | "benchmark" = "model"): Float64Array {
  const [signs, errors] = [clusterSigns(fit.design.panel, random, by), residuals(fit)];
  for (let cell = 0; cell < errors.length; cell++) errors[cell] = fit.fitted[cell] + signs[cell] * errors[cell];
  return errors;
}

/** The share of replicates in which something happened. Its error is never 0, even if it happened in none or all. */
export function simulatedShare(hits: number, replicates: number): Simulated {
  const smoothed = (hits + 1) / (replicates + 2);
  return { value: hits / replicates, mcse: Math.sqrt((smoothed * (1 - smoothed)) / replicates) };
}

/** (1 + hits) / (1 + replicates), which counts the observed data among the replicates and so is never 0. */
export function simulatedP(hits: number, replicates: number): Simulated {
  return { ...simulatedShare(hits, replicates), value: (hits + 1) / (replicates + 1) };
}

/** The p-value of a statistic whose large values count against the null, from its simulated values. */
export function tailP(observed: number, simulated: ArrayLike<number>): Simulated {
  let hits = 0;
  for (let i = 0; i < simulated.length; i++) if (simulated[i] >= observed) hits++;
  return simulatedP(hits, simulated.length);
}

export function simulatedMean(values: ArrayLike<number>): Simulated {
  return { value: mean(values), mcse: standardDeviation(values) / Math.sqrt(values.length) };
}

/** Its error comes from the fourth moment, so it does not assume normal replicates. */
export function simulatedSd(values: ArrayLike<number>): Simulated {
  const [centre, value] = [mean(values), standardDeviation(values)];
  const squares = Array.from(values, (x) => (x - centre) ** 2);
  return { value, mcse: value > 0 ? simulatedMean(squares).mcse / (2 * value) : 0 };
}

/** Its error is half the distance between the quantiles one binomial error to either side. */
export function simulatedQuantile(values: ArrayLike<number>, share: number): Simulated {
  const spread = Math.sqrt((share * (1 - share)) / values.length);
  const [low, high] = [Math.max(share - spread, 0), Math.min(share + spread, 1)];
  return { value: quantile(values, share), mcse: (quantile(values, high) - quantile(values, low)) / 2 };
}
