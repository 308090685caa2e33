// AssemblyScript. What the kernel exports; `../kernel.ts` describes it to TypeScript.
import { cholesky, solveDense } from "./cholesky";
import { backBlocks, eliminate, forwardBlocks } from "./eliminate";
import { bytes } from "./memory";
import { denseStart } from "./state";

export { assemble } from "./assemble";
export { betaLoss } from "./beta";
export { cellGradients, differentiate, predict, squaredLoss } from "./evaluate";
export { inverseDiagonal } from "./inverse";
export * from "./state";
export { addScaled, dot, moveWithin, projectedGradient } from "./vectors";

export function factor(floor: f64): bool {
  return eliminate(floor) && cholesky(floor);
}

export function solve(x: usize): void {
  forwardBlocks(x);
  solveDense(x + bytes(denseStart));
  backBlocks(x);
}

export function heapBase(): usize {
  return __heap_base;
}
