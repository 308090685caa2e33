import type { Design } from "./design.ts";
import { evaluate, type Point } from "./objective.ts";
import type { ParentHessian } from "./parent-hessian.ts";
import { Damping, isNear, Progress, type Start } from "./step-control.ts";
import { Stepper } from "./steps.ts";
import type { Workspace } from "./workspace.ts";

export type Status = "converged" | "out-of-iterations" | "failed";

export interface Outcome {
  status: Status;
  /** Every parameter, in the solver's order. */
  x: Float64Array;
  objective: number;
  /** The largest component of the projected gradient of half the objective. */
  gradient: number;
  /** Steps tried, each one evaluation of the objective. */
  iterations: number;
  factorisations: number;
}

export interface MinimiseOptions {
  tolerance: number;
  maxIterations: number;
  start: Start;
  guide: ParentHessian | null;
}

/** Falls this small, relative to the objective, may be lost in its rounding. */
const ROUNDING = 1e-11;
/** A cell's log-likelihood is a small difference between log-gammas of about this size, and is rounded as they are. */
const LOG_GAMMA = 100;

/** The actual fall over the predicted one; negative for a step to refuse. */
function gainRatio({ loss, panel }: Design, from: Point, to: Point, predicted: number): number {
  if (!(predicted > 0 && Number.isFinite(to.half))) return -1;
  const fall = from.half - to.half;
  const size = Math.abs(from.half) + (loss === "beta" ? LOG_GAMMA * panel.size : 0);
  if (Math.max(predicted, Math.abs(fall)) > ROUNDING * size) return fall / predicted;
  // The trapezoid rule on the gradient subtracts no large numbers.
  let rise = 0;
  for (let p = 0; p < to.x.length; p++) rise += (from.gradient[p] + to.gradient[p]) * (to.x[p] - from.x[p]);
  return -rise / 2 / predicted;
}

/**
 * A bounded, damped Newton method that keeps each factorisation for as long as it pays. `first` is the point last
 * evaluated, in the workspace's first two vectors; on return, the point last evaluated is the result.
 */
export function minimise(workspace: Workspace, first: Point, options: MinimiseOptions): Outcome {
  const { tolerance, maxIterations, start, guide } = options;
  const stepper = new Stepper(workspace, workspace.vectors.slice(4), start);
  const damping = new Damping(start);
  let spare = workspace.vectors.slice(2, 4);
  let point = first;
  /** The point last evaluated, where that is known. */
  let trial = guide ? null : first;
  let [iterations, factorisations] = [0, 0];
  /** Null when the next step needs a new factorisation. */
  let progress = guide && stepper.follow(guide, first, start === "close") ? new Progress(tolerance, true) : null;

  const factor = (exact: boolean): boolean => {
    factorisations++;
    return stepper.factor(point, exact, damping.at(point));
  };
  const finish = (status: Status): Outcome => {
    if (trial !== point) evaluate(workspace, point.x, point.gradient);
    const { x, half, steepest } = point;
    return { status, x: x.slice(), objective: 2 * half, gradient: steepest, iterations, factorisations };
  };

  for (;;) {
    if (!Number.isFinite(point.half) || damping.isExhausted()) return finish("failed");
    if (point.steepest <= tolerance) return finish("converged");
    if (iterations >= maxIterations) return finish("out-of-iterations");

    if (progress && stepper.holdsBack(point)) progress = null;
    const fresh = progress === null;
    if (progress === null) {
      if (!(isNear(start, point) && factor(true)) && !factor(false)) {
        damping.adjust(-1);
        continue;
      }
      progress = new Progress(tolerance, false);
    }

    let predicted = stepper.propose(point, spare[0]);
    if (fresh) predicted += (damping.at(point) * stepper.squaredStep()) / 2;
    trial = evaluate(workspace, spare[0], spare[1]);
    iterations++;
    const gain = gainRatio(workspace.layout.design, point, trial, predicted);
    if (fresh) damping.adjust(gain);
    if (progress.isWorthKeeping(gain, predicted, trial.steepest)) stepper.learn(trial);
    else progress = null;
    if (gain > 0) [point, spare] = [trial, [point.x, point.gradient]];
  }
}
