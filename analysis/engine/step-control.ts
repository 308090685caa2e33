import type { Point } from "./objective.ts";

// The constants here decide only how fast a fit gets there. They were set by counting steps and factorisations over
// bootstraps, folds and cold starts on Epoch's data.

/** Where a fit begins: with no earlier fit, at one, at one whose Hessian it has too, or all but at its own optimum. */
export type Start = "cold" | "warm" | "guided" | "close";

/** Long first steps from a cold start end in worse local optima. A guided fit first factors at a small gradient. */
const FIRST_DAMPING: Record<Start, number> = { cold: 0.2, warm: 0.003, guided: 0.01, close: 1e-5 };
/** Under this gradient the exact Hessian is tried first. Further out, Gauss-Newton's is the safer. */
const NEAR = 0.05;

export function isNear(start: Start, { steepest }: Point): boolean {
  return start === "close" || steepest < NEAR;
}

/**
 * What is added to the Hessian's diagonal: a multiple of the gradient, so that it fades as the fit converges, with the
 * multiple set by the gain ratio.
 */
export class Damping {
  private multiple: number;
  private refusals = 0;

  constructor(start: Start) {
    this.multiple = FIRST_DAMPING[start];
  }

  at({ steepest }: Point): number {
    // A stiff penalty can make the gradient huge at a point that is close to the optimum.
    return this.multiple * Math.min(steepest, 10);
  }

  adjust(gain: number): void {
    if (gain <= 0) {
      this.multiple *= 6 << this.refusals++;
      return;
    }
    this.refusals = 0;
    if (gain < 0.25) this.multiple *= 2;
    else if (gain > 0.75) this.multiple = Math.max(this.multiple / 2, 1e-5);
  }

  isExhausted(): boolean {
    return this.multiple > 1e20;
  }
}

const POOR_GAIN = 0.05;
/** The rate of progress is measured over this many steps. */
const WINDOW = 4;
/** A new factorisation, with the steps after it, costs about this many steps. */
const RENEWAL_COST = 10;
/** A parent's Hessian steers this many steps, and more only once the gradient is small. */
const GUIDED = { steps: 6, gradient: 1e-3 };

/** Watches the steps taken from one factorisation. */
export class Progress {
  private readonly tolerance: number;
  private readonly guided: boolean;
  private readonly falls: number[] = [];

  constructor(tolerance: number, guided: boolean) {
    this.tolerance = tolerance;
    this.guided = guided;
  }

  /** Records a step, and says whether the factorisation should serve for another. */
  isWorthKeeping(gain: number, predictedFall: number, steepest: number): boolean {
    const steps = this.falls.push(predictedFall);
    if (gain < POOR_GAIN) return false;
    if (this.guided && steps >= GUIDED.steps && steepest > GUIDED.gradient) return false;
    if (steps <= WINDOW) return true;
    // The fall goes as the square of the gradient.
    const rate = Math.log(this.falls[steps - 1 - WINDOW] / predictedFall) / (2 * WINDOW);
    return rate * RENEWAL_COST > Math.log(steepest / this.tolerance);
  }
}
