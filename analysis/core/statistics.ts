type Numbers = ArrayLike<number>;

export function sum(values: Numbers): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) total += values[i];
  return total;
}

export function dot(a: Numbers, b: Numbers): number {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += a[i] * b[i];
  return total;
}

/** The inverse of a small positive definite matrix, in place, by sweeping each pivot in turn. */
export function invertSymmetric(matrix: Float64Array[]): Float64Array[] {
  for (const [k, pivotRow] of matrix.entries()) {
    const reciprocal = 1 / pivotRow[k];
    pivotRow[k] = 1;
    for (let j = 0; j < pivotRow.length; j++) pivotRow[j] *= reciprocal;
    for (const row of matrix) {
      if (row === pivotRow) continue;
      const multiple = row[k];
      row[k] = 0;
      for (let j = 0; j < row.length; j++) row[j] -= multiple * pivotRow[j];
    }
  }
  return matrix;
}

export function mean(values: Numbers): number {
  return sum(values) / values.length;
}

/** With n − 1 in the denominator. */
export function standardDeviation(values: Numbers): number {
  const centre = mean(values);
  let squares = 0;
  for (let i = 0; i < values.length; i++) squares += (values[i] - centre) ** 2;
  return Math.sqrt(squares / (values.length - 1));
}

/** The sum of the values in each of `count` groups. A value whose group is −1 is in none. */
export function sumsBy(values: Float64Array, group: Int32Array, count: number): Float64Array {
  const sums = new Float64Array(count + 1);
  for (let i = 0; i < group.length; i++) sums[group[i] + 1] += values[i];
  return sums.subarray(1);
}

/** How often each whole number under `count` occurs. */
export function countsBy(group: Int32Array, count: number): Int32Array {
  const counts = new Int32Array(count);
  for (let i = 0; i < group.length; i++) counts[group[i]]++;
  return counts;
}

/** By linear interpolation between order statistics (R's type 7). */
export function quantile(values: Numbers, share: number): number {
  const sorted = new Float64Array(values).sort();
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
  const all: number[] = [];
  for (let index = 0; index + 1 <= count; index++) all.push(index);
  return all;
}

export function logit(share: number): number {
  return Math.log(share / (1 - share));
}

export function logistic(x: number): number {
  return 1 / (1 + Math.exp(-x));
}
