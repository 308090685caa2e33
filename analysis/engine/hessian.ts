import { type SparseVector, sparseDot } from "./penalties.ts";
import type { Workspace } from "./workspace.ts";

/** A diagonal entry so large that its parameter drops out of the system. */
const IMMOVABLE = 1e30;
/** Under `generalised`, pivots below this share of the largest diagonal entry count as zero. */
const RANK_TOLERANCE = 1e-13;

/** The Sherman-Morrison correction that adds one rank-one term to a factored matrix. */
interface Correction {
  vector: SparseVector;
  solved: Float64Array;
  denominator: number;
}

/** What goes with the factorisation in the workspace. */
export interface Factorisation {
  /** Whether its dense part is in single precision. */
  isRough: boolean;
  /** The positions left out of it, in order. */
  held: number[];
  /** The penalties that cross blocks. */
  corrections: Correction[];
  /** What one more parameter adds to the inverse: direction × directionᵀ / curvature. */
  border?: { direction: Float64Array; curvature: number };
}

export interface FactorOptions {
  /** The exact Hessian, or else Gauss-Newton's. */
  exact: boolean;
  damping: number;
  held: number[];
  /** Drops the parameters that the others determine, which gives a generalised inverse, instead of failing. */
  generalised?: boolean;
  /** Allows single precision, where that keeps two digits or so. Such a factorisation serves only for solves. */
  rough?: boolean;
}

/** Factors half the objective's Hessian at one of the workspace's vectors. Returns null if it is not positive definite. */
export function factorHessian(workspace: Workspace, x: Float64Array, options: FactorOptions): Factorisation | null {
  const { kernel, layout, diagonal, ridges } = workspace;
  const { exact, damping, held, generalised, rough = false } = options;
  workspace.factored = null;
  kernel.assemble(x.byteOffset, Number(exact));
  const floor = generalised ? RANK_TOLERANCE * kernel.largestDiagonal() : -1;
  for (let p = 0; p < diagonal.length; p++) diagonal[p] = ridges[p] + damping;
  for (const position of held) diagonal[position] = IMMOVABLE;
  const precision = kernel.factor(floor, Number(rough));
  if (precision === 0) return null;

  const factorisation: Factorisation = { isRough: precision === Float32Array.BYTES_PER_ELEMENT, held, corrections: [] };
  for (const [index, penalty] of layout.penalties.entries()) {
    if (!penalty.crossesBlocks) continue;
    const solved = solveSparse(workspace, factorisation, penalty);
    factorisation.corrections.push({
      vector: penalty,
      solved,
      denominator: 1 / workspace.penaltyWeights[index] + sparseDot(penalty, solved),
    });
  }
  workspace.factored = factorisation;
  return factorisation;
}

/** The part of the workspace that holds a factorisation. */
export function memoryOf({ factor, roughFactor }: Workspace, { isRough }: Factorisation): Float64Array {
  return isRough ? roughFactor : factor;
}

/** Puts back a copy of that part, unless the workspace holds the factorisation still. */
export function restore(workspace: Workspace, factorisation: Factorisation, copy: Float64Array): void {
  if (workspace.factored !== factorisation) memoryOf(workspace, factorisation).set(copy);
  workspace.factored = factorisation;
}

/** Multiplies one of the workspace's vectors by the inverse Hessian, in place. */
export function solveInPlace(
  { kernel }: Workspace,
  { isRough, held, corrections, border }: Factorisation,
  x: Float64Array,
): void {
  const along = border ? kernel.dot(border.direction.byteOffset, x.byteOffset, x.length) / border.curvature : 0;
  kernel.solve(x.byteOffset, Number(isRough));
  for (const { vector, solved, denominator } of corrections) {
    const amount = sparseDot(vector, x) / denominator;
    for (let p = 0; p < x.length; p++) x[p] -= amount * solved[p];
  }
  if (border) kernel.addScaled(x.byteOffset, x.byteOffset, along, border.direction.byteOffset, x.length);
  for (const position of held) x[position] = 0;
}

/** The inverse Hessian times a sparse vector, as an ordinary array. */
export function solveSparse(workspace: Workspace, factorisation: Factorisation, vector: SparseVector): Float64Array {
  const x = workspace.scratch.subarray(0, workspace.layout.parameterCount).fill(0);
  for (const [i, position] of vector.positions.entries()) x[position] += vector.weights[i];
  solveInPlace(workspace, factorisation, x);
  return x.slice();
}

/** The inverse's rows and columns at some positions. The later they stand, the less work they take. */
export function inverseBlock(
  { kernel, scratch, layout }: Workspace,
  { held, corrections }: Factorisation,
  positions: number[],
): number[][] {
  const [x, first] = [scratch.subarray(0, layout.parameterCount), positions.reduce((a, b) => Math.min(a, b), Infinity)];
  return positions.map((row) => {
    x.fill(0)[row] = 1;
    kernel.solveFrom(x.byteOffset, first);
    for (const { solved, denominator } of corrections) {
      for (const column of positions) x[column] -= (solved[row] * solved[column]) / denominator;
    }
    for (const position of held) x[position] = 0;
    return positions.map((column) => x[column]);
  });
}

/** Only the entries from position `first` on mean anything. The later it is, the less work they take. */
export function inverseDiagonal(workspace: Workspace, { held, corrections }: Factorisation, first = 0): Float64Array {
  const { kernel, scratch, layout } = workspace;
  kernel.inverseDiagonal(scratch.byteOffset, scratch.byteOffset + 8 * layout.parameterCount, first);
  const diagonal = scratch.slice(0, layout.parameterCount);
  for (const { solved, denominator } of corrections) {
    for (let p = 0; p < diagonal.length; p++) diagonal[p] -= solved[p] ** 2 / denominator;
  }
  for (const position of held) diagonal[position] = 0;
  return diagonal;
}
