import { type Factorisation, factorHessian } from "./hessian.ts";
import { evaluate } from "./objective.ts";
import { Stepper } from "./steps.ts";
import type { Workspace } from "./workspace.ts";

export type Status = "converged" | "out-of-iterations" | "failed";

export interface Outcome {
  status: Status;
  /** The largest component of the projected gradient of half the objective. */
  gradient: number;
  /** Steps tried, each one evaluation of the objective. */
  iterations: number;
  factorisations: number;
  objective: number;
}

export interface Limits {
  tolerance: number;
  maxIterations: number;
  /** The first step's damping. */
  damping: number;
}

export const TUNE = {
  near: 0.05,
  slow: 0.5,
  good: 0.5,
  age: 3,
  warm: 1e-3,
  min: 1e-7,
  guided: 6,
  trace: 0,
  trust: 1e-2,
};

/** Falls this small, relative to the objective, are lost in its rounding. */
const ROUNDING = 1e-13;
const MAX_DAMPING = 1e12;

/** The parameters that cannot move, or that the gradient presses against a bound. */
export function heldAt({ lower, upper }: Workspace, x: Float64Array, gradient: Float64Array): number[] {
  const held: number[] = [];
  for (let p = 0; p < x.length; p++) {
    if ((x[p] <= lower[p] && gradient[p] >= 0) || (x[p] >= upper[p] && gradient[p] <= 0)) held.push(p);
  }
  return held;
}

/** The strongest pull away from a bound on a parameter that the factorisation holds there. */
function pullOnHeld(
  { lower, upper }: Workspace,
  { held }: Factorisation,
  x: Float64Array,
  gradient: Float64Array,
): number {
  let pull = 0;
  for (const p of held)
    if (gradient[p] < 0 ? x[p] < upper[p] : x[p] > lower[p]) pull = Math.max(pull, Math.abs(gradient[p]));
  return pull;
}

export function minimise(
  workspace: Workspace,
  start: Float64Array,
  limits: Limits,
  guide: Factorisation | null,
): Outcome & { x: Float64Array } {
  const { kernel } = workspace;
  let [x, gradient, trial, trialGradient] = workspace.vectors;
  const step = workspace.vectors[4].fill(0);
  const stepper = new Stepper(workspace, workspace.vectors.slice(5));
  stepper.reset(guide);
  x.set(start);
  kernel.moveWithin(x.byteOffset, x.byteOffset, step.byteOffset);

  let half = evaluate(workspace, x, gradient);
  let evaluatedAtX = true;
  let [iterations, factorisations] = [0, 0];
  let damping = limits.damping;
  let [age, firstFall, growth] = [guide ? 1 : 0, 0, 2];
  let guided = guide !== null;
  let steepest = kernel.projectedGradient(x.byteOffset, gradient.byteOffset);
  const finish = (status: Status): Outcome & { x: Float64Array } => {
    if (!evaluatedAtX) evaluate(workspace, x, gradient);
    return { status, gradient: steepest, iterations, factorisations, objective: 2 * half, x: x.slice() };
  };

  for (;;) {
    if (!Number.isFinite(half) || damping > MAX_DAMPING) return finish("failed");
    if (steepest <= limits.tolerance) return finish("converged");
    if (iterations >= limits.maxIterations) return finish("out-of-iterations");

    if (stepper.factorisation && pullOnHeld(workspace, stepper.factorisation, x, gradient) > steepest / 2)
      stepper.reset(null);
    let kind = "";
    if (!stepper.factorisation) {
      if (!evaluatedAtX) evaluate(workspace, x, gradient);
      evaluatedAtX = true;
      const held = heldAt(workspace, x, gradient);
      if (steepest < TUNE.near) {
        stepper.reset(factorHessian(workspace, { exact: true, damping, held }));
        factorisations++;
        kind = "exact";
      }
      if (!stepper.factorisation) {
        stepper.reset(factorHessian(workspace, { exact: false, damping, held }));
        factorisations++;
        kind += "gn";
      }
      [age, guided] = [0, false];
      if (!stepper.factorisation) {
        damping = 10 * Math.max(damping, TUNE.min);
        continue;
      }
    }

    let predicted = stepper.propose(x, gradient, step, trial);
    if (age === 0) predicted += (damping * kernel.dot(step.byteOffset, step.byteOffset, x.length)) / 2;
    const trialHalf = evaluate(workspace, trial, trialGradient);
    const trialSteepest = kernel.projectedGradient(trial.byteOffset, trialGradient.byteOffset);
    iterations++;
    const unresolved = Math.abs(predicted) < ROUNDING * Math.abs(half) && trialHalf - half < ROUNDING * Math.abs(half);
    const gain = unresolved ? 1 : predicted > 0 && Number.isFinite(trialHalf) ? (half - trialHalf) / predicted : -1;
    if (TUNE.trace)
      console.log(
        iterations,
        kind,
        "age",
        age,
        "damp",
        damping.toExponential(1),
        "pred",
        predicted.toExponential(1),
        "gain",
        gain.toFixed(2),
        "g",
        trialSteepest.toExponential(1),
        2 * trialHalf,
      );

    if (age === 0) {
      if (gain <= 0) {
        damping = growth * Math.max(damping, TUNE.warm);
        growth *= 2;
      } else {
        growth = 2;
        if (gain < 0.25) damping = 2 * Math.max(damping, TUNE.min);
        else if (gain > 0.75) damping /= 5;
      }
    }
    if (firstFall === 0 || age === 0) firstFall = predicted;
    const slow = age >= TUNE.age && predicted > firstFall * TUNE.slow ** age;
    const distrusted =
      gain < TUNE.good ||
      (!guided && (stepper.factorisation?.damping ?? 0) > TUNE.trust) ||
      (guided && age >= TUNE.guided);
    if (gain > 0) {
      stepper.remember(x, gradient, trial, trialGradient);
      [x, gradient, trial, trialGradient] = [trial, trialGradient, x, gradient];
      [half, steepest] = [trialHalf, trialSteepest];
    }
    evaluatedAtX = gain > 0;
    age++;
    if (slow || distrusted) stepper.reset(null);
  }
}
