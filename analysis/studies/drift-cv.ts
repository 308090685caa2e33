import {
  compareText,
  defineStudy,
  type Effect,
  effectsOf,
  type Fit,
  type StudyContext,
  slugs,
  sum,
} from "eci-report/study";
import { countTrends } from "./curves/trends.ts";
import type { BaseErrors } from "./cv.ts";
import { LATER_PARTITIONS, recordComparison, recordOverPartitions } from "./folds/partitions.ts";
import {
  BASE_ONLY,
  bestTrial,
  repartition,
  ridgeFitter,
  STEP_RIDGES,
  scoreRidges,
  searchGrid,
  type Trial,
} from "./folds/ridge-search.ts";
import type { StepSearch } from "./step-cv.ts";

const DRIFT_RIDGES = [1e-3, 0.01, 0.1, 1, 3, 10, 30, 100, 1e3];
const STRONGEST = 3;

export default defineStudy({
  id: "drift-cv",
  title: "Rung 2: whether drift predicts, and each benchmark's drift",
  prefixes: ["drift.cv", "drift.ridge", "drift.kappa", "drift.trend"],
  needs: ["cv", "step-cv"],
  tasks: [scoreRidges, repartition],
  async run(context): Promise<Trial[]> {
    const base = context.resultOf<BaseErrors>("cv").warm;
    const steps = context.resultOf<StepSearch>("step-cv");
    const grid = { step: [...STEP_RIDGES, Infinity], drift: DRIFT_RIDGES };
    const trials = await searchGrid(context, grid);
    const joint = bestTrial(trials);
    const later = await context.map(repartition, { grid, from: joint.ridges }, LATER_PARTITIONS);
    const chosen = [joint.ridges, ...later.map((partition) => partition.chosen)];
    context.value("drift.cv.step_ridge", joint.ridges.step, { label: "Ridge on the steps chosen with the drift's" });
    recordOverPartitions(
      context,
      "drift.ridge",
      chosen.map(({ drift }) => drift),
      { label: "Finite ridge on the drifts that predicts best" },
    );

    const overPartitions = async (first: Trial): Promise<number[][]> => {
      const items = LATER_PARTITIONS.map((partition) => ({ ridges: first.ridges, partition }));
      const rest = first === joint ? later : await context.map(scoreRidges, "merged", items);
      return [first, ...rest].map(({ errors }) => errors);
    };
    const sameDrift = trials.filter(({ ridges }) => ridges.drift === joint.ridges.drift);
    const alone = await overPartitions(bestTrial(sameDrift, ({ step }) => step === Infinity));
    const stepped = await overPartitions(bestTrial(sameDrift, ({ step }) => step < Infinity));
    recordComparison(context, "drift.cv", "drift", alone, base);
    recordOverPartitions(
      context,
      "drift.cv.steps_change",
      stepped.map((folds, partition) => sum(folds) - sum(alone[partition])),
      { label: "Further change in held-out squared error from the labs' steps, given drift" },
    );

    const fitAt = ridgeFitter(context);
    const fits = chosen.map(fitAt);
    recordDrifts(context, fits);
    recordTrends(context, steps.chosen.map(fitAt), fits);
    return [{ ridges: BASE_ONLY, errors: base[0] }, ...steps.trials, ...trials];
  },
});

/** `fits` are at each partition's choice of ridges. */
function recordDrifts(context: StudyContext, fits: Fit[]): void {
  const { value, table } = context;
  const { panel } = fits[0].design;
  const byPartition = fits.map((fitted) => effectsOf(fitted, "drift"));
  const [drifts] = byPartition;
  const keyOf = slugs([...panel.benchmarks, ".significant", ".clear", ".falling", ".rising"]);
  for (const [j, drift] of drifts.entries()) {
    const sizes = byPartition.map((partition) => partition[j].value);
    value(`drift.kappa.${keyOf(drift.label)}`, drift, {
      unit: "index/year",
      label: `Drift of ${drift.label}`,
      range: [Math.min(...sizes), Math.max(...sizes)],
    });
  }

  const clear = byPartition.map((partition) => partition.filter((drift) => Math.abs(drift.value) > 2 * drift.se));
  recordOverPartitions(
    context,
    "drift.kappa.significant",
    clear.map(({ length }) => length),
    { unit: "count", label: "Drifts over two standard errors from zero" },
  );
  value(
    "drift.kappa.clear",
    clear[0].map(({ label }) => label),
    { label: "Benchmarks with such a drift" },
  );
  const named = [["falling", -1] as const, ["rising", 1] as const].flatMap(([key, sign]) => {
    const strongest = clear[0].filter((drift) => sign * drift.value > 0).sort((a, b) => sign * (b.value - a.value));
    const names = strongest.slice(0, STRONGEST).map(({ label }) => label);
    value(`drift.kappa.${key}`, names, { label: `Benchmarks with the strongest clearly ${key} drifts` });
    return names;
  });

  const released = new Map(panel.cells.map((cell) => [cell.benchmark, cell.benchmarkDate]));
  const dateOf = ({ label }: Effect): string => released.get(label) as string;
  table(
    "drift.kappa",
    drifts
      .toSorted((a, b) => compareText(dateOf(a), dateOf(b)))
      .map((drift, index) => ({
        ...{ benchmark: drift.label, date: dateOf(drift), order: index + 1, drift: drift.value, se: drift.se },
        ...{ clear: clear[0].includes(drift), strongest: named.includes(drift.label) },
      })),
  );
}

function recordTrends(context: StudyContext, before: Fit[], after: Fit[]): void {
  context.value("drift.trend.tested", countTrends(before[0]).tested, {
    unit: "count",
    label: "Benchmarks tested for a trend in their residuals",
  });
  for (const [key, fits] of Object.entries({ before, after })) {
    recordOverPartitions(
      context,
      `drift.trend.${key}`,
      fits.map((fitted) => countTrends(fitted).found),
      { unit: "count", label: `Benchmarks whose residuals trend with the gap, ${key} adding drift` },
    );
  }
}
