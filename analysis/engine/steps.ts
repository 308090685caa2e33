import { type Factorisation, solveInPlace } from "./hessian.ts";
import { HISTORY, type Workspace } from "./workspace.ts";

/** How many bounds one step may run into before the rest are simply cut. */
const MAX_CONTACTS = 12;

/** A past step, the change in the gradient along it, and their inner product. */
interface Secant {
  step: Float64Array;
  change: Float64Array;
  curvature: number;
}

/**
 * Newton steps from one factorisation. A factorisation costs as much as six steps, so it is kept while the point
 * moves, and corrected by the steps taken since: limited-memory BFGS (Nocedal 1980) with the factor as its first guess.
 */
export class Stepper {
  private readonly workspace: Workspace;
  private readonly spare: Float64Array[];
  private readonly column: Float64Array;
  private readonly secants: Secant[] = [];
  private readonly shares = new Float64Array(HISTORY);
  factorisation: Factorisation | null = null;

  /** `vectors` are the workspace's, and the stepper's to use. */
  constructor(workspace: Workspace, vectors: Float64Array[]) {
    this.workspace = workspace;
    [this.column, ...this.spare] = vectors;
  }

  reset(factorisation: Factorisation | null): void {
    this.factorisation = factorisation;
    for (const { step, change } of this.secants.splice(0)) this.spare.push(step, change);
  }

  /** Learns the curvature between two evaluated points. */
  remember(from: Float64Array, fromGradient: Float64Array, to: Float64Array, toGradient: Float64Array): void {
    const { kernel } = this.workspace;
    const [step, change] = this.spare.splice(-2);
    kernel.addScaled(step.byteOffset, to.byteOffset, -1, from.byteOffset, to.length);
    kernel.addScaled(change.byteOffset, toGradient.byteOffset, -1, fromGradient.byteOffset, to.length);
    const curvature = kernel.dot(step.byteOffset, change.byteOffset, to.length);
    const unused = curvature > 0 ? this.keep({ step, change, curvature }) : { step, change };
    if (unused) this.spare.push(unused.step, unused.change);
  }

  private keep(secant: Secant): Secant | undefined {
    return this.secants.push(secant) > HISTORY ? this.secants.shift() : undefined;
  }

  /** Multiplies by the corrected inverse Hessian, in place. */
  private invert(vector: Float64Array): void {
    const { secants, shares } = this;
    const { kernel } = this.workspace;
    const [at, length] = [vector.byteOffset, vector.length];
    for (let i = secants.length - 1; i >= 0; i--) {
      shares[i] = kernel.dot(secants[i].step.byteOffset, at, length) / secants[i].curvature;
      kernel.addScaled(at, at, -shares[i], secants[i].change.byteOffset, length);
    }
    solveInPlace(this.workspace, this.factorisation as Factorisation, vector);
    for (let i = 0; i < secants.length; i++) {
      const excess = kernel.dot(secants[i].change.byteOffset, at, length) / secants[i].curvature;
      kernel.addScaled(at, at, shares[i] - excess, secants[i].step.byteOffset, length);
    }
  }

  /** Writes the step from x and the point that it leads to, and returns the fall that the damped model predicts. */
  propose(x: Float64Array, gradient: Float64Array, step: Float64Array, trial: Float64Array): number {
    const { kernel } = this.workspace;
    kernel.addScaled(step.byteOffset, gradient.byteOffset, -2, gradient.byteOffset, x.length);
    this.invert(step);
    const fall = -kernel.dot(gradient.byteOffset, step.byteOffset, x.length) / 2;
    if (!kernel.moveWithin(trial.byteOffset, x.byteOffset, step.byteOffset)) return fall;
    return fall - this.followBounds(x, step, trial);
  }

  /**
   * Cutting a step at a bound can undo it, since the parameters are strongly coupled. Instead, walk to the first bound
   * in the way, hold that parameter there, solve for the others again, and so on. Returns the fall that this gives up.
   */
  private followBounds(x: Float64Array, step: Float64Array, trial: Float64Array): number {
    const { kernel, lower, upper } = this.workspace;
    const { column } = this;
    const reached = new Float64Array(x.length);
    const contacts: { position: number; bound: number; response: Float64Array }[] = [];
    let lost = 0;
    while (contacts.length < MAX_CONTACTS) {
      let [position, share] = [-1, 1];
      for (let p = 0; p < x.length; p++) {
        const allowed = Math.min(Math.max(x[p] + step[p], lower[p]), upper[p]);
        if (allowed === x[p] + step[p] || contacts.some((contact) => contact.position === p)) continue;
        const free = (allowed - x[p] - reached[p]) / (step[p] - reached[p]);
        if (free < share) [position, share] = [p, free];
      }
      if (position < 0) break;
      for (let p = 0; p < x.length; p++) reached[p] += share * (step[p] - reached[p]);

      column.fill(0)[position] = 1;
      this.invert(column);
      for (const { position: earlier, response } of contacts) {
        const amount = column[earlier] / response[earlier];
        for (let p = 0; p < x.length; p++) column[p] -= amount * response[p];
      }
      if (!(column[position] > 0)) break;
      const bound = x[position] + step[position] < lower[position] ? lower[position] : upper[position];
      const push = (bound - x[position] - step[position]) / column[position];
      kernel.addScaled(step.byteOffset, step.byteOffset, push, column.byteOffset, x.length);
      lost += (push * push * column[position]) / 2;
      contacts.push({ position, bound, response: column.slice() });
    }
    kernel.moveWithin(trial.byteOffset, x.byteOffset, step.byteOffset);
    for (const { position, bound } of contacts) trial[position] = bound;
    return lost;
  }
}
