// The diagnostics of Vehtari, Gelman, Simpson, Carpenter and Bürkner (2021), on ranks and on chains split in two.
import normalQuantile from "@stdlib/stats-base-dists-normal-quantile";
import { standardDeviation } from "../core/statistics.ts";
import { orderOf, quantileIn } from "./order.ts";

export interface Diagnostics {
  /** The larger of the split R-hats of the draws and of their distances from the median. */
  rhat: number;
  bulk: number;
  /** The lesser of the effective sample sizes of the 5% and 95% quantiles. */
  tail: number;
}

/** Half-chains, each less its own mean, with their mean variance and the estimate of the variance that pools them. */
interface Halves {
  centred: Float64Array;
  length: number;
  within: number;
  pooled: number;
}

let scoresByRank = new Float64Array();

/** Blom's normal scores for the ranks 1, 1.5, 2 and so on. All of a run's quantities use the same ones. */
function normalScores(count: number): Float64Array {
  if (scoresByRank.length !== 2 * count - 1) {
    const score = (_: unknown, i: number): number => normalQuantile((i / 2 + 5 / 8) / (count + 1 / 4), 0, 1);
    scoresByRank = Float64Array.from({ length: 2 * count - 1 }, score);
  }
  return scoresByRank;
}

/** The normal score of each value's distance from `origin`. Ties share their mean rank. */
function normalised(values: Float32Array, order: Uint32Array, origin?: number): Float64Array {
  const scores = normalScores(order.length);
  const result = new Float64Array(order.length);
  for (let first = 0, last = 0; first < order.length; first = ++last) {
    const value = values[order[first]];
    const mirrored = origin === undefined ? value : 2 * origin - value;
    for (; last + 1 < order.length; last++) {
      const next = values[order[last + 1]];
      if (next !== value && next !== mirrored) break;
    }
    for (let k = first; k <= last; k++) result[order[k]] = scores[first + last];
  }
  return result;
}

/** The order of the distances from the median, by merging the two sides of it. */
function foldedOrder(values: Float32Array, order: Uint32Array, median: number): Uint32Array {
  const folded = new Uint32Array(order.length);
  for (let k = order.length - 1, low = 0, high = k; k >= 0; k--) {
    folded[k] = median - values[order[low]] > values[order[high]] - median ? order[low++] : order[high--];
  }
  return folded;
}

/** Centres the series in place. */
function split(series: Float64Array, chains: number): Halves {
  const length = series.length / (2 * chains);
  const means: number[] = [];
  let squares = 0;
  for (let start = 0; start < series.length; start += length) {
    let centre = 0;
    for (let k = start; k < start + length; k++) centre += series[k];
    centre /= length;
    for (let k = start; k < start + length; k++) {
      series[k] -= centre;
      squares += series[k] * series[k];
    }
    means.push(centre);
  }
  const within = squares / (series.length - means.length);
  return { centred: series, length, within, pooled: squares / series.length + standardDeviation(means) ** 2 };
}

/** The autocorrelations at an even lag and the next. */
function correlations({ centred, length, within, pooled }: Halves, lag: number): [even: number, odd: number] {
  let even = 0;
  let odd = 0;
  for (let start = 0; start < centred.length; start += length) {
    const last = start + length - lag - 1;
    for (let k = start; k < last; k++) {
      even += centred[k] * centred[k + lag];
      odd += centred[k] * centred[k + lag + 1];
    }
    even += centred[last] * centred[last + lag];
  }
  const correlation = (sum: number): number => 1 - (within - sum / centred.length) / pooled;
  return [lag === 0 ? 1 : correlation(even), correlation(odd)];
}

/** Sums the autocorrelations in pairs for as long as those stay positive, and lets no pair exceed the last (Geyer). */
function effectiveSize(halves: Halves): number {
  const count = halves.centred.length;
  if (!(halves.pooled > 0)) return count;
  let [time, ceiling] = [-1, Number.POSITIVE_INFINITY];
  for (let lag = 0; ; lag += 2) {
    const [even, odd] = correlations(halves, lag);
    if (even + odd <= 0 || lag >= halves.length - 4) {
      time += even + odd >= 0 ? even : Math.max(even, 0);
      return count / Math.max(time, 1 / Math.log10(count));
    }
    ceiling = Math.min(ceiling, even + odd);
    time += 2 * ceiling;
  }
}

/** `values` holds one chain after another, all of the same even length. */
export function diagnose(values: Float32Array, chains: number, order: Uint32Array = orderOf(values)): Diagnostics {
  const median = quantileIn(values, order, 0.5);
  const bulk = split(normalised(values, order), chains);
  const folded = split(normalised(values, foldedOrder(values, order, median), median), chains);
  const tails = [0.05, 0.95].map((share) => {
    const limit = quantileIn(values, order, share);
    const below = new Float64Array(values.length);
    for (let k = 0; k < order.length && values[order[k]] <= limit; k++) below[order[k]] = 1;
    return effectiveSize(split(below, chains));
  });
  const ratios = [bulk, folded].map(({ pooled, within }) => (within > 0 ? pooled / within : Number.POSITIVE_INFINITY));
  return { rhat: Math.sqrt(Math.max(...ratios)), bulk: effectiveSize(bulk), tail: Math.min(...tails) };
}
