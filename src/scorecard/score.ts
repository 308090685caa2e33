import { distinct, groupBy } from "../../analysis/core/groups.ts";
import { mean, sum } from "../../analysis/core/statistics.ts";
import { type Criterion, type Run, runKey, type Sheets, type Task } from "./sheets/types.ts";

export type Settings = {
  /** What each intervention costs, in rubric points. */
  interventionPoints: number;
};

/** One criterion of one run. */
export type Mark = Criterion & { model: string; earned: number | null; counts: boolean; notes: string | null };

export type RunScore = Run & {
  earned: number;
  possible: number;
  interventions: number;
  approvals: number;
  deduction: number;
  /** From 0 to 100. */
  score: number;
};

export interface ModelScores {
  model: string;
  /** By task. */
  runs: Map<string, RunScore & { marks: Mark[] }>;
}

/** Sums of decimals are a little off: 0.1 + 0.2 less a deduction of 0.3 must be zero. */
const exact = (points: number): number => Number(points.toFixed(9));

/** Scores every run. The models are in order of name. */
export function scoreRuns({ rubric, runs, grades, events }: Sheets, { interventionPoints }: Settings): ModelScores[] {
  const criteriaOf = groupBy(rubric, ({ task }) => task);
  const [gradesOf, eventsOf] = [groupBy(grades, runKey), groupBy(events, runKey)];
  const scored = runs.map((run) => {
    const given = new Map(gradesOf.get(runKey(run))?.map((grade) => [grade.criterion, grade]));
    const marks = (criteriaOf.get(run.task) ?? []).map((criterion): Mark => {
      const { earned = null, notes = null } = given.get(criterion.criterion) ?? {};
      return {
        model: run.model,
        ...criterion,
        earned,
        counts: criterion.rule !== "excluded" && earned !== null,
        notes,
      };
    });
    const counted = marks.filter(({ counts }) => counts);
    const earned = exact(sum(counted.map((mark) => mark.earned ?? 0)));
    const possible = exact(sum(counted.map(({ points }) => points)));
    const [interventions, approvals] = ["intervention", "approval"].map(
      (kind) => eventsOf.get(runKey(run))?.filter((event) => event.kind === kind).length ?? 0,
    );
    const deduction = exact(interventions * interventionPoints);
    const score = (100 * Math.max(0, earned - deduction)) / possible;
    return { ...run, earned, possible, interventions, approvals, deduction, score, marks };
  });
  const byModel = groupBy(scored, ({ model }) => model);
  return distinct(byModel.keys()).map((model) => ({
    model,
    runs: new Map(byModel.get(model)?.map((run) => [run.task, run])),
  }));
}

function meanOfAll(scores: (number | null)[]): number | null {
  return scores.includes(null) ? null : mean(scores as number[]);
}

/** The mean of each category's tasks, or null where the model lacks a run of one. */
export function categoryScores({ runs }: ModelScores, tasks: Task[]): Map<string, number | null> {
  const categories = [...groupBy(tasks, ({ category }) => category)];
  return new Map(
    categories.map(([category, own]) => [category, meanOfAll(own.map(({ task }) => runs.get(task)?.score ?? null))]),
  );
}

/** The mean of the categories, or null where the model lacks any run. */
export function overallScore(scores: ModelScores, tasks: Task[]): number | null {
  return meanOfAll([...categoryScores(scores, tasks).values()]);
}
