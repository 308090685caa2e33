import { type Factorisation, solveInPlace } from "./hessian.ts";
import { evaluate, type Point } from "./objective.ts";
import type { Workspace } from "./workspace.ts";

/** The step of the finite difference that gives a column of the Hessian. */
const NUDGE = 1e-6;

/**
 * Extends a factorisation made at `point` to one more parameter, which it held, for one evaluation and one solve. Returns
 * null if the Hessian is then not positive definite. The result lives in `direction`, one of the workspace's vectors.
 */
export function border(
  workspace: Workspace,
  factorisation: Factorisation,
  position: number,
  { x, gradient }: Point,
  [direction, column]: Float64Array[],
): Factorisation | null {
  const { kernel } = workspace;
  direction.set(x);
  direction[position] += NUDGE;
  evaluate(workspace, direction, column);
  kernel.addScaled(column.byteOffset, column.byteOffset, -1, gradient.byteOffset, x.length);
  // The direction in which the parameter moves while the others stay at their best.
  kernel.addScaled(direction.byteOffset, direction.fill(0).byteOffset, -1 / NUDGE, column.byteOffset, x.length);
  solveInPlace(workspace, factorisation, direction);
  direction[position] = 1;
  const curvature = kernel.dot(direction.byteOffset, column.byteOffset, x.length) / NUDGE;
  const held = factorisation.held.filter((other) => other !== position);
  const { isRough, corrections } = factorisation;
  return curvature > 0 ? { isRough, held, corrections, border: { direction, curvature } } : null;
}
