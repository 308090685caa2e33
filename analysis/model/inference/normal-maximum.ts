import { EigenvalueDecomposition, Matrix } from "ml-matrix";
import { hashText } from "../../core/names.ts";
import type { Draws } from "../../core/random.ts";
import { type Simulated, tailP } from "./simulation.ts";

interface NormalEstimates {
  names: readonly string[];
  covariance: number[][];
}

/** The symmetric root of a correlation matrix. Unlike Cholesky's factor it exists where the matrix is singular. */
function correlationRoot(covariance: number[][]): Float64Array {
  const sds = covariance.map((row, i) => Math.sqrt(row[i]));
  const correlation = covariance.map((row, i) => row.map((value, j) => value / (sds[i] * sds[j])));
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(correlation, { assumeSymmetric: true });
  const roots = Matrix.diag(realEigenvalues.map((value) => Math.sqrt(Math.max(value, 0))));
  return Float64Array.from(eigenvectorMatrix.mmul(roots).mmul(eigenvectorMatrix.transpose()).to1DArray());
}

/** The chance that the largest |z| among them reaches `z`. */
export function normalMaximumP(estimates: NormalEstimates, z: number, random: Draws, count: number): Simulated {
  return tailP(Math.abs(z), normalMaxima(estimates, random, count));
}

/** Draws of the largest |z| among named normal estimates that have this covariance and a true value of zero. */
export function normalMaxima({ names, covariance }: NormalEstimates, random: Draws, count: number): Float64Array {
  const [root, keys, size] = [correlationRoot(covariance), names.map(hashText), names.length];
  const normals = new Float64Array(size);
  const maxima = new Float64Array(count);
  for (let draw = 0; draw < count; draw++) {
    for (let i = 0; i < size; i++) normals[i] = random.normal(keys[i], draw);
    maxima[draw] = largestProduct(root, normals);
  }
  return maxima;
}

/** The largest size among a square matrix's products with a vector. Two rows at a time, so that neither sum waits. */
function largestProduct(matrix: Float64Array, vector: Float64Array): number {
  const size = vector.length;
  let largest = 0;
  for (let top = 0, bottom = matrix.length - size; top <= bottom; top += size, bottom -= size) {
    let upper = 0;
    let lower = 0;
    for (let j = 0; j < size; j++) {
      upper += matrix[top + j] * vector[j];
      lower += matrix[bottom + j] * vector[j];
    }
    largest = Math.max(largest, Math.abs(upper), Math.abs(lower));
  }
  return largest;
}
