import type { Scalar, Unit, Values } from "../../analysis/artifacts/types.ts";
import { distinct, groupBy } from "../../analysis/core/groups.ts";
import { mean, sum } from "../../analysis/core/statistics.ts";
import { someOf } from "../../analysis/core/words.ts";
import { type Keys, keysFor } from "./keys.ts";
import { rankBy } from "./ranking.ts";
import { runKey } from "./sheets/types.ts";
import type { Tables } from "./tables.ts";

export const STUDY = "scorecard";

const NOBODY_RANKED = "No model has a run of every task, so none is ranked.";

class Recorder {
  readonly values: Values = {};
  readonly unavailable: Record<string, string> = {};

  add(key: string, value: Scalar, label: string, unit?: Unit): void {
    this.values[key] = { value, ...(unit && { unit }), label, study: STUDY };
  }
}

/** The values that the page and the findings can print and test, and the reason for each that there cannot be. */
export function valuesOf(tables: Tables): Pick<Recorder, "values" | "unavailable"> {
  const out = new Recorder();
  const keys = keysFor(tables.ranking, tables.tasks);
  for (const record of [recordScores, recordCounts, recordFirstPlace, recordCategories, recordStability])
    record(out, tables, keys);
  return out;
}

function recordScores(out: Recorder, { tasks, ranking, categories, runs }: Tables, keys: Keys): void {
  const scoreOf = new Map(runs.map((run) => [runKey(run), run.score]));
  const record = (
    key: string,
    model: string,
    over: Tables["tasks"],
    score: number | null,
    name: string,
    unit: Unit,
  ) => {
    const lacking = over.flatMap(({ task }) => (scoreOf.has(runKey({ model, task })) ? [] : `“${task}”`));
    if (score === null) out.unavailable[key] = `${model} has no run of ${someOf(lacking, 3)}.`;
    else out.add(key, score, `${model}: ${name}`, unit);
  };
  for (const { model, overall, rank } of ranking) {
    record(keys.overall(model), model, tasks, overall, "overall score", "percent");
    record(keys.rank(model), model, tasks, rank, "rank", "count");
    for (const one of tasks) {
      const score = scoreOf.get(runKey({ model, task: one.task })) ?? null;
      record(keys.task(model, one.task), model, [one], score, `score on the task ${one.task}`, "percent");
    }
  }
  const tasksOf = groupBy(tasks, ({ category }) => category);
  for (const { model, category, score } of categories) {
    const name = `score in the category ${category}`;
    record(keys.category(model, category), model, tasksOf.get(category) ?? [], score, name, "percent");
  }
}

function recordCounts(out: Recorder, { tasks, rubric, ranking, runs, harnesses }: Tables): void {
  const counts: Record<string, [number, string]> = {
    models: [ranking.length, "Models"],
    ranked: [ranking.filter(({ rank }) => rank !== null).length, "Models with a run of every task"],
    tasks: [tasks.length, "Tasks"],
    categories: [distinct(tasks.map(({ category }) => category)).length, "Categories"],
    criteria: [rubric.length, "Criteria"],
    optional: [rubric.filter(({ rule }) => rule === "optional").length, "Optional criteria"],
    excluded: [rubric.filter(({ rule }) => rule === "excluded").length, "Excluded criteria"],
    runs: [runs.length, "Runs"],
    interventions: [sum(runs.map(({ interventions }) => interventions)), "Interventions in all runs"],
    approvals: [sum(runs.map(({ approvals }) => approvals)), "Approvals in all runs"],
    harnesses: [distinct(runs.flatMap(({ harness }) => harness ?? [])).length, "Different harnesses"],
    exceptions: [harnesses.filter(({ task }) => task !== null).length, "Runs not on their model's usual set-up"],
    unrecorded: [runs.filter(({ harness }) => harness === null).length, "Runs whose harness is not recorded"],
  };
  for (const [name, [count, label]] of Object.entries(counts)) out.add(`count.${name}`, count, label, "count");
  const incomplete = ranking.filter(({ rank }) => rank === null).map(({ model }) => model);
  out.add("incomplete", incomplete, "Models that lack a run");
}

function recordFirstPlace(out: Recorder, { ranking }: Tables): void {
  const at = (wanted: number | null): Tables["ranking"] => ranking.filter(({ rank }) => rank === wanted);
  const namesOf = (rows: Tables["ranking"]): string[] => rows.map(({ model }) => model);
  const first = at(1);
  const next = at(first.length + 1);
  if (first.length === 0) {
    out.unavailable.first = NOBODY_RANKED;
    out.unavailable.next = NOBODY_RANKED;
    return;
  }
  out.add("first.models", namesOf(first), "The models in first place");
  out.add("first.score", Number(first[0].overall), "The highest overall score", "percent");
  if (next.length === 0) {
    out.unavailable.next = "No model ranks below first place.";
    return;
  }
  out.add("next.models", namesOf(next), "The models right behind first place");
  out.add("next.score", Number(next[0].overall), "The overall score right behind first place", "percent");
}

/** Over the ranked models alone, so that every category is judged on the same ones. */
function recordCategories(out: Recorder, { ranking, categories }: Tables, keys: Keys): void {
  const ranks = new Map(ranking.map(({ model, rank }) => [model, rank]));
  const ranked = categories.flatMap(({ score, ...row }) =>
    ranks.get(row.model) ? [{ ...row, score: score ?? 0 }] : [],
  );
  const byCategory = [...groupBy(ranked, ({ category }) => category)];
  if (byCategory.length === 0) {
    for (const prefix of ["category", "hardest", "easiest"]) out.unavailable[prefix] = NOBODY_RANKED;
    return;
  }
  const means = rankBy(
    byCategory.map(([category, rows]) => ({ category, score: mean(rows.map(({ score }) => score)) })),
  );
  for (const { category, score } of means)
    out.add(keys.categoryMean(category), score, `The ranked models' mean score in the category ${category}`, "percent");
  for (const [name, end] of Object.entries({ easiest: means[0], hardest: means[means.length - 1] })) {
    const tied = means.filter(({ rank }) => rank === end.rank).map(({ category }) => category);
    out.add(`${name}.categories`, tied, `The ${name} categories, by the ranked models' mean`);
    out.add(`${name}.score`, end.score, `The ranked models' mean score in the ${name} category`, "percent");
  }
  const beaten = byCategory.filter(
    ([, rows]) => !rankBy(rows).some((row) => row.rank === 1 && ranks.get(row.model) === 1),
  );
  const label = "Categories in which a model that ranks lower overall scores highest";
  out.add(
    "first.beaten",
    beaten.map(([category]) => category),
    label,
  );
}

function recordStability(out: Recorder, { ranking, stability, tasks }: Tables): void {
  if (stability.length === 0) {
    out.unavailable.stability =
      tasks.length < 2
        ? "There is only one task, so none can be left out."
        : "Fewer than two models have a run of every task, so there is no order to change.";
    return;
  }
  const moves = ranking.flatMap(({ rank, best, worst }) => (rank && best && worst ? [rank - best, worst - rank] : []));
  const tasksWhere = (test: (row: Tables["stability"][number]) => boolean): string[] =>
    stability.filter(test).map(({ task }) => task);
  out.add(
    "stability.any",
    tasksWhere(({ moved }) => moved > 0),
    "Tasks without which some rank changes",
  );
  out.add(
    "stability.first",
    tasksWhere((row) => row.first_changes),
    "Tasks without which first place changes",
  );
  out.add("stability.largest", Math.max(...moves), "The most places that a model moves without one task", "count");
}
