import {
  byCell,
  defineStudy,
  defineTask,
  type Fit,
  fit,
  mean,
  type Structure,
  withBetaLikelihood,
} from "eci-report/study";
import { headlineOf } from "../steps/headline.ts";
import { recordRange, recordRefits, refitBoth } from "../variants/refits.ts";
import { type Specified, specificationsOf } from "../variants/specifications.ts";

const MAX_ROUNDS = 12;
const SETTLED = 1e-7;
/** A benchmark's dispersion is shrunk toward the mean as if by this many more cells. */
const PRIOR_CELLS = 5;

/** q(1 − q) for each cell, with the fitted score q kept off the ends so that no weight explodes. */
function binomialVariances({ fitted }: Fit): Float64Array {
  return fitted.map((score) => Math.min(Math.max(score, 0.01), 0.99)).map((q) => q * (1 - q));
}

/** The same, times each benchmark's dispersion. */
function dispersedVariances(current: Fit): Float64Array {
  const { panel } = current.design;
  const variances = binomialVariances(current);
  const pearson = byCell(panel, (cell) => (panel.score[cell] - current.fitted[cell]) ** 2 / variances[cell]);
  const sums = new Float64Array(panel.benchmarks.length).fill(PRIOR_CELLS * mean(pearson));
  const counts = new Float64Array(panel.benchmarks.length).fill(PRIOR_CELLS);
  for (const [cell, benchmark] of panel.benchmark.entries()) {
    sums[benchmark] += pearson[cell];
    counts[benchmark]++;
  }
  return variances.map((variance, cell) => (variance * sums[panel.benchmark[cell]]) / counts[panel.benchmark[cell]]);
}

function reweight(start: Fit, variancesOf: (current: Fit) => Float64Array): Fit {
  let current = start;
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const precisions = variancesOf(current).map((variance) => 1 / variance);
    const scale = mean(precisions);
    const previous = current;
    current = fit(start.design, { weights: precisions.map((precision) => precision / scale), from: previous });
    if (current.x.every((value, i) => Math.abs(value - previous.x[i]) < SETTLED)) break;
  }
  return current;
}

const WEIGHTINGS = {
  common: { label: "Binomial weights", refit: (from: Fit): Fit => reweight(from, binomialVariances) },
  benchmark: { label: "Binomial weights by benchmark", refit: (from: Fit): Fit => reweight(from, dispersedVariances) },
  beta: { label: "Beta likelihood", refit: (from: Fit): Fit => fit(withBetaLikelihood(from), { from }) },
};

const weigh = defineTask("weigh", (inputs, _: null) => (name: keyof typeof WEIGHTINGS) => {
  const { label, refit } = WEIGHTINGS[name];
  return refitBoth(name, label, (structure: Structure) => refit(headlineOf(inputs)[structure]));
});

export default defineStudy({
  id: "weights",
  title: "Objection 7: weighting the cells",
  prefixes: ["objection.weights"],
  tasks: [weigh],
  async run(context): Promise<Specified> {
    const headline = headlineOf(context);
    const refits = await context.map(weigh, null, ["common", "benchmark", "beta"] as const);
    const equal = refitBoth("equal", "Equal weights (the headline)", (structure) => headline[structure]);
    context.table("objection.weights.table", recordRefits(context, "objection.weights", [equal, ...refits]));
    recordRange(context, "objection.weights.range", "under other weightings", refits);
    // The curve keeps to the reference's specifications, which have no Beta likelihood.
    return { specifications: specificationsOf("Structure", refits.slice(0, 2)) };
  },
});
