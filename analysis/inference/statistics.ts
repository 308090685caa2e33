import chiSquareCdf from "@stdlib/stats-base-dists-chisquare-cdf";
import normalCdf from "@stdlib/stats-base-dists-normal-cdf";
import normalQuantile from "@stdlib/stats-base-dists-normal-quantile";
import tCdf from "@stdlib/stats-base-dists-t-cdf";
import tQuantile from "@stdlib/stats-base-dists-t-quantile";

type Numbers = ArrayLike<number>;

export function sum(values: Numbers): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) total += values[i];
  return total;
}

export function mean(values: Numbers): number {
  return sum(values) / values.length;
}

/** With n − 1 in the denominator. */
export function standardDeviation(values: Numbers): number {
  const centre = mean(values);
  return Math.sqrt(sum(Array.from(values, (value) => (value - centre) ** 2)) / (values.length - 1));
}

/** By linear interpolation between order statistics (R's type 7). */
export function quantile(values: Numbers, share: number): number {
  const sorted = Float64Array.from(values).sort();
  const position = share * (sorted.length - 1);
  const [below, above] = [sorted[Math.floor(position)], sorted[Math.ceil(position)]];
  return below + (position % 1) * (above - below);
}

export function median(values: Numbers): number {
  return quantile(values, 0.5);
}

/** Pearson's. */
export function correlation(xs: Numbers, ys: Numbers): number {
  const [x0, y0] = [mean(xs), mean(ys)];
  const covariance = sum(Array.from(xs, (x, i) => (x - x0) * (ys[i] - y0))) / (xs.length - 1);
  return covariance / (standardDeviation(xs) * standardDeviation(ys));
}

/** 0, 1, … up to before `count`. */
export function range(count: number): number[] {
  return Array.from({ length: count }, (_, index) => index);
}

export function logit(share: number): number {
  return Math.log(share / (1 - share));
}

export function logistic(x: number): number {
  return 1 / (1 + Math.exp(-x));
}

/** The two-sided p-value of z: normal, or Student's with the given degrees of freedom. */
export function twoSidedP(z: number, freedom = Infinity): number {
  return 2 * (freedom === Infinity ? normalCdf(-Math.abs(z), 0, 1) : tCdf(-Math.abs(z), freedom));
}

/** The inverse of `twoSidedP`: 1.96 for 0.05. */
export function criticalValue(p: number, freedom = Infinity): number {
  return freedom === Infinity ? normalQuantile(1 - p / 2, 0, 1) : tQuantile(1 - p / 2, freedom);
}

export function chiSquareP(statistic: number, freedom: number): number {
  return 1 - chiSquareCdf(statistic, freedom);
}

/** The expected largest of n standard normal draws, by the trapezoid rule on x times the maximum's density. */
export function expectedMaximum(n: number): number {
  const step = 1 / 16;
  const term = (x: number): number => x * Math.exp((-x * x) / 2) * normalCdf(x, 0, 1) ** (n - 1);
  return n === 1 ? 0 : (n * step * sum(range(289).map((i) => term(i * step - 9)))) / Math.sqrt(2 * Math.PI);
}
