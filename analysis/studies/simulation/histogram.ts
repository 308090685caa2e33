import { range } from "eci-report/study";

export interface Bin {
  from: number;
  to: number;
  mid: number;
  density: number;
}

/** Bins stop here, so that one wild replicate cannot stretch a figure. What lies beyond still counts in the total. */
const REACH = 8;

/** A density histogram of test statistics, with an edge at zero. */
export function histogram(values: readonly number[], width: number): Bin[] {
  const bins = values.filter((value) => Math.abs(value) < REACH).map((value) => Math.floor(value / width));
  const first = bins.reduce((a, b) => Math.min(a, b), 0);
  const counts = range(bins.reduce((a, b) => Math.max(a, b), 0) - first + 1).fill(0);
  for (const bin of bins) counts[bin - first]++;
  return counts.map((count, i) => {
    const from = (first + i) * width;
    return { from, to: from + width, mid: from + width / 2, density: count / (values.length * width) };
  });
}
