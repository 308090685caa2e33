import type { Design, Term } from "./design.ts";
import { guideFrom } from "./guide.ts";
import { layoutOf } from "./layout.ts";
import { minimise, type Outcome } from "./minimise.ts";
import { type Problem, visit } from "./objective.ts";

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
  /** A fit of this very design to similar data, whose Hessian steers the first steps. */
  guide?: Solution;
  /** On the projected gradient of half the objective. */
  tolerance?: number;
  maxIterations?: number;
}

const DEFAULT_TOLERANCE = 1e-6;
const DEFAULT_ITERATIONS = 2000;

/** One term's parameters, in the order of its labels. */
export function parameters({ design, x }: Solution, term: string): Float64Array {
  const positions = layoutOf(design).positions[term];
  if (!positions) throw new Error(`the ${design.name} has no term named ${term}`);
  const values = new Float64Array(positions.length);
  for (let i = 0; i < values.length; i++) values[i] = x[positions[i]];
  return values;
}

function inherit(term: Term, from: Solution | undefined): number[] {
  const earlier = from?.design.terms.find(({ name }) => name === term.name);
  const values = from && earlier ? parameters(from, term.name) : [];
  if (earlier?.labels === term.labels) return Array.from(values);
  const known = new Map(earlier?.labels.map((label, index) => [label, values[index]]));
  const { start = 0 } = term;
  return term.labels.map((label, index) => known.get(label) ?? (typeof start === "number" ? start : start[index]));
}

function startingPoint(design: Design, { from, start = {} }: SolveOptions): Float64Array {
  const { positions, parameterCount } = layoutOf(design);
  const same = from?.design === design;
  const x = same ? from.x.slice() : new Float64Array(parameterCount);
  for (const term of design.terms) {
    const values = start[term.name] ?? (same ? [] : inherit(term, from));
    for (let i = 0; i < values.length; i++) x[positions[term.name][i]] = values[i];
  }
  return x;
}

/** Minimises a design's objective. It returns however that ends: read `status`. */
export function solve<D extends Design>(design: D, options: SolveOptions = {}): Solution<D> {
  const { scores = design.panel.score, weights = null, ridges = {}, from } = options;
  const { tolerance = DEFAULT_TOLERANCE, maxIterations = DEFAULT_ITERATIONS } = options;
  if (options.guide && options.guide.design !== design) throw new Error("a guide must be a fit of the same design");
  const problem = { design, scores, weights, ridges };
  const start = startingPoint(design, options);
  let { workspace, point } = visit(problem, start);
  const guide = options.guide ? guideFrom(options.guide, point.steepest) : null;
  // Making a guide, which happens once, takes the workspace over.
  if (workspace.owner) ({ workspace, point } = visit(problem, start));
  const outcome = minimise(workspace, point, { tolerance, maxIterations, cold: !from, guide });
  return { ...problem, ...outcome, fitted: workspace.fitted.slice(0, design.panel.size) };
}
