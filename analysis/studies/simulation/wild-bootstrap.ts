import {
  type Combination,
  clipScore,
  contrastWeights,
  covarianceOf,
  criticalValue,
  type Draws,
  defineTask,
  type Fit,
  fitReplicate,
  restricted,
  type Simulated,
  type Structure,
  type StudyContext,
  simulatedShare,
  Unavailable,
  wildScores,
} from "eci-report/study";
import { headlineOf } from "../steps/headline.ts";
import { type Target, weightsOf } from "./targets.ts";

export interface WildTest {
  target: Target;
  /** Who shares a sign, and by what the errors are clustered. */
  by: "model" | "benchmark";
  /** Inflates the residuals for the fitted parameters, clips the scores, and re-estimates the contrast's weights. */
  corrected?: boolean;
  /** Also studentises by the model-based error, which costs about as much as the fit. */
  modelBased?: boolean;
}

/** An estimate over each of its two errors. */
export interface Studentised {
  clustered: number;
  modelBased?: number;
}

export interface WildOutcome {
  observed: Studentised;
  replicates: Studentised[];
  /** How many replicates have a clustered |t| at least as large as the observed one. */
  hits: number;
}

function studentise(fit: Fit, weights: Combination, { by, modelBased }: WildTest): Studentised {
  const covariance = covarianceOf(fit);
  const [value, clusteredSe] = [covariance.value(weights), covariance.clusteredSe(weights, by)];
  if (clusteredSe === 0) throw new Unavailable(`The error clustered by ${by} is zero, so there is nothing to test.`);
  return { clustered: value / clusteredSe, ...(modelBased && { modelBased: value / covariance.modelSe(weights) }) };
}

export function observedT(best: Fit, test: WildTest): Studentised {
  return studentise(best, weightsOf(best, test.target), test);
}

/** The wild cluster bootstrap with the null imposed (Cameron, Gelbach and Miller 2008). Returns what runs a replicate. */
export function prepareWild(best: Fit, test: WildTest): (random: Draws) => Studentised {
  const { target, by, corrected } = test;
  const { design } = best;
  const weights = weightsOf(best, target);
  const underNull = fitReplicate(restricted(design, weights, 0), { from: best });
  const { fitted } = underNull;
  const inflation = Math.sqrt(design.panel.size / (design.panel.size - covarianceOf(best).edf));
  return (random) => {
    const plain = wildScores(underNull, random, by);
    const scores = corrected ? plain.map((y, cell) => clipScore(fitted[cell] + inflation * (y - fitted[cell]))) : plain;
    const refitted = fitReplicate(design, { scores, from: underNull, guide: best });
    return studentise(refitted, corrected && target === "contrast" ? contrastWeights(refitted) : weights, test);
  };
}

export function compareWild(observed: Studentised, replicates: Studentised[]): WildOutcome {
  if (replicates.length === 0) throw new Unavailable("No replicate of the wild bootstrap could be fitted.");
  // With few clusters some replicates flip no sign. They are the data again, to the solver's tolerance, and tie.
  const hits = replicates.filter(({ clustered }) => Math.abs(clustered) >= Math.abs(observed.clustered) - 1e-4).length;
  return { observed, replicates, hits };
}

/** The reference's p-value: the share of hits, counting none as one. */
export function wildP({ hits, replicates }: WildOutcome): Simulated {
  return simulatedShare(Math.max(hits, 1), replicates.length);
}

/** How often a nominal 5% test with this error rejects a null that is true. */
export function trueSize({ replicates }: WildOutcome, error: keyof Studentised): Simulated {
  const [critical, ts] = [criticalValue(0.05), replicates.flatMap((t) => t[error] ?? [])];
  return simulatedShare(ts.filter((t) => Math.abs(t) > critical).length, ts.length);
}

/** The normal z with the bootstrap's p-value and the estimate's sign. */
export function equivalentZ(outcome: WildOutcome): number {
  return Math.sign(outcome.observed.clustered) * criticalValue(wildP(outcome).value);
}

/** Replicate r has the same signs in every test, so that differences between tests are not Monte Carlo noise. */
export const wildTask = defineTask("wild", (inputs, test: WildTest & { structure: Structure }) => {
  const replicate = prepareWild(headlineOf(inputs)[test.structure], test);
  return (r: number) => replicate(inputs.random("wild", r));
});

/** Runs a test with the count that the study declares under `name`. The study lists `wildTask`. */
export async function runWild(
  context: StudyContext,
  name: string,
  test: WildTest & { structure: Structure },
): Promise<WildOutcome> {
  const observed = observedT(headlineOf(context)[test.structure], test);
  return compareWild(observed, await context.replicate(name, wildTask, test, context.replicates[name]));
}
