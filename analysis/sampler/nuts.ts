import type { Draws } from "../core/random.ts";
import { createKernel, type Kernel, roundUp } from "./kernel.ts";

/** A density to sample. The sampler's mass is 1, so a mass matrix is a change of variables inside the target. */
export interface Target {
  /** For each coordinate, the key of its random draws. */
  keys: ArrayLike<number>;
  /** The log density, up to a constant. It fills in the gradient. */
  evaluate(position: Float32Array, gradient: Float32Array): number;
}

export interface Transition {
  /** The mean over the trajectory of the probability with which Metropolis would accept each state. */
  acceptance: number;
  steps: number;
  divergent: boolean;
}

interface State {
  address: number;
  position: Float32Array;
  momentum: Float32Array;
  gradient: Float32Array;
  logDensity: number;
}

/** A stretch of a trajectory: its summed density relative to the start's, and the time of the state drawn from it. */
interface Stretch {
  weight: number;
  choice: number;
}

/** The longest trajectory has this many states. */
const MOST_STATES = 256;
/** An error in the energy beyond this is a divergence. */
const MOST_ERROR = 1000;

/**
 * The No-U-Turn sampler (Hoffman and Gelman, 2014), which draws from each trajectory in proportion to the density
 * (Betancourt, 2017). Every state of a trajectory keeps its place in a ring, so nothing is copied.
 */
export class Nuts {
  private readonly kernel: Kernel<"ring">;
  private readonly states: State[] = [];
  /** The bytes of one vector. */
  private readonly size: number;
  private readonly target: Target;
  private readonly random: Draws;
  private turn = 0;
  private choices = 0;
  private energy = 0;
  private report: Transition = { acceptance: 0, steps: 0, divergent: false };

  constructor(target: Target, random: Draws) {
    const length = roundUp(target.keys.length, 4);
    this.kernel = createKernel({ ring: 3 * length * MOST_STATES });
    this.size = 4 * length;
    this.target = target;
    this.random = random;
  }

  /** Where the chain stands. The next transition overwrites it. */
  get position(): Float32Array {
    return this.at(0).position;
  }

  get gradient(): Float32Array {
    return this.at(0).gradient;
  }

  /** Puts the chain somewhere, and returns the log density there. Call it again whenever the target changes. */
  moveTo(position: ArrayLike<number>): number {
    const start = this.at(0);
    start.position.set(position);
    start.logDensity = this.target.evaluate(start.position, start.gradient);
    return start.logDensity;
  }

  transition(stepSize: number): Transition {
    const start = this.at(0);
    const { keys } = this.target;
    for (let i = 0; i < keys.length; i++) start.momentum[i] = this.random.normal(keys[i], this.turn);
    this.energy = this.kernel.routines.kick(start.address, this.size, 0) - start.logDensity;
    this.report = { acceptance: 0, steps: 0, divergent: false };
    this.choices = 0;

    let [first, last, weight, choice] = [0, 0, 1, 0];
    for (let length = 1; length < MOST_STATES; length *= 2) {
      const direction = this.uniform() < 0.5 ? -1 : 1;
      const added = this.extend(direction > 0 ? last : first, direction, length, stepSize);
      if (!added) break;
      // Favouring the new half carries the chain farther, and leaves the target unchanged.
      if (this.uniform() * weight < added.weight) choice = added.choice;
      weight += added.weight;
      if (direction > 0) last += length;
      else first -= length;
      if (this.turnsBack(first, last)) break;
    }

    const chosen = this.at(choice);
    start.position.set(chosen.position);
    start.gradient.set(chosen.gradient);
    start.logDensity = chosen.logDensity;
    this.turn++;
    return { ...this.report, acceptance: this.report.acceptance / this.report.steps };
  }

  private uniform(): number {
    return this.random.uniform(this.choices++, this.turn);
  }

  private at(time: number): State {
    const slot = time & (MOST_STATES - 1);
    if (!this.states[slot]) {
      const [position, momentum, gradient] = [0, 1, 2].map((part) => {
        const from = ((3 * slot + part) * this.size) / 4;
        return this.kernel.arrays.ring.subarray(from, from + this.target.keys.length);
      });
      this.states[slot] = { address: position.byteOffset, position, momentum, gradient, logDensity: 0 };
    }
    return this.states[slot];
  }

  /** Adds `length` states beyond the one at `from`. Null if they diverge, or turn back among themselves. */
  private extend(from: number, direction: number, length: number, stepSize: number): Stretch | null {
    if (length === 1) return this.leap(from, direction, stepSize);
    const near = this.extend(from, direction, length / 2, stepSize);
    const far = near && this.extend(from + (direction * length) / 2, direction, length / 2, stepSize);
    if (!near || !far) return null;
    const first = direction > 0 ? from + 1 : from - length;
    if (this.turnsBack(first, first + length - 1)) return null;
    const weight = near.weight + far.weight;
    return { weight, choice: this.uniform() * weight < far.weight ? far.choice : near.choice };
  }

  private leap(from: number, direction: number, stepSize: number): Stretch | null {
    const { drift, kick } = this.kernel.routines;
    const next = this.at(from + direction);
    drift(this.at(from).address, next.address, this.size, direction * stepSize);
    next.logDensity = this.target.evaluate(next.position, next.gradient);
    const error = kick(next.address, this.size, direction * stepSize) - next.logDensity - this.energy;
    this.report.steps++;
    if (!(error < MOST_ERROR)) {
      this.report.divergent = true;
      return null;
    }
    // Only far from the typical set can the energy fall so much that its exponential would overflow.
    const weight = Math.exp(Math.min(-error, 600));
    this.report.acceptance += Math.min(1, weight);
    return { weight, choice: from + direction };
  }

  /** Each half is also tried with one state of the other, since a whole orbit would pass for no turn at all. */
  private turnsBack(first: number, last: number): boolean {
    if (this.hasTurned(first, last)) return true;
    const middle = (first + last + 1) / 2;
    return last - first > 1 && (this.hasTurned(first, middle) || this.hasTurned(middle - 1, last));
  }

  private hasTurned(earlier: number, later: number): boolean {
    return this.kernel.routines.hasTurned(this.at(earlier).address, this.at(later).address, this.size) !== 0;
  }
}
