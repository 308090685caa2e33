import { border } from "./border.ts";
import { type Factorisation, factorHessian, restore, solveInPlace } from "./hessian.ts";
import { heldAt, type Point } from "./objective.ts";
import type { ParentHessian } from "./parent-hessian.ts";
import { ReciprocalSlopes } from "./reciprocal-slopes.ts";
import { slopeGaugeOf } from "./slope-gauge.ts";
import type { Start } from "./step-control.ts";
import { HISTORY, mostContacts, type Workspace } from "./workspace.ts";

/** Under this gradient the slopes have all but stopped moving. */
const SETTLED = 1e-3;

/** A past step, the change in the gradient along it, and their inner product. */
interface Secant {
  step: Float64Array;
  change: Float64Array;
  curvature: number;
}

/**
 * Newton steps from one factorisation. A factorisation costs as much as several steps, so it is kept while the point
 * moves, and corrected by the steps taken since: limited-memory BFGS (Nocedal 1980) with the factor as its first guess.
 */
export class Stepper {
  private readonly workspace: Workspace;
  private readonly coordinates: ReciprocalSlopes;
  private readonly restoreGauge: ReturnType<typeof slopeGaugeOf>;
  private readonly spare: Float64Array[];
  /** The last proposal's starting point, gradient and step, in these coordinates. */
  private readonly y: Float64Array;
  private readonly slope: Float64Array;
  private readonly step: Float64Array;
  /** While following bounds: the part of the step walked so far. */
  private readonly reached: Float64Array;
  private readonly secants: Secant[] = [];
  private readonly shares = new Float64Array(HISTORY);
  /** Where the factorisation was made, and what the slopes' moves since then add to a solve. */
  private readonly origin: Float64Array;
  private readonly gained: Float64Array;
  /** Room for the direction of a parameter that is added to a parent's factorisation. */
  private readonly added: Float64Array;
  private readonly followsSlopes: boolean;
  private readonly isRough: boolean;
  private stretch = 1;
  private factorisation: Factorisation | null = null;

  /** `vectors` are the workspace's, and the stepper's to use. From a cold start the fitted scores move too far to follow the slopes. */
  constructor(workspace: Workspace, vectors: Float64Array[], start: Start) {
    this.workspace = workspace;
    this.origin = vectors[0];
    this.coordinates = new ReciprocalSlopes(workspace, vectors.splice(0, 3), start === "close");
    this.restoreGauge = start === "close" ? slopeGaugeOf(workspace.layout) : null;
    this.followsSlopes = start !== "cold" && workspace.layout.benchmarkSlots.length > 0;
    // Rounding can lead a cold fit to another local optimum, and would slow a close one's last steps.
    this.isRough = start === "warm" || start === "guided";
    [this.y, this.slope, this.step, this.reached, this.gained, this.added] = vectors.splice(0, 6);
    this.spare = vectors;
    this.gained.fill(0);
  }

  /**
   * Starts from a parent's factorisation, and returns whether it can serve. If the parent lacked the last term, and the fit
   * starts at the parent, that parameter is added to it, which evaluates another point.
   */
  follow({ factor, factorisation, origin }: ParentHessian, point: Point, isClose: boolean): boolean {
    const { layout, lower, upper } = this.workspace;
    const [last] = layout.positions[layout.design.terms[layout.design.terms.length - 1].name];
    const isAdded =
      isClose && factorisation.held.includes(last) && lower[last] < point.x[last] && point.x[last] < upper[last];
    restore(this.workspace, factorisation, factor);
    this.adopt(
      isAdded ? border(this.workspace, factorisation, last, point, [this.added, this.y]) : factorisation,
      origin,
    );
    return this.factorisation !== null;
  }

  /** Starts afresh from the factorisation in the workspace, which was made at `origin`. */
  private adopt(factorisation: Factorisation | null, origin: Float64Array): void {
    this.factorisation = factorisation;
    this.coordinates.centreOn(origin);
    for (const { step, change } of this.secants.splice(0)) this.spare.push(step, change);
  }

  /** Factors the Hessian at a point. Returns whether it is positive definite. */
  factor(point: Point, exact: boolean, damping: number): boolean {
    const held = heldAt(this.workspace, point);
    this.adopt(factorHessian(this.workspace, point.x, { exact, damping, held, rough: this.isRough }), point.x);
    return this.factorisation !== null;
  }

  /** Whether the gradient now pulls hardest on a parameter that the factorisation holds at a bound. */
  holdsBack({ x, gradient, steepest }: Point): boolean {
    const { lower, upper } = this.workspace;
    for (const p of this.factorisation?.held ?? []) {
      if (Math.abs(gradient[p]) > steepest / 2 && (gradient[p] < 0 ? x[p] < upper[p] : x[p] > lower[p])) return true;
    }
    return false;
  }

  /** Writes the point that a step from `from` leads to. Returns the fall that the damped model predicts. */
  propose(from: Point, trial: Float64Array): number {
    const { kernel } = this.workspace;
    const { y, slope, step } = this;
    this.stretch = this.coordinates.enter(from.x, y);
    this.coordinates.turnGradient(from.x, from.gradient, slope);
    if (this.followsSlopes && (this.secants.length === 0 || from.steepest > SETTLED)) {
      kernel.followSlopes(from.x.byteOffset, this.origin.byteOffset, this.stretch ** 2);
    }
    kernel.addScaled(step.byteOffset, slope.byteOffset, -2, slope.byteOffset, y.length);
    this.invert(step);
    let fall = -kernel.dot(slope.byteOffset, step.byteOffset, y.length) / 2;
    if (this.moveWithin(trial)) fall -= this.followBounds(trial);
    this.coordinates.leave(trial);
    this.restoreGauge?.(trial, from.x, step);
    return fall;
  }

  /** The squared length of the last proposal. */
  squaredStep(): number {
    return this.workspace.kernel.dot(this.step.byteOffset, this.step.byteOffset, this.step.length);
  }

  /** Learns the curvature along the last proposal, from what was found at its end. */
  learn({ x, gradient }: Point): void {
    const { kernel } = this.workspace;
    const step = this.spare.pop() as Float64Array;
    const change = this.spare.pop() as Float64Array;
    this.coordinates.turnGradient(x, gradient, change);
    step.set(this.step);
    kernel.addScaled(change.byteOffset, change.byteOffset, -1, this.slope.byteOffset, x.length);
    const curvature = kernel.dot(step.byteOffset, change.byteOffset, x.length);
    const unused = curvature > 0 ? this.keep({ step, change, curvature }) : { step, change };
    if (unused) this.spare.push(unused.step, unused.change);
  }

  private keep(secant: Secant): Secant | undefined {
    return this.secants.push(secant) > HISTORY ? this.secants.shift() : undefined;
  }

  private moveWithin(trial: Float64Array): boolean {
    const { y, step, workspace } = this;
    const { lower, upper } = this.coordinates;
    const at = trial.byteOffset;
    return workspace.kernel.moveWithin(at, y.byteOffset, step.byteOffset, lower.byteOffset, upper.byteOffset) === 1;
  }

  /** Multiplies by the corrected inverse Hessian, in place. */
  private invert(vector: Float64Array): void {
    const { secants, shares } = this;
    const { kernel } = this.workspace;
    const { byteOffset: at, length } = vector;
    for (let i = secants.length - 1; i >= 0; i--) {
      shares[i] = kernel.dot(secants[i].step.byteOffset, at, length) / secants[i].curvature;
      kernel.addScaled(at, at, -shares[i], secants[i].change.byteOffset, length);
    }
    if (this.followsSlopes) kernel.multiplyGains(this.gained.byteOffset, at);
    solveInPlace(this.workspace, this.factorisation as Factorisation, vector);
    // Along the valley the Hessian keeps its shape, and shrinks by the square of the stretch.
    kernel.addScaled(at, this.gained.byteOffset, this.stretch ** 2, at, length);
    for (let i = 0; i < secants.length; i++) {
      const excess = kernel.dot(secants[i].change.byteOffset, at, length) / secants[i].curvature;
      kernel.addScaled(at, at, shares[i] - excess, secants[i].step.byteOffset, length);
    }
  }

  /**
   * Cutting a step at a bound can undo it, since the parameters are strongly coupled. Instead, walk to the first bound
   * in the way, hold that parameter there, solve for the others again, and so on. Returns the fall that this gives up.
   */
  private followBounds(trial: Float64Array): number {
    const { kernel, layout, scratch } = this.workspace;
    const { y, step, reached } = this;
    const { lower, upper } = this.coordinates;
    const add = (out: Float64Array, factor: number, vector: Float64Array): void =>
      kernel.addScaled(out.byteOffset, out.byteOffset, factor, vector.byteOffset, y.length);
    const contacts: number[] = [];
    const bounds: number[] = [];
    /** How the step responds to a push on each contact. */
    const responses: Float64Array[] = [];
    let lost = 0;
    reached.fill(0);
    while (contacts.length < mostContacts(layout)) {
      const { position, bound, share } = firstContact(y, reached, step, lower, upper, contacts);
      if (position < 0) break;
      add(reached, -share, reached);
      add(reached, share, step);

      const response = scratch.subarray(contacts.length * y.length, (contacts.length + 1) * y.length);
      response.fill(0)[position] = 1;
      this.invert(response);
      for (const [i, earlier] of contacts.entries()) {
        add(response, -response[earlier] / responses[i][earlier], responses[i]);
      }
      if (!(response[position] > 0)) break;
      const push = (bound - y[position] - step[position]) / response[position];
      add(step, push, response);
      lost += (push * push * response[position]) / 2;
      responses.push(response);
      contacts.push(position);
      bounds.push(bound);
    }
    this.moveWithin(trial);
    for (const [i, position] of contacts.entries()) trial[position] = bounds[i];
    kernel.addScaled(step.byteOffset, trial.byteOffset, -1, y.byteOffset, y.length);
    return lost;
  }
}

/** The first bound met on the way from y + reached to y + step, and the share of the way that leads to it. */
function firstContact(
  y: Float64Array,
  reached: Float64Array,
  step: Float64Array,
  lower: Float64Array,
  upper: Float64Array,
  known: number[],
): { position: number; bound: number; share: number } {
  const first = { position: -1, bound: 0, share: 1 };
  for (let p = 0; p < y.length; p++) {
    const end = y[p] + step[p];
    if (!(end < lower[p] || end > upper[p]) || known.includes(p)) continue;
    const bound = end < lower[p] ? lower[p] : upper[p];
    const share = (bound - y[p] - reached[p]) / (step[p] - reached[p]);
    if (!(share < first.share)) continue;
    first.position = p;
    first.bound = bound;
    first.share = share;
  }
  return first;
}
