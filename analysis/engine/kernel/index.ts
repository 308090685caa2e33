// AssemblyScript. What the kernel exports; `../kernel.ts` describes it to TypeScript.
import { backDense, cholesky, forwardDense } from "./cholesky";
import { backBlocks, eliminate, forwardBlocks } from "./eliminate";
import { bytes } from "./memory";
import { denseStart } from "./state";

export { assemble } from "./assemble";
export { betaLoss } from "./beta";
export { cellGradients, differentiate, predict, squaredLoss } from "./evaluate";
export { inverseDiagonal } from "./inverse";
// biome-ignore format: one name a line would fill pages
export {blockCells, blockCount, blockPanel, blockSize, blockWindows, 
  cellCount, 
  cellStart, centres, constants, dense, 
  denseLength, denseSize, denseStart, diagonal, entryCoefficient, entryColumn, entryLocal, entrySlot, 
  envelope, fitted, groupedSize,logistic, lossCross,lossCurvature, lossSlope, lower, panels, parameterCoefficient,parameterCount, parameterStart, parameterTarget, 
  precisionCurvature, pulls, reciprocals,ridges, rowStart, scores, slotStride, upper, usedSlots, values, weights, windowColumn,
} from "./state";
export { addScaled, dot, moveWithin, projectedGradient } from "./vectors";

export function factor(floor: f64): bool {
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
