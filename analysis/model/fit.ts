import { FitError, Unavailable } from "../core/errors.ts";
import { standardDeviation } from "../core/statistics.ts";
import { parameters, type Solution, type SolveOptions, solve, TOLERANCE } from "../engine/solve.ts";
import type { Model } from "./models.ts";
import { anchorsOf, byCell } from "./panel.ts";

export type Fit = Solution<Model>;
export type FitOptions = SolveOptions;

/** Fits that are printed one by one go on to this, where rounding lets them, so that all six stored digits are right. */
const POLISH = 1e-9;

/** A fit that may end short of an optimum. Read its `status`. */
export function attempt(model: Model, options: FitOptions = {}): Fit {
  const limit = model.panel.settings.solver.maxIterations;
  return solve(model, { ...options, maxIterations: Math.min(options.maxIterations ?? limit, limit) });
}

function requireConverged(result: Fit, tolerance: number): Fit {
  if (result.status === "converged") return result;
  if (result.gradient <= tolerance && Number.isFinite(result.objective)) return { ...result, status: "converged" };
  const stopped = result.status === "failed" ? "no step lowered its objective" : "it ran out of iterations";
  const reached = `with a gradient of ${result.gradient.toPrecision(2)} where ${tolerance} is needed`;
  throw new FitError({
    message: `The fit of the ${result.design.name} did not converge: ${stopped} after ${result.iterations}, ${reached}.`,
    hint: "Raise solver.maxIterations in the config, or look for models and benchmarks whose scores are all 0 or all 1.",
  });
}

/** One fit of many: a resample, a deletion, a fold. Throws `FitError` if it does not converge. */
export function fitReplicate(model: Model, options: FitOptions = {}): Fit {
  return requireConverged(attempt(model, options), options.tolerance ?? TOLERANCE);
}

/** A fit whose estimates are printed. Throws `FitError` if it does not converge. */
export function fit(model: Model, options: FitOptions = {}): Fit {
  // A stiff penalty multiplies the rounding error of its parameters, which sets a floor under the gradient.
  const floor = Math.max(...(model.penalties ?? []).map(({ weight }) => 1e-14 * weight), POLISH);
  const { tolerance = floor } = options;
  return requireConverged(attempt(model, { ...options, tolerance }), Math.max(tolerance, TOLERANCE));
}

/** The fastest fit: the parent's own model again, with other scores, weights or ridges. What is not given stays. */
export function refit(parent: Fit, changes: FitOptions): Fit {
  const { design, scores, weights } = parent;
  const ridges = { ...parent.ridges, ...changes.ridges };
  const guide = changes.ridges ? undefined : parent;
  return fitReplicate(design, { scores, weights, from: parent, guide, ...changes, ridges });
}

/** Index points for one raw unit of this fit. The model needs a term named `capability`. */
export function unitOf(fit: Fit): number {
  const { panel, indexSpread } = fit.design;
  const { low, high } = panel.settings.scale;
  const capability = parameters(fit, "capability");
  if (indexSpread !== undefined) return indexSpread / standardDeviation(capability);
  const [lowAt, highAt] = anchorsOf(panel);
  const unit = (high.value - low.value) / (capability[highAt] - capability[lowAt]);
  if (!(unit > 0 && unit < Infinity)) {
    const order = `${high.model} does not come out above ${low.model}`;
    throw new Unavailable(`In the ${fit.design.name}, ${order}, so that fit cannot be put in index points.`);
  }
  return unit;
}

/** Turns a raw capability or difficulty of this fit into the index. */
export function indexScale(fit: Fit): (raw: number) => number {
  const { panel } = fit.design;
  const [unit, origin] = [unitOf(fit), parameters(fit, "capability")[anchorsOf(panel)[0]]];
  return (raw) => panel.settings.scale.low.value + unit * (raw - origin);
}

/** Each model's index. */
export function indexOf(fit: Fit): Float64Array {
  return parameters(fit, "capability").map(indexScale(fit));
}

/** Observed minus fitted. */
export function residuals({ design, scores, fitted }: Fit): Float64Array {
  return byCell(design.panel, (cell) => scores[cell] - fitted[cell]);
}

/** The weighted sum of squared residuals. */
export function rss({ scores, fitted, weights }: Fit): number {
  let sum = 0;
  for (let cell = 0; cell < fitted.length; cell++) sum += (weights?.[cell] ?? 1) * (scores[cell] - fitted[cell]) ** 2;
  return sum;
}

/** The fitted scores with some terms' parameters replaced, without refitting. */
export function predictWith(fit: Fit, replaced: Readonly<Record<string, ArrayLike<number>>>): Float64Array {
  return solve(fit.design, { ridges: fit.ridges, from: fit, start: replaced, maxIterations: 0 }).fitted;
}

/** The parameters that ended on a bound, pinned ones apart. */
export function atBounds(fit: Fit): { term: string; label: string }[] {
  return fit.design.terms.flatMap(({ name, labels, bounds, pinned }) => {
    if (!bounds || fit.ridges[name] === Infinity) return [];
    const values = parameters(fit, name);
    return labels
      .filter((_, i) => bounds.includes(values[i]) && !pinned?.has(i))
      .map((label) => ({ term: name, label }));
  });
}
