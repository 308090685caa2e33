import { Matrix, solve as solveLinear } from "ml-matrix";
import { FitError } from "../../core/errors.ts";
import { NO_LAB } from "../../core/names.ts";
import { dot, range, sum } from "../../core/statistics.ts";
import { solve } from "../../engine/solve.ts";
import { Tangent } from "../../engine/tangent.ts";
import type { Fit } from "../fit.ts";
import { type Model, termOf } from "../models.ts";
import { SCORE_CLIP } from "../panel.ts";
import { affinityOwners, atSpreads, noiseVariances, RANDOM_TERMS, type Spreads, TYPICAL_RESIDUAL } from "./model.ts";

type Name = keyof Spreads;

export interface SpreadEstimate {
  spreads: Spreads;
  /** The restricted log-likelihood, up to a constant that all models of one parent share. */
  logLikelihood: number;
}

const MAX_ITERATIONS = 100;
/** The search ends when a step would lower the deviance by less than this. */
const TOLERANCE = 1e-6;
/** A variance this small a share of its starting value is zero. */
const NEGLIGIBLE = 1e-8;
/** The step of the finite differences, as a share of a variance. */
const NUDGE = 1e-4;

/** Why these data cannot measure the labs' affinities, as a sentence for readers; null where they can. */
export function whyNoAffinities(model: Model): string | null {
  if (model.panel.labs.every((lab) => lab === NO_LAB)) return "The data do not say which lab made each model.";
  if (new Set(affinityOwners(model.panel)).size === 1) {
    return "All models come from one lab, so its affinity for a benchmark cannot be told from that benchmark's difficulty.";
  }
  return termOf(model, "affinity").labels.length === model.panel.size
    ? "No lab has two models on one benchmark, so an affinity cannot be told from noise."
    : null;
}

/** Where the search starts, for each spread that the data can measure. */
function startingSpreads(model: Model): Partial<Spreads> {
  const effect = (model.indexSpread as number) / 8;
  const hasDrift = (termOf(model, "drift").columns[0].coefficient as Float64Array).some((gap) => Math.abs(gap) > 1e-12);
  const hasAffinities = whyNoAffinities(model) === null;
  const fades = hasAffinities && model.terms.some(({ name }) => name === "fading");
  return {
    ...{ floor: 0.02, middling: 0.15 },
    ...(hasDrift && { drift: 2 * effect }),
    ...(hasAffinities && { affinity: effect }),
    ...(fades && { fading: effect }),
  };
}

/** The model linearised at the parent, at some spreads: minus twice its restricted log-likelihood, and its solution. */
function linearise(
  parent: Fit,
  start: Fit,
  spreads: Spreads,
): { deviance: number; tangent: Tangent; step: Float64Array } {
  const tangent = new Tangent({ ...start, ...atSpreads(parent, spreads) });
  const { step, objective } = tangent.optimum();
  let deviance = sum(noiseVariances(parent, spreads).map(Math.log)) + tangent.logDeterminant();
  for (const name of RANDOM_TERMS.filter((term) => spreads[term])) {
    const { labels, chain } = termOf(start.design, name);
    deviance += 2 * labels.length * Math.log((spreads[name] as number) / TYPICAL_RESIDUAL);
    deviance += sum(Array.from(chain?.correlation ?? [], (correlation) => Math.log(1 - correlation ** 2)));
  }
  return { deviance: deviance + objective / TYPICAL_RESIDUAL ** 2, tangent, step };
}

/** The mean of the observed and the expected Hessian of the deviance in the variances, which takes only solves. */
function averageInformation(
  parent: Fit,
  names: Name[],
  spreads: Spreads,
  at: ReturnType<typeof linearise>,
): number[][] {
  const variances = noiseVariances(parent, spreads);
  const scaled = at.tangent
    .change(at.step)
    .map((rise, k) => (parent.scores[k] - parent.fitted[k] - rise) / variances[k]);
  const columns = names.map((name) => {
    if (name === "floor") return scaled;
    if (name === "middling") return scaled.map((value, k) => value * parent.fitted[k] * (1 - parent.fitted[k]));
    return at.tangent.change(at.step, name).map((rise) => rise / (spreads[name] as number) ** 2);
  });
  return columns.map((column) => {
    const left = at.tangent.unexplained(column).map((value, k) => value / variances[k]);
    return columns.map((other) => dot(left, other));
  });
}

/** Newton's step in the variances that are free to move, damped a little in case two of them are nearly the same. */
function newtonStep(hessian: number[][], gradient: number[], free: number[]): number[] {
  const scale = free.map((k) => Math.sqrt(hessian[k][k]));
  const scaled = free.map((k, a) => free.map((l, b) => hessian[k][l] / (scale[a] * scale[b]) + (a === b ? 1e-9 : 0)));
  const step = free.length
    ? solveLinear(scaled, Matrix.columnVector(free.map((k, a) => -gradient[k] / scale[a])))
    : null;
  return gradient.map((_, k) =>
    free.includes(k) ? (step as Matrix).get(free.indexOf(k), 0) / scale[free.indexOf(k)] : 0,
  );
}

/**
 * The spreads by restricted maximum likelihood (Patterson and Thompson 1971), on the model linearised at the parent, by
 * average-information steps (Gilmour, Thompson and Cullis 1995). The parent's ridges are the prior on its own terms.
 * `fixed` holds some spreads at given values.
 */
export function estimateSpreads(parent: Fit, model: Model, fixed: Partial<Spreads> = {}): SpreadEstimate {
  const start = solve(model, { from: parent, scores: parent.scores, maxIterations: 0 });
  const first = startingSpreads(model);
  const names = (Object.keys(first) as Name[]).filter((name) => fixed[name] === undefined);
  const typical = names.map((name) => (first[name] as number) ** 2);
  // No score is known more closely than it is clipped.
  const least = names.map((name, k) => (name === "floor" ? SCORE_CLIP[0] ** 2 : NEGLIGIBLE * typical[k]));
  const spreadsAt = (variances: number[]): Spreads => ({
    ...{ floor: 0, middling: 0, drift: 0, affinity: 0, ...fixed },
    ...Object.fromEntries(names.map((name, k) => [name, Math.sqrt(variances[k])])),
  });
  const at = (variances: number[]): ReturnType<typeof linearise> => linearise(parent, start, spreadsAt(variances));

  let [variances, current] = [typical, at(typical)];
  for (let iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
    const hessian = averageInformation(parent, names, spreadsAt(variances), current);
    const gradient = variances.map((variance, k) => {
      const nudge = NUDGE * Math.max(variance, Math.min(typical[k], 1 / Math.sqrt(hessian[k][k])));
      return (
        (at(variances.with(k, variance + nudge)).deviance - current.deviance) / nudge - (nudge * hessian[k][k]) / 2
      );
    });
    let free = range(names.length).filter((k) => hessian[k][k] > 0 && (variances[k] > least[k] || gradient[k] < 0));
    let step = newtonStep(hessian, gradient, free);
    const isBlocked = (k: number): boolean => variances[k] <= least[k] && step[k] < 0;
    while (free.some(isBlocked)) {
      free = free.filter((k) => !isBlocked(k));
      step = newtonStep(hessian, gradient, free);
    }

    let moved = false;
    for (let share = 1; !moved && -share * dot(step, gradient) > TOLERANCE; share /= 2) {
      const next = variances.map((variance, k) => Math.max(variance + share * step[k], least[k]));
      const trial = at(next);
      moved = trial.deviance < current.deviance;
      if (moved) [variances, current] = [next, trial];
    }
    if (moved) continue;
    const kept = variances.map((variance, k) => (variance > least[k] || names[k] === "floor" ? variance : 0));
    return { spreads: spreadsAt(kept), logLikelihood: -current.deviance / 2 };
  }
  throw new FitError(`The spreads of the ${model.name} did not settle in ${MAX_ITERATIONS} steps.`);
}
