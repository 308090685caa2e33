import { range } from "eci-report/study";

/** `count` evenly spaced points, both ends included. */
export function evenGrid(from: number, to: number, count: number): number[] {
  return range(count).map((i) => (i === count - 1 ? to : from + (i * (to - from)) / (count - 1)));
}

/**
 * Local linear regression of y on x with tricube weights (Cleveland 1979), without robustness passes. Each estimate
 * uses the nearest `fraction` of the points, and the radius is the distance to the farthest of those.
 */
export function smooth(
  xs: ArrayLike<number>,
  ys: ArrayLike<number>,
  fraction: number,
  grid: readonly number[],
): number[] {
  const [x, y] = sortedByX(new Float64Array(xs), new Float64Array(ys));
  // The nudge keeps a fraction such as 20 / n from rounding down to 19 points.
  const count = Math.min(Math.max(Math.floor(fraction * x.length + 1e-9), 2), x.length);
  return grid.map((at) => {
    const first = nearestRun(x, at, count);
    return localLine(x, y, at, first, first + count);
  });
}

function sortedByX(x: Float64Array, y: Float64Array): Float64Array[] {
  let inOrder = 1;
  while (inOrder < x.length && x[inOrder - 1] <= x[inOrder]) inOrder++;
  if (inOrder >= x.length) return [x, y];
  const order = range(x.length).sort((a, b) => x[a] - x[b]);
  return [x, y].map((values) => new Float64Array(order.map((i) => values[i])));
}

/** Where the run of `count` sorted values that are nearest to `at` starts. */
function nearestRun(x: Float64Array, at: number, count: number): number {
  let [low, high] = [0, x.length - count];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (at - x[middle] > x[middle + count] - at) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The line through the points from `first` to before `end`. */
function localLine(x: Float64Array, y: Float64Array, at: number, first: number, end: number): number {
  const radius = Math.max(at - x[first], x[end - 1] - at);
  let total = 0;
  let sumX = 0;
  let sumY = 0;
  let sumXX = 0;
  let sumXY = 0;
  for (let i = first; i < end && radius > 0; i++) {
    const offset = x[i] - at;
    const near = Math.abs(offset) / radius;
    const root = 1 - near * near * near;
    const weight = root * root * root;
    total += weight;
    sumX += weight * offset;
    sumY += weight * y[i];
    sumXX += weight * offset * offset;
    sumXY += weight * offset * y[i];
  }
  if (total === 0) {
    // Tied points can all sit on the radius, where the weight is zero.
    const tied = y.filter((_, i) => Math.abs(x[i] - at) <= radius);
    return tied.reduce((sum, value) => sum + value, 0) / tied.length;
  }
  const spread = total * sumXX - sumX * sumX;
  return spread > 1e-10 * total * sumXX ? (sumXX * sumY - sumX * sumXY) / spread : sumY / total;
}
