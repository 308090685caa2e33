import type { Workspace } from "./workspace.ts";

/**
 * The coordinates in which steps are taken. Stretching all abilities while shrinking all slopes barely changes the
 * fit, so the objective has a long valley, and a curved one. In the reciprocal of the slope the valley is straight,
 * which saves a third of the work. Each reciprocal is shifted and scaled to agree with its slope, to first order, at
 * their origin: a Hessian taken there then serves in these coordinates too, the better the smaller the gradient.
 */
export class ReciprocalSlopes {
  private readonly workspace: Workspace;
  private readonly slopes: number[];
  private readonly origin: Float64Array;
  /** The bounds, in these coordinates. */
  readonly lower: Float64Array;
  readonly upper: Float64Array;

  constructor(workspace: Workspace, lower: Float64Array, upper: Float64Array) {
    const { design, positions } = workspace.layout;
    this.workspace = workspace;
    this.slopes = [];
    for (const { name, slot } of design.terms) {
      if (slot !== "slope") continue;
      for (const p of positions[name]) {
        const [low, high] = [workspace.lower[p], workspace.upper[p]];
        if (low > 0 && low < high && high < Infinity) this.slopes.push(p);
      }
    }
    this.origin = new Float64Array(this.slopes.length);
    this.lower = lower;
    this.upper = upper;
    lower.set(workspace.lower);
    upper.set(workspace.upper);
  }

  centreOn(x: Float64Array): void {
    const { slopes, origin, workspace } = this;
    for (let i = 0; i < slopes.length; i++) {
      const p = slopes[i];
      origin[i] = x[p];
      this.lower[p] = x[p] * (2 - x[p] / workspace.lower[p]);
      this.upper[p] = x[p] * (2 - x[p] / workspace.upper[p]);
    }
  }

  /** Writes a point and its gradient in these coordinates. Returns how far the valley has stretched the abilities. */
  enter(x: Float64Array, gradient: Float64Array, y: Float64Array, slope: Float64Array): number {
    const { slopes, origin } = this;
    y.set(x);
    slope.set(gradient);
    let stretch = 0;
    for (let i = 0; i < slopes.length; i++) {
      const p = slopes[i];
      const ratio = origin[i] / x[p];
      y[p] = origin[i] * (2 - ratio);
      slope[p] = gradient[p] / (ratio * ratio);
      stretch += ratio;
    }
    return slopes.length ? stretch / slopes.length : 1;
  }

  /** Turns a point of these coordinates back, in place. One on a bound lands exactly on it. */
  leave(y: Float64Array): void {
    const { slopes, origin, lower, upper, workspace } = this;
    for (let i = 0; i < slopes.length; i++) {
      const p = slopes[i];
      if (y[p] <= lower[p]) y[p] = workspace.lower[p];
      else if (y[p] >= upper[p]) y[p] = workspace.upper[p];
      else y[p] = origin[i] / (2 - y[p] / origin[i]);
    }
  }
}
