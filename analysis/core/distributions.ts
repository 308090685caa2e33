import chiSquareCdf from "@stdlib/stats-base-dists-chisquare-cdf";
import normalCdf from "@stdlib/stats-base-dists-normal-cdf";
import normalQuantile from "@stdlib/stats-base-dists-normal-quantile";
import tCdf from "@stdlib/stats-base-dists-t-cdf";
import { DEFAULT_SETTINGS } from "./settings.ts";
import { range, sum } from "./statistics.ts";

/** The two-sided p-value of z: normal, or Student's with the given degrees of freedom. */
export function twoSidedP(z: number, freedom = Infinity): number {
  return 2 * (freedom === Infinity ? normalCdf(-Math.abs(z), 0, 1) : tCdf(-Math.abs(z), freedom));
}

/** The z at which an estimate counts as clear. It has the two decimals that the posts print. */
export function criticalZ({ significance = DEFAULT_SETTINGS.significance }: { significance?: number }): number {
  return Math.round(100 * criticalValue(significance)) / 100;
}

/** The inverse of `twoSidedP`: 1.96 for 0.05. */
export function criticalValue(p: number, freedom = Infinity): number {
  if (freedom === Infinity) return normalQuantile(1 - p / 2, 0, 1);
  // By bisection on the angle whose tangent it is: stdlib's t quantile needs Node, and studies also run without it.
  let [low, high] = [0, Math.PI / 2];
  while (high - low > 1e-15) {
    const middle = (low + high) / 2;
    [low, high] = twoSidedP(Math.tan(middle), freedom) > p ? [middle, high] : [low, middle];
  }
  return Math.tan(low);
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
