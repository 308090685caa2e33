import type { Results } from "../../analysis/artifacts/types.ts";
import type { Mark, RunScore } from "./score.ts";
import type { Criterion, RunEvent, Task } from "./sheets/types.ts";

/** A model that lacks a run has null for its rank and scores, and a `status` that says so. */
export type RankingRow = {
  model: string;
  rank: number | null;
  overall: number | null;
  /** Its best and worst rank with one task left out. Null where there is nothing to compare. */
  best: number | null;
  worst: number | null;
  interventions: number;
  status: "Incomplete" | null;
};

/** The rows of a scorecard's artifact tables. Models are in the order of the ranking throughout. */
export interface Tables {
  tasks: Task[];
  rubric: Criterion[];
  ranking: RankingRow[];
  categories: { model: string; category: string; score: number | null }[];
  runs: RunScore[];
  grades: Mark[];
  events: RunEvent[];
  /** A row without a task is the model's usual set-up, and the others are the runs that depart from it. */
  harnesses: { model: string; task: string | null; harness: string; reasoning: string }[];
  stability: { task: string; first_changes: boolean; moved: number; moves: string | null }[];
}

/** The rows of one of a scorecard's tables. */
export function rowsOf<Name extends keyof Tables>({ tables }: Pick<Results, "tables">, name: Name): Tables[Name] {
  return (tables[name]?.rows ?? []) as Tables[Name];
}
