import {
  covarianceOf,
  defineStudy,
  effectsOf,
  mergedName,
  type Row,
  type StudyContext,
  stepWeights,
  sum,
} from "eci-report/study";
import type { BaseErrors } from "./cv.ts";
import { foldsWon, LATER_PARTITIONS, PARTITIONS, recordComparison } from "./folds/partitions.ts";
import {
  BASE_ONLY,
  bestTrial,
  type Ridges,
  repartition,
  ridgeFitter,
  STEP_RIDGES,
  scoreRidges,
  searchGrid,
  type Trial,
} from "./folds/ridge-search.ts";

export interface StepSearch {
  /** The grid of the merged labs' steps, on the first partition. */
  trials: Trial[];
  /** The best finite ridge of each partition. */
  chosen: Ridges[];
}

const GRID = { step: STEP_RIDGES };

export default defineStudy({
  id: "step-cv",
  title: "Rung 1: whether the steps predict, under three groupings of the labs",
  prefixes: ["step.common.cv", "step.lab.cv", "step.groupings"],
  needs: ["step", "cv"],
  tasks: [scoreRidges, repartition],
  async run(context): Promise<StepSearch> {
    context.resultOf("step");
    const base = context.resultOf<BaseErrors>("cv").warm;
    const ridges = { ...BASE_ONLY, step: context.settings.ridges.step };
    const common = await context.map(
      scoreRidges,
      "common",
      PARTITIONS.map((partition) => ({ ridges, partition })),
    );
    recordComparison(
      context,
      "step.common.cv",
      "a common step",
      common.map(({ errors }) => errors),
      base,
    );

    const trials = await searchGrid(context, GRID);
    const best = bestTrial(trials);
    const later = await context.map(repartition, { grid: GRID, from: best.ridges }, LATER_PARTITIONS);
    const errors = [best, ...later].map((partition) => partition.errors);
    const chosen = [best.ridges, ...later.map((partition) => partition.chosen)];
    context.value("step.lab.cv.ridge", best.ridges.step, { label: "Finite ridge on the steps that predicts best" });
    recordComparison(context, "step.lab.cv", "the labs' steps", errors, base);
    await context.part("step.lab.cv.focus", () => recordShrunkenStep(context, chosen));

    await compareGroupings(context, best, base[0]);
    return { trials, chosen };
  },
});

function recordShrunkenStep(context: StudyContext, chosen: Ridges[]): void {
  const steps = chosen.map(ridgeFitter(context)).map((fitted) => covarianceOf(fitted).effect(stepWeights(fitted)));
  const sizes = steps.map(({ value }) => value);
  context.value("step.lab.cv.focus", steps[0], {
    unit: "index",
    label: `Step of ${context.settings.focus} at the ridge that predicts best`,
    range: [Math.min(...sizes), Math.max(...sizes)],
  });
}

/** One row for each group of the focus lab's models under each grouping. */
async function compareGroupings(context: StudyContext, merged: Trial, base: number[]): Promise<void> {
  const { settings } = context;
  const isFocus = (group: string): boolean =>
    mergedName(group, settings) === settings.focus || group.startsWith(`${settings.focus} (`);
  const names = { raw: "Names as in the data", merged: "Merged", split: "Split by model family" } as const;
  const rows: Row[] = [];
  const zs: number[] = [];
  for (const grouping of ["raw", "merged", "split"] as const) {
    const best = grouping === "merged" ? merged : bestTrial(await searchGrid(context, GRID, { grouping }));
    const steps = effectsOf(ridgeFitter(context, grouping)({ ...BASE_ONLY, step: settings.ridges.step }), "step");
    const comparison = {
      ridge: best.ridges.step,
      change: sum(best.errors) - sum(base),
      folds_won: foldsWon(best.errors, base),
    };
    const own = steps.filter((step) => isFocus(step.label)).sort((a, b) => a.se - b.se);
    if (own.length > 0) zs.push(own[0].value / own[0].se);
    for (const { label, value, se } of own) {
      rows.push({ grouping: names[grouping], groups: steps.length, group: label, step: value, se, ...comparison });
    }
  }
  context.table("step.groupings", rows);
  if (zs.length === 0) context.unavailable("step.groupings.z", `${settings.focus} has no step under any grouping.`);
  else {
    const label = `z of the best-measured group of ${settings.focus}'s models, over the groupings`;
    context.value("step.groupings.z.min", Math.min(...zs), { unit: "z", label: `Smallest ${label}` });
    context.value("step.groupings.z.max", Math.max(...zs), { unit: "z", label: `Largest ${label}` });
  }
}
