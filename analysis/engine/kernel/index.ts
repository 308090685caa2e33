// AssemblyScript. What the kernel exports; `../kernel.ts` describes it to TypeScript.
import { keepBenchmarks } from "./benchmarks";
import { backBlocks, forwardBlocks } from "./blocks";
import { cholesky } from "./cholesky";
import { eliminate } from "./eliminate";
import { bytes } from "./memory";
import { assemblePenalties } from "./penalties";
import { FACTORED, INDEFINITE, roughCholesky, roughSolve } from "./rough";
import { denseStart } from "./state";
import { backDense, forwardDense } from "./substitute";

export { assemble } from "./assemble";
export { followSlopes, multiplyGains } from "./benchmarks";
export { cellGradients, evaluate, slotDerivatives } from "./evaluate";
export { inverseDiagonal } from "./inverse";
export { placeColumn, toCells, toPlaces } from "./places";
export { findPanels, packRows } from "./sparsity";
// `workspace.ts` sets every one of these by name.
export * from "./state";
export { largestDiagonal } from "./tiles";
export { addScaled, dot, moveWithin, projectedGradient } from "./vectors";

/** Returns how many bytes each number of the dense factor has: 4 only if it may be rough, and 0 if there is no factor. */
export function factor(floor: f64, mayBeRough: bool): i32 {
  assemblePenalties();
  keepBenchmarks();
  if (!eliminate(floor)) return 0;
  if (mayBeRough) {
    const outcome = roughCholesky();
    if (outcome === FACTORED) return 4;
    if (outcome === INDEFINITE) return 0;
  }
  return cholesky(floor) ? 8 : 0;
}

/** Half a solve: the inner product of two vectors after it is their product through the inverse Hessian. */
export function forward(x: usize): void {
  forwardBlocks(x);
  forwardDense(x + bytes(denseStart), 0);
}

export function solve(x: usize, isRough: bool): void {
  if (isRough) {
    forwardBlocks(x);
    roughSolve(x + bytes(denseStart));
  } else {
    forward(x);
    backDense(x + bytes(denseStart), 0);
  }
  backBlocks(x);
}

/** For a vector that is zero before position `first`, gives the entries from there on. The factor must not be rough. */
export function solveFrom(x: usize, first: i32): void {
  if (first < denseStart) {
    solve(x, false);
    return;
  }
  forwardDense(x + bytes(denseStart), (first - denseStart) & ~3);
  backDense(x + bytes(denseStart), (first - denseStart) & ~3);
}

export function heapBase(): usize {
  return __heap_base;
}
