import type { Results } from "../../../analysis/artifacts/types.ts";
import { groupBy } from "../../../analysis/core/groups.ts";
import type { Mark, RunScore } from "../score.ts";
import { type Criterion, keyOf, runKey, type Task } from "../sheets/types.ts";
import { type RankingRow, rowsOf } from "../tables.ts";

type Side = Pick<Results, "tables">;

/** Null on the side that lacks the thing. */
export interface Pair<Row> {
  old: Row | null;
  new: Row | null;
}

export interface RankChange extends Pair<Pick<RankingRow, "rank" | "overall">> {
  model: string;
  /** The models that it was not ahead of and now is, and those that were not ahead of it and now are. */
  passed: string[];
  passedBy: string[];
}

export interface GradeChange extends Pair<Pick<Mark, "earned" | "points" | "rule" | "counts" | "notes">> {
  criterion: string;
}

export interface RunChange extends Pair<RunScore> {
  model: string;
  task: string;
  /** What it did to the model's overall score. Null unless the model is ranked on the same tasks on both sides. */
  effect: number | null;
  /** Empty where a side lacks the whole run. */
  grades: GradeChange[];
  eventNotesChanged: boolean;
}

export interface Changes {
  ranks: RankChange[];
  runs: RunChange[];
  tasks: Pair<Task>[];
  rubric: Pair<Criterion>[];
}

/** Matches rows by key, in the new side's order and then the old one's. */
function pairUp<Row>(before: Row[], after: Row[], key: (row: Row) => string): (Pair<Row> & { either: Row })[] {
  const [old, now] = [before, after].map((rows) => new Map(rows.map((row) => [key(row), row])));
  const rows = [...after, ...before.filter((row) => !now.has(key(row)))];
  return rows.map((either) => ({ either, old: old.get(key(either)) ?? null, new: now.get(key(either)) ?? null }));
}

const differs = (pair: Pair<unknown>): boolean => JSON.stringify(pair.old) !== JSON.stringify(pair.new);

function changed<Row>(before: Row[], after: Row[], key: (row: Row) => string): Pair<Row>[] {
  return pairUp(before, after, key).flatMap(({ either: _, ...pair }) => (differs(pair) ? [pair] : []));
}

function compareRanks(before: Side, after: Side): RankChange[] {
  const pairs = pairUp(rowsOf(before, "ranking"), rowsOf(after, "ranking"), ({ model }) => model);
  const ranked = pairs.flatMap(({ either: { model }, old, new: now }) =>
    old?.rank && now?.rank ? [{ model, old: old.rank, now: now.rank }] : [],
  );
  const overtook = (a?: (typeof ranked)[number], b?: (typeof ranked)[number]): boolean =>
    !!a && !!b && a.old >= b.old && a.now < b.now;
  return pairs
    .filter(({ old, new: now }) => (old?.rank ?? null) !== (now?.rank ?? null))
    .map(({ either: { model }, old, new: now }) => {
      const own = ranked.find((other) => other.model === model);
      return {
        model,
        old: old && { rank: old.rank, overall: old.overall },
        new: now && { rank: now.rank, overall: now.overall },
        passed: ranked.filter((other) => overtook(own, other)).map((other) => other.model),
        passedBy: ranked.filter((other) => overtook(other, own)).map((other) => other.model),
      };
    });
}

function compareMarks(before: Mark[] = [], after: Mark[] = []): GradeChange[] {
  const gradeOf = (mark: Mark | null): GradeChange["old"] =>
    mark && { earned: mark.earned, points: mark.points, rule: mark.rule, counts: mark.counts, notes: mark.notes };
  // A new rule or worth is the rubric's change. It is also this run's only where it alters what the run is given.
  const given = (grade: GradeChange["old"]): unknown => [
    grade?.earned,
    (grade?.counts && grade.points) || null,
    grade?.notes,
  ];
  return pairUp(before, after, ({ criterion }) => criterion)
    .map((pair) => ({ criterion: pair.either.criterion, old: gradeOf(pair.old), new: gradeOf(pair.new) }))
    .filter((pair) => differs({ old: given(pair.old), new: given(pair.new) }));
}

/** Each task's share of the overall score. */
function weightsOf(tasks: Task[]): Map<string, number> {
  const categories = [...groupBy(tasks, ({ category }) => category).values()];
  return new Map(categories.flatMap((own) => own.map(({ task }) => [task, 1 / (own.length * categories.length)])));
}

function compareRuns(before: Side, after: Side): RunChange[] {
  const [old, now] = [before, after].map((side) => ({
    marks: groupBy(rowsOf(side, "grades"), runKey),
    events: groupBy(
      rowsOf(side, "events").filter(({ notes }) => notes !== null),
      runKey,
    ),
    ranked: new Set(rowsOf(side, "ranking").flatMap(({ model, rank }) => (rank === null ? [] : model))),
    weights: weightsOf(rowsOf(side, "tasks")),
  }));
  const sameWeights = [...old.weights, ...now.weights].every(
    ([task]) => old.weights.get(task) === now.weights.get(task),
  );
  return pairUp(rowsOf(before, "runs"), rowsOf(after, "runs"), runKey)
    .map(({ either, ...pair }): RunChange => {
      const [{ model, task }, key] = [either, runKey(either)];
      const move = pair.old && pair.new && pair.new.score - pair.old.score;
      const isComparable = move !== null && sameWeights && old.ranked.has(model) && now.ranked.has(model);
      return {
        model,
        task,
        ...pair,
        effect: isComparable ? Number((move * (now.weights.get(task) ?? 0)).toPrecision(6)) : null,
        grades: move === null ? [] : compareMarks(old.marks.get(key), now.marks.get(key)),
        eventNotesChanged: move !== null && differs({ old: old.events.get(key), new: now.events.get(key) }),
      };
    })
    .filter((run) => differs(run) || run.grades.length > 0 || run.eventNotesChanged);
}

/** All that differs between two scorecards, from their published tables. */
export function compareScorecards(before: Side, after: Side): Changes {
  return {
    ranks: compareRanks(before, after),
    runs: compareRuns(before, after),
    tasks: changed(rowsOf(before, "tasks"), rowsOf(after, "tasks"), ({ task }) => task),
    rubric: changed(rowsOf(before, "rubric"), rowsOf(after, "rubric"), ({ task, criterion }) => keyOf(task, criterion)),
  };
}
