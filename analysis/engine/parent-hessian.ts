import { type Factorisation, factorHessian, memoryOf } from "./hessian.ts";
import { heldAt, type Problem, visit } from "./objective.ts";

/** A parent fit's factored Hessian, for the first steps of its replicates. */
export interface ParentHessian {
  origin: Float64Array;
  factorisation: Factorisation;
  factor: Float64Array;
}

type Parent = Problem & { x: Float64Array };

/** About a hundredth of the gradient, in a few steps so that replicates share guides. */
function dampingFor(steepest: number): number {
  let damping = 1 / 4;
  while (damping > steepest / 50 && damping > 1e-9) damping /= 4;
  return damping;
}

/** For fits that start close to their optimum, and to the parent's. */
const EXACT = { exact: true, damping: 1e-7 };

const guides = new WeakMap<Parent, Map<number, ParentHessian | null>>();

/**
 * The guide for a replicate whose gradient at the start is `steepest`: the further from its optimum, the more damped.
 * It is a function of its arguments alone, so no replicate depends on which ran before it. It is Gauss-Newton's
 * Hessian, since the exact one's extra terms are in the parent's residuals, which only a `close` fit shares.
 */
export function parentHessianFor(parent: Parent, steepest: number, close: boolean): ParentHessian | null {
  const { exact, damping } = close ? EXACT : { exact: false, damping: dampingFor(steepest) };
  const known = guides.get(parent) ?? new Map<number, ParentHessian | null>();
  guides.set(parent, known);
  if (!known.has(damping)) {
    const { workspace, point } = visit(parent, parent.x);
    const factorisation = factorHessian(workspace, point.x, {
      exact,
      damping,
      held: heldAt(workspace, point),
      rough: !close,
    });
    workspace.owner = parent;
    known.set(
      damping,
      factorisation && { origin: parent.x, factorisation, factor: memoryOf(workspace, factorisation).slice() },
    );
  }
  return known.get(damping) ?? null;
}
