import {
  type Combination,
  chiSquareP,
  covarianceOf,
  criticalZ,
  defineStudy,
  type Effect,
  effectsOf,
  type Fit,
  meanWeights,
  mergedName,
  pick,
  type StudyContext,
  slugs,
  sum,
  termOf,
  twoSidedP,
  Unavailable,
  withDefaults,
} from "eci-report/study";
import { Matrix, solve } from "ml-matrix";
import type { BaseErrors } from "./cv.ts";
import { LATER_PARTITIONS, recordComparison, recordOverPartitions } from "./folds/partitions.ts";
import {
  BASE_ONLY,
  bestTrial,
  type Ridges,
  repartition,
  ridgeFitter,
  scoreRidges,
  searchGrid,
  type Trial,
} from "./folds/ridge-search.ts";
import { stepsOf } from "./steps/lab-steps.ts";

const GRID = { step: [1e-3, 0.01, 0.1, 0.3, 1, 3, 10, 30, 100, 1e3] };

export default defineStudy({
  id: "step-years",
  title: "Rung 1: a step for each lab and year",
  prefixes: ["step.labyear"],
  needs: ["cv"],
  tasks: [scoreRidges, repartition],
  async run(context) {
    const fitAt = ridgeFitter(context, "years");
    const fitted = fitAt({ ...BASE_ONLY, step: context.settings.ridges.step });
    const steps = effectsOf(fitted, "step");
    if (steps.length < 2) throw new Unavailable("Fewer than two lab-years have a model with both pre and post cells.");
    recordSteps(context, steps);
    recordEquality(context, fitted);

    const trials = await searchGrid(context, GRID, { grouping: "years" });
    const best = bestTrial(trials);
    const later = await context.map(
      repartition,
      { grouping: "years", grid: GRID, from: best.ridges },
      LATER_PARTITIONS,
    );
    const errors = [best, ...later].map((partition) => partition.errors);
    const base = context.resultOf<BaseErrors>("cv").warm;
    recordComparison(context, "step.labyear.cv", "steps by lab and year", errors, base);
    context.value("step.labyear.cv.ridge", best.ridges.step, { label: "Best finite ridge on steps by lab and year" });
    const largest = [best.ridges, ...later.map((partition) => partition.chosen)].map((ridges) =>
      Math.max(...stepsOf(fitAt(ridges)).map(Math.abs)),
    );
    recordOverPartitions(context, "step.labyear.cv.max_abs", largest, {
      unit: "index",
      label: "Largest absolute step of a lab-year at the ridge that predicts best",
    });
    await context.part("step.labyear.cv.next", () => recordNextRidge(context, trials, fitAt));
  },
});

/** Held-out error barely tells neighbouring ridges apart, though the steps that they leave differ severalfold. */
function recordNextRidge({ value }: StudyContext, trials: Trial[], fitAt: (ridges: Ridges) => Fit): void {
  const best = bestTrial(trials);
  const next = trials[trials.indexOf(best) + 1];
  if (!next) throw new Unavailable("The strongest ridge on the grid predicts best.");
  value("step.labyear.cv.next.ridge", next.ridges.step, { label: "The next stronger ridge on steps by lab and year" });
  value("step.labyear.cv.next.loss", sum(next.errors) - sum(best.errors), {
    label: "Held-out squared error that the next stronger ridge on lab-years adds",
  });
  value("step.labyear.cv.next.max_abs", Math.max(...stepsOf(fitAt(next.ridges)).map(Math.abs)), {
    unit: "index",
    label: "Largest absolute step of a lab-year at the next stronger ridge",
  });
}

function recordSteps({ value, table, settings }: StudyContext, steps: Effect[]): void {
  const keyOf = slugs(steps.map(({ label }) => label));
  const rows = steps.map(({ label: group, value: step, se, clusteredSe }) => {
    const key = `step.labyear.${keyOf(group)}`;
    value(key, { value: step, se }, { unit: "index", label: `Step of ${group}` });
    value(`${key}.z`, step / se, { unit: "z", label: `Step of ${group} over its error` });
    const focus = mergedName(group.slice(0, group.lastIndexOf(" ")), settings) === settings.focus;
    return { group, focus, step, se, z: step / se, clustered_se: clusteredSe };
  });
  table("step.labyear", rows);

  const [extreme] = rows.toSorted((a, b) => Math.abs(b.z) - Math.abs(a.z));
  const clear = rows.filter(({ z }) => Math.abs(z) >= criticalZ(settings)).map(({ group }) => group);
  value("step.labyear.identified", rows.length, { unit: "count", label: "Lab-years whose step can be estimated" });
  value("step.labyear.clear", clear, { label: "Lab-years whose step is clear" });
  value("step.labyear.expected", withDefaults(settings).significance * rows.length, {
    label: "Lab-years whose step would be clear by chance",
  });
  value("step.labyear.extreme", extreme.group, { label: "The lab-year with the largest |z|" });
  value("step.labyear.extreme.z", extreme.z, { unit: "z", label: `Step of ${extreme.group} over its error` });
  value("step.labyear.extreme.p", Math.min(1, rows.length * twoSidedP(extreme.z)), {
    unit: "p",
    label: "Its p-value times the number of lab-years (Bonferroni)",
  });
}

/** The precision-weighted mean, and Wald's test on the differences from the first step, both model-based. */
function recordEquality({ value }: StudyContext, fitted: Fit): void {
  const covariance = covarianceOf(fitted);
  const weights = meanWeights(fitted);
  value(
    "step.labyear.mean",
    { value: covariance.value(weights), se: covariance.modelSe(weights) },
    { unit: "index", label: "Precision-weighted mean of the steps by lab and year" },
  );

  const term = termOf(fitted.design, "step");
  const differences = term.labels
    .slice(1)
    .map((_, index): Combination => ({ step: pick(term, index + 1).with(0, -1) }));
  const sizes = Matrix.columnVector(differences.map((difference) => covariance.value(difference)));
  const statistic = sizes.dot(solve(new Matrix(covariance.matrix(differences)), sizes));
  value("step.labyear.equal.chi2", statistic, { label: "Wald statistic for equal steps in all lab-years" });
  value("step.labyear.equal.p", chiSquareP(statistic, differences.length), {
    unit: "p",
    label: "p-value for equal steps in all lab-years",
  });
}
