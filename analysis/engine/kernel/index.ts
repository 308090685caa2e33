// AssemblyScript. What the kernel exports; `../kernel.ts` describes it to TypeScript.
import { keepBenchmarks } from "./benchmarks";
import { cholesky } from "./cholesky";
import { backBlocks, eliminate, forwardBlocks } from "./eliminate";
import { bytes } from "./memory";
import { assemblePenalties } from "./penalties";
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

export function factor(floor: f64): bool {
  assemblePenalties();
  keepBenchmarks();
  return eliminate(floor) && cholesky(floor);
}

/** Half a solve: the inner product of two vectors after it is their product through the inverse Hessian. */
export function forward(x: usize): void {
  forwardBlocks(x);
  forwardDense(x + bytes(denseStart));
}

export function solve(x: usize): void {
  forward(x);
  backDense(x + bytes(denseStart));
  backBlocks(x);
}

export function heapBase(): usize {
  return __heap_base;
}
