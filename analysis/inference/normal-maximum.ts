import { type Draws, hashText, type Simulated, simulatedP } from "eci-report/study";
import { EigenvalueDecomposition, Matrix } from "ml-matrix";

/** The symmetric root of a correlation matrix. Unlike Cholesky's factor it exists where the matrix is singular. */
function correlationRoot(covariance: number[][]): Float64Array {
  const sds = covariance.map((row, i) => Math.sqrt(row[i]));
  const correlation = covariance.map((row, i) => row.map((value, j) => value / (sds[i] * sds[j])));
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(correlation, { assumeSymmetric: true });
  const roots = Matrix.diag(realEigenvalues.map((value) => Math.sqrt(Math.max(value, 0))));
  return Float64Array.from(eigenvectorMatrix.mmul(roots).mmul(eigenvectorMatrix.transpose()).to1DArray());
}

/** The chance that the largest |z| among named normal estimates with this covariance reaches `z`. */
export function normalMaximumP(
  { names, covariance }: { names: readonly string[]; covariance: number[][] },
  z: number,
  random: Draws,
  count: number,
): Simulated {
  const [root, keys, size] = [correlationRoot(covariance), names.map(hashText), names.length];
  const normals = new Float64Array(size);
  let hits = 0;
  for (let draw = 0; draw < count; draw++) {
    for (let i = 0; i < size; i++) normals[i] = random.normal(keys[i], draw);
    let largest = 0;
    for (let i = 0; i < size; i++) {
      let sum = 0;
      for (let j = 0; j < size; j++) sum += root[i * size + j] * normals[j];
      largest = Math.max(largest, Math.abs(sum));
    }
    if (largest >= Math.abs(z)) hits++;
  }
  return simulatedP(hits, count);
}
