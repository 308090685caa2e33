import type { Design, Term } from "./design.ts";
import { type Factorisation, factorHessian } from "./hessian.ts";
import { layoutOf } from "./layout.ts";
import { heldAt, minimise, type Outcome } from "./minimise.ts";
import { evaluate, loadProblem, type Problem } from "./objective.ts";
import type { Workspace } from "./workspace.ts";

/** A solved problem. It is never changed, and holds nothing of the kernel's memory. */
export interface Solution<D extends Design = Design> extends Problem<D>, Outcome {
  /** Every parameter, in the solver's order; `parameters` gives a term's. */
  x: Float64Array;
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
/** Long first steps end in worse local optima, above all from a cold start. */
export const FIRST_DAMPING = { cold: 1, extended: 1e-2, near: 1e-4 };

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

/** Loads a solution's problem and evaluates it at the solution. Returns the workspace with the point and its gradient. */
export function revisit(solution: Solution): { workspace: Workspace; x: Float64Array; gradient: Float64Array } {
  const workspace = loadProblem(solution);
  const [x, gradient] = workspace.vectors;
  x.set(solution.x);
  evaluate(workspace, x, gradient);
  return { workspace, x, gradient };
}

interface Guide {
  factorisation: Factorisation;
  factor: Float64Array;
}

const guides = new WeakMap<Solution, Guide | null>();

/** A function of the solution alone, so a replicate that uses it does not depend on which ran before. */
function guideFrom(solution: Solution): Guide | null {
  if (!guides.has(solution)) {
    const { workspace, x, gradient } = revisit(solution);
    const held = heldAt(workspace, x, gradient);
    const factorisation = factorHessian(workspace, { exact: false, damping: FIRST_DAMPING.near, held });
    guides.set(solution, factorisation && { factorisation, factor: workspace.factor.slice() });
  }
  return guides.get(solution) ?? null;
}

/** Minimises a design's objective. It returns however that ends: read `status`. */
export function solve<D extends Design>(design: D, options: SolveOptions = {}): Solution<D> {
  const { scores = design.panel.score, weights = null, ridges = {}, from } = options;
  const { tolerance = DEFAULT_TOLERANCE, maxIterations = DEFAULT_ITERATIONS } = options;
  if (options.guide && options.guide.design !== design) throw new Error("a guide must be a fit of the same design");
  const guide = options.guide ? guideFrom(options.guide) : null;
  const problem = { design, scores, weights, ridges };
  const workspace = loadProblem(problem);
  if (guide) workspace.factor.set(guide.factor);

  const extended = design.terms.some((term) => !from?.design.terms.some(({ name }) => name === term.name));
  const damping = FIRST_DAMPING[from ? (extended && !guide ? "extended" : "near") : "cold"];
  const limits = { tolerance, maxIterations, damping };
  const outcome = minimise(workspace, startingPoint(design, options), limits, guide?.factorisation ?? null);
  return { ...problem, ...outcome, fitted: workspace.fitted.slice(0, design.panel.size) };
}
