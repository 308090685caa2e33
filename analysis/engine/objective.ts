import type { Design, Term } from "./design.ts";
import { layoutOf } from "./layout.ts";
import { setByCell, type Workspace, workspaceFor } from "./workspace.ts";

/** A design with its data: what is minimised. */
export interface Problem<D extends Design = Design> {
  design: D;
  scores: ArrayLike<number>;
  /** Null weighs every cell by 1. */
  weights: ArrayLike<number> | null;
  /** Ridges that replace the terms' own, by term. Infinity holds a term at its centre, which removes it. */
  ridges: Readonly<Record<string, number>>;
}

/** For a vector that holds zeros so far. */
export function setAll(vector: Float64Array, positions: Int32Array, value: number): void {
  if (value !== 0) for (let i = 0; i < positions.length; i++) vector[positions[i]] = value;
}

/** Puts a problem into the workspace. A parameter that cannot move has equal bounds, as does the padding. */
function loadProblem({ design, scores, weights, ridges }: Problem): Workspace {
  const workspace = workspaceFor(layoutOf(design));
  workspace.owner = null;
  setByCell(workspace, workspace.scores, scores);
  setByCell(workspace, workspace.weights, weights ?? 1);
  const { lower, upper, centres, ridges: placedRidges } = workspace;
  for (const vector of [lower, upper, centres, placedRidges]) vector.fill(0);
  const ridgeOf = (term: Term): number => ridges[term.name] ?? term.ridge;
  for (const [index, { weight }] of workspace.layout.penalties.entries()) {
    const given = typeof weight === "number" ? weight : ridgeOf(weight);
    workspace.penaltyWeights[index] = given < Infinity ? given : 0;
  }
  for (const term of design.terms) {
    const positions = workspace.layout.positions[term.name];
    const [ridge, centre] = [ridgeOf(term), term.centre ?? 0];
    const [low, high] = ridge === Infinity ? [centre, centre] : (term.bounds ?? [-Infinity, Infinity]);
    setAll(placedRidges, positions, low < high && !term.chain ? ridge : 0);
    setAll(centres, positions, centre);
    setAll(lower, positions, low);
    setAll(upper, positions, high);
    for (const [index, value] of term.pinned ?? []) {
      placedRidges[positions[index]] = 0;
      lower[positions[index]] = value;
      upper[positions[index]] = value;
    }
  }
  return workspace;
}

/** A place in two of the workspace's vectors, with what `evaluate` found there. */
export interface Point {
  x: Float64Array;
  gradient: Float64Array;
  /** Half the objective, of which `gradient` is the gradient. */
  half: number;
  /** The largest component of the projected gradient. */
  steepest: number;
}

export function evaluate({ kernel }: Workspace, x: Float64Array, gradient: Float64Array): Point {
  const half = kernel.evaluate(x.byteOffset, gradient.byteOffset);
  return { x, gradient, half, steepest: kernel.projectedGradient(x.byteOffset, gradient.byteOffset) };
}

/** Loads a problem, and puts the nearest point to `start` within its bounds in the workspace's first vector. */
export function loadAt(problem: Problem, start: Float64Array): Workspace {
  const workspace = loadProblem(problem);
  const { kernel, lower, upper } = workspace;
  const [x, gradient] = workspace.vectors;
  x.set(start);
  kernel.moveWithin(x.byteOffset, x.byteOffset, gradient.fill(0).byteOffset, lower.byteOffset, upper.byteOffset);
  return workspace;
}

/** The same, and evaluates it there, with the gradient in the second vector. */
export function visit(problem: Problem, start: Float64Array): { workspace: Workspace; point: Point } {
  const workspace = loadAt(problem, start);
  return { workspace, point: evaluate(workspace, workspace.vectors[0], workspace.vectors[1]) };
}

/** The parameters that cannot move, or that the gradient presses against a bound. */
export function heldAt({ lower, upper }: Workspace, { x, gradient }: Point): number[] {
  const held: number[] = [];
  for (let p = 0; p < x.length; p++) {
    if ((x[p] <= lower[p] && gradient[p] >= 0) || (x[p] >= upper[p] && gradient[p] <= 0)) held.push(p);
  }
  return held;
}
