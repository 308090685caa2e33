import type { Draws } from "../core/random.ts";
import { mean, standardDeviation } from "../core/statistics.ts";
import { type Curvature, curvatureAt } from "./curvature.ts";
import { Whitened } from "./metric.ts";
import type { Start } from "./mode.ts";
import { Nuts } from "./nuts.ts";
import type { Frame, Posterior } from "./posterior.ts";
import { tuneStepSize } from "./step-size.ts";

/** A chain after its warm-up. It is plain data, so any thread can take it up where another left it. */
export interface Chain {
  frame: Frame;
  centre: Float64Array;
  curvature: Curvature;
  scales: Float64Array;
  stepSize: number;
  position: Float32Array;
}

export interface Stint {
  chain: Chain;
  /** All draws of the first coordinate, then all of the second, and so on. */
  points: Float32Array;
  steps: number;
  divergences: number;
}

/** The transitions of each stage of the warm-up. The mass matrix comes from the curvature, so it needs few. */
const WARM_UP = { settle: 25, curvature: 75, scales: 150, stepSize: 75 };
const ACCEPTANCE = 0.87;
const FIRST_STEP_SIZE = 0.15;

function byCoordinate(vectors: Float32Array[], summary: (values: number[]) => number): Float64Array {
  return Float64Array.from(vectors[0], (_, k) => summary(vectors.map((vector) => vector[k])));
}

/** A sampler that has settled from a random point about the target's origin, and its step size. */
function settle(target: Whitened, random: Draws): [Nuts, number] {
  const sampler = new Nuts(target, random);
  let position = Float32Array.from(target.keys, (key) => random.normal(key, -1e6));
  const here = sampler.moveTo(new Float32Array(position.length));
  // A standard normal lies half its dimension below its peak. Much lower, the curves may have saturated.
  for (let tries = 0; tries < 20 && !(sampler.moveTo(position) > here - 2 * position.length); tries++) {
    position = position.map((value) => value / 2);
  }
  return [sampler, tuneStepSize(sampler, { guess: FIRST_STEP_SIZE, acceptance: 0.8, transitions: WARM_UP.settle })];
}

export function warmUp(posterior: Posterior, { frame, point }: Start, random: (stage: string) => Draws): Chain {
  posterior.setFrame(frame);
  let target = new Whitened(posterior, point, curvatureAt(posterior.cells, frame, [point]));
  let [sampler, guess] = settle(target, random("curvature"));
  const points: Float32Array[] = [];
  tuneStepSize(sampler, { guess, acceptance: 0.8, transitions: WARM_UP.curvature }, () =>
    points.push(target.pointAt(sampler.position).slice()),
  );
  const centre = byCoordinate(points, mean);
  const curvature = curvatureAt(posterior.cells, frame, points);

  target = new Whitened(posterior, centre, curvature);
  [sampler, guess] = settle(target, random("scales"));
  const [positions, gradients]: Float32Array[][] = [[], []];
  guess = tuneStepSize(sampler, { guess, acceptance: 0.8, transitions: WARM_UP.scales }, () => {
    positions.push(sampler.position.slice());
    gradients.push(sampler.gradient.slice());
  });
  // In a standard normal, positions and gradients have the same spread.
  const pulls = byCoordinate(gradients, standardDeviation);
  const scales = byCoordinate(positions, standardDeviation).map((spread, k) => Math.sqrt(spread / pulls[k]) || 1);

  const position = sampler.position.map((value, k) => value / scales[k]);
  sampler = new Nuts(new Whitened(posterior, centre, curvature, scales), random("step size"));
  sampler.moveTo(position);
  const stepSize = tuneStepSize(sampler, { guess, acceptance: ACCEPTANCE, transitions: WARM_UP.stepSize });
  return { frame, centre, curvature, scales, stepSize, position: sampler.position.slice() };
}

export function advance(posterior: Posterior, chain: Chain, draws: number, random: Draws): Stint {
  posterior.setFrame(chain.frame);
  const target = new Whitened(posterior, chain.centre, chain.curvature, chain.scales);
  const sampler = new Nuts(target, random);
  sampler.moveTo(chain.position);
  const points = new Float32Array(draws * chain.position.length);
  let [steps, divergences] = [0, 0];
  for (let draw = 0; draw < draws; draw++) {
    const transition = sampler.transition(chain.stepSize);
    steps += transition.steps;
    divergences += Number(transition.divergent);
    const point = target.pointAt(sampler.position);
    for (let k = 0; k < point.length; k++) points[k * draws + draw] = point[k];
  }
  return { chain: { ...chain, position: sampler.position.slice() }, points, steps, divergences };
}
