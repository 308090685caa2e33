import type { Workspace } from "./workspace.ts";

/** A flatter slope is treated as if it were this steep, so that it can still reach 0. */
const FLATTEST = 0.1;
/** A slope with no upper bound may grow by this factor from the origin. */
const MOST_GROWTH = 10;

/**
 * The coordinates in which steps are taken. Stretching all abilities while shrinking all slopes barely changes the
 * fit, so the objective has a long valley, and a curved one. In the reciprocal of the slope the valley is straight,
 * which saves a third of the work. Where the difficulties are offsets, shifting all abilities is a second such valley,
 * which is straight in the offset over the slope. Each coordinate is shifted and scaled to agree with its parameter, to first
 * order, at their origin: a Hessian taken there then serves in these coordinates too, the better the smaller the gradient.
 */
export class ReciprocalSlopes {
  private readonly workspace: Workspace;
  private readonly slopes: number[] = [];
  /** For each slope, its benchmark's offset, if the difficulties are offsets. */
  private readonly offsets: number[] = [];
  /** What the design adds to each slope's parameter. */
  private readonly constant: number;
  private readonly origin: Float64Array;
  /** The bounds, in these coordinates. */
  readonly lower: Float64Array;
  readonly upper: Float64Array;

  /** Slopes that nothing keeps above 0 are left as they are, unless the fit starts `close` to its optimum. */
  constructor(workspace: Workspace, [origin, lower, upper]: Float64Array[], close: boolean) {
    const { design, positions } = workspace.layout;
    const own = design.terms.filter(({ scope }) => scope === "benchmark");
    const slope = own.find(({ slot }) => slot === "slope");
    const offset = own.every(({ slot }) => slot !== "ability") && own.find(({ slot }) => slot === "offset");
    const constant = design.constants?.slope;
    this.workspace = workspace;
    this.constant = typeof constant === "number" ? constant : 0;
    this.origin = origin;
    this.lower = lower;
    this.upper = upper;
    lower.set(workspace.lower);
    upper.set(workspace.upper);
    if (!slope || !(slope.bounds ? slope.bounds[0] > 0 : close)) return;
    for (let j = 0, all = positions[slope.name]; j < all.length; j++) {
      if (lower[all[j]] === upper[all[j]]) continue;
      this.slopes.push(all[j]);
      if (offset && !offset.bounds) this.offsets.push(positions[offset.name][j]);
    }
  }

  private slopeAtOrigin(p: number): number {
    return Math.max(this.constant + this.origin[p], FLATTEST);
  }

  centreOn(x: Float64Array): void {
    const { slopes, workspace } = this;
    this.origin.set(x);
    for (let i = 0; i < slopes.length; i++) {
      const p = slopes[i];
      const size = this.slopeAtOrigin(p);
      const least = 1 + (workspace.lower[p] - x[p]) / size;
      const most = 1 + (workspace.upper[p] - x[p]) / size;
      this.lower[p] = least > 0 ? x[p] + size * (1 - 1 / least) : -Infinity;
      this.upper[p] = x[p] + size * (1 - 1 / (most < Infinity ? most : MOST_GROWTH));
    }
  }

  /** Writes a point's gradient in these coordinates. */
  turnGradient(x: Float64Array, gradient: Float64Array, out: Float64Array): void {
    const { slopes, offsets, origin } = this;
    out.set(gradient);
    for (let i = 0; i < slopes.length; i++) {
      const p = slopes[i];
      const inverse = 1 / this.slopeAtOrigin(p);
      const growth = 1 + (x[p] - origin[p]) * inverse;
      out[p] *= growth * growth;
      if (i >= offsets.length) continue;
      const q = offsets[i];
      out[q] *= growth;
      out[p] += out[q] * (x[q] - origin[q]) * inverse;
    }
  }

  /** Writes a point in these coordinates. Returns how far the valley has stretched the abilities. */
  enter(x: Float64Array, y: Float64Array): number {
    const { slopes, offsets, origin } = this;
    y.set(x);
    let stretch = 0;
    for (let i = 0; i < slopes.length; i++) {
      const p = slopes[i];
      const size = this.slopeAtOrigin(p);
      const shrinkage = size / (size + x[p] - origin[p]);
      y[p] = origin[p] + size * (1 - shrinkage);
      stretch += shrinkage;
      if (i < offsets.length) y[offsets[i]] = origin[offsets[i]] + (x[offsets[i]] - origin[offsets[i]]) * shrinkage;
    }
    return slopes.length ? stretch / slopes.length : 1;
  }

  /** Turns a point of these coordinates back, in place. One on a bound lands exactly on it. */
  leave(y: Float64Array): void {
    const { slopes, offsets, origin, lower, upper, workspace } = this;
    for (let i = 0; i < slopes.length; i++) {
      const p = slopes[i];
      const size = this.slopeAtOrigin(p);
      const growth = size / (size - y[p] + origin[p]);
      if (i < offsets.length) y[offsets[i]] = origin[offsets[i]] + (y[offsets[i]] - origin[offsets[i]]) * growth;
      if (y[p] <= lower[p]) y[p] = workspace.lower[p];
      else if (y[p] >= upper[p] && workspace.upper[p] < Infinity) y[p] = workspace.upper[p];
      else y[p] = origin[p] + (y[p] - origin[p]) * growth;
    }
  }
}
