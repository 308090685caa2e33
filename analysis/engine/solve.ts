import type { Design, Term } from "./design.ts";
import { areSiblings, layoutOf } from "./layout.ts";
import { minimise, type Outcome } from "./minimise.ts";
import { type Problem, setAll, visit } from "./objective.ts";
import { parentHessianFor } from "./parent-hessian.ts";
import { getByCell } from "./workspace.ts";

/** A solved problem. It is never changed, and holds nothing of the kernel's memory. */
export interface Solution<D extends Design = Design> extends Problem<D>, Outcome {
  fitted: Float64Array;
}

export interface SolveOptions {
  /** What to fit; the panel's scores by default. */
  scores?: ArrayLike<number>;
  weights?: ArrayLike<number> | null;
  /** Ridges in place of the terms' own, by term. Infinity removes a term. */
  ridges?: Readonly<Record<string, number>>;
  /** An earlier fit to start from, of any design and any cells: parameters are matched by term and label. */
  from?: Solution;
  /** Starting values by term, which override those of `from`. */
  start?: Readonly<Record<string, ArrayLike<number>>>;
  /**
   * A fit to similar data whose Hessian steers the first steps: of this very design, or of one with another column in its
   * last term, a single parameter that the fit removed.
   */
  guide?: Solution;
  /**
   * Says that `from` is all but the optimum already, as when one parameter is added or a restriction moves a little. It saves
   * half the steps then, and costs some otherwise.
   */
  close?: boolean;
  /** On the projected gradient of half the objective. */
  tolerance?: number;
  maxIterations?: number;
}

/** A fit has converged when its projected gradient is under this, unless it is given another. */
export const TOLERANCE = 1e-6;
const DEFAULT_ITERATIONS = 2000;

/** One term's parameters, in the order of its labels. */
export function parameters({ design, x }: Solution, term: string): Float64Array {
  const positions = layoutOf(design).positions[term];
  if (!positions) throw new Error(`the ${design.name} has no term named ${term}`);
  const values = new Float64Array(positions.length);
  for (let i = 0; i < values.length; i++) values[i] = x[positions[i]];
  return values;
}

const indices = new WeakMap<readonly string[], Map<string, number>>();

/** Where each label stands. Many replicates start from one parent, so this is kept. */
function indexByLabel(labels: readonly string[]): Map<string, number> {
  const index = indices.get(labels) ?? new Map(labels.map((label, i) => [label, i]));
  indices.set(labels, index);
  return index;
}

function place(x: Float64Array, positions: Int32Array, values: ArrayLike<number>): void {
  for (let i = 0; i < values.length; i++) x[positions[i]] = values[i];
}

/** Writes a term's starting values to its positions in x: an earlier fit's where it has the label, else its own. */
function inherit({ name, labels, start = 0 }: Term, from: Solution | undefined, x: Float64Array, to: Int32Array): void {
  const earlier = from?.design.terms.find((term) => term.name === name);
  const isSame = earlier?.labels === labels;
  if (typeof start === "number") setAll(x, to, start);
  else if (!isSame) place(x, to, start);
  if (!from || !earlier) return;
  const [values, positions] = [from.x, layoutOf(from.design).positions[name]];
  if (isSame) {
    for (let i = 0; i < to.length; i++) x[to[i]] = values[positions[i]];
    return;
  }
  const index = indexByLabel(earlier.labels);
  for (let i = 0; i < to.length; i++) {
    const match = index.get(labels[i]);
    if (match !== undefined) x[to[i]] = values[positions[match]];
  }
}

function startingPoint(design: Design, { from, start = {} }: SolveOptions): Float64Array {
  const { positions, parameterCount } = layoutOf(design);
  const x = new Float64Array(parameterCount);
  for (const term of design.terms) {
    inherit(term, from, x, positions[term.name]);
    if (start[term.name]) place(x, positions[term.name], start[term.name]);
  }
  return x;
}

function canGuide(guide: Solution, design: Design): boolean {
  if (guide.design === design) return true;
  return areSiblings(guide.design, design) && guide.ridges[design.terms[design.terms.length - 1].name] === Infinity;
}

/** Minimises a design's objective. It returns however that ends: read `status`. */
export function solve<D extends Design>(design: D, options: SolveOptions = {}): Solution<D> {
  const { scores = design.panel.score, weights = null, ridges = {}, from } = options;
  const { tolerance = TOLERANCE, maxIterations = DEFAULT_ITERATIONS } = options;
  if (options.guide && !canGuide(options.guide, design)) throw new Error("a guide must be a fit of the same design");
  const problem = { design, scores, weights, ridges };
  const x = startingPoint(design, options);
  let { workspace, point } = visit(problem, x);
  const start = !from ? "cold" : options.close ? "close" : options.guide ? "guided" : "warm";
  const guide = options.guide ? parentHessianFor(options.guide, point.steepest, start === "close") : null;
  // Making a guide, which happens once, takes the workspace over.
  if (workspace.owner) ({ workspace, point } = visit(problem, x));
  const outcome = minimise(workspace, point, { tolerance, maxIterations, start, guide });
  // Not spread, which takes as long as a step.
  return Object.assign(problem, outcome, { fitted: getByCell(workspace, workspace.fitted.byteOffset) });
}
