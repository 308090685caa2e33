import { groupBy } from "../../../analysis/core/groups.ts";
import { count, signed, someOf } from "../../../analysis/core/words.ts";
import { formatValue } from "../../prose/format.ts";
import type { Item } from "../../review/write/blocks.ts";
import type { Criterion } from "../sheets/types.ts";
import type { Changes, GradeChange, RankChange, RunChange } from "./changes.ts";

const inQuotes = (text: string): string => `“${text}”`;

export function percent(score: number | null | undefined): string {
  return typeof score === "number" ? formatValue({ value: score, unit: "percent" }) : "–";
}

export function describeRank(standing: RankChange["old"]): string {
  return standing ? String(standing.rank ?? "incomplete") : "absent";
}

export function describeOvertaking({ passed, passedBy }: RankChange): string {
  const parts = [
    passed.length > 0 && `now ahead of ${someOf(passed, 3)}`,
    passedBy.length > 0 && `now behind ${someOf(passedBy, 3)}`,
  ];
  return parts.filter(Boolean).join("; ");
}

function describeMark(grade: GradeChange["old"]): string {
  if (!grade) return "not in the rubric";
  if (grade.counts) return `${grade.earned} of ${grade.points}`;
  if (grade.rule !== "excluded") return "not graded";
  return grade.earned === null ? "excluded" : `excluded (graded ${grade.earned})`;
}

function describeGrade({ criterion, old, new: now }: GradeChange): string {
  const [from, to] = [describeMark(old), describeMark(now)];
  const [oldNote, note] = [old?.notes ?? null, now?.notes ?? null];
  const noted = note === oldNote ? "" : note === null ? " Its note is gone." : ` New note: ${inQuotes(note)}`;
  return `${criterion}: ${from === to ? `still ${to}` : `${from} → ${to}`}.${noted}`;
}

const RUN_FIELDS = {
  interventions: "Interventions",
  deduction: "Points deducted",
  approvals: "Approvals",
  harness: "Harness",
  reasoning: "Reasoning",
  notes: "The run's note",
} as const;

function describeRun({ model, task, old, new: now, effect, grades, eventNotesChanged }: RunChange): Item {
  const score =
    old?.score === now?.score ? `still ${percent(now?.score)}` : `${percent(old?.score)} → ${percent(now?.score)}`;
  const fields = (Object.keys(RUN_FIELDS) as (keyof typeof RUN_FIELDS)[])
    .filter((field) => old?.[field] !== now?.[field])
    .map((field) => `${RUN_FIELDS[field]}: ${old?.[field] ?? "(blank)"} → ${now?.[field] ?? "(blank)"}`);
  const sameEvents = old?.interventions === now?.interventions && old?.approvals === now?.approvals;
  return {
    line: [{ strong: model }, ` on ${inQuotes(task)}: ${score}${effect ? ` (${signed(effect)} overall)` : ""}`],
    below: [
      ...grades.map(describeGrade),
      ...fields,
      ...(eventNotesChanged && sameEvents ? ["The notes on its events changed."] : []),
    ],
  };
}

/** Runs that came or went, a line for each model, and then the others by how far they moved a score. */
export function describeRuns(runs: RunChange[]): Item[] {
  const whole = (verb: string, some: RunChange[]): Item[] =>
    [...groupBy(some, ({ model }) => model)].map(([model, own]) => {
      const tasks = own.map((run) => `${inQuotes(run.task)} (${percent((run.new ?? run.old)?.score)})`);
      return { line: [{ strong: model }, `: ${count(own.length, "run")} ${verb}, of ${someOf(tasks, 3)}`] };
    });
  const size = ({ effect, old, new: now }: RunChange): number =>
    Math.abs(effect ?? (now?.score ?? 0) - (old?.score ?? 0));
  const edited = runs.filter((run) => run.old && run.new).sort((a, b) => size(b) - size(a));
  return [
    ...whole(
      "added",
      runs.filter((run) => !run.old),
    ),
    ...whole(
      "removed",
      runs.filter((run) => !run.new),
    ),
    ...edited.map(describeRun),
  ];
}

function describeCriterion(criterion: Criterion | null): string {
  return criterion ? `${count(criterion.points, "point")}, ${criterion.rule ?? "required"}` : "not in the rubric";
}

/** The changes that concern every model. A task that came or went stands for its criteria. */
export function describeSetup({ tasks, rubric }: Changes): Item[] {
  const whole = new Set(tasks.flatMap(({ old, new: now }) => (old && now ? [] : (old ?? now)?.task)));
  const ofTasks = tasks.map(({ old, new: now }) => {
    const what = !old
      ? `was added to ${now?.category}`
      : now
        ? `moved from ${old.category} to ${now.category}`
        : "was removed";
    return `The task ${inQuotes((old ?? now)?.task ?? "")} ${what}.`;
  });
  const ofCriteria = rubric.flatMap(({ old, new: now }) => {
    const { task = "", criterion = "" } = old ?? now ?? {};
    if (whole.has(task)) return [];
    return `In the rubric of ${inQuotes(task)}, ${inQuotes(criterion)}: ${describeCriterion(old)} → ${describeCriterion(now)}.`;
  });
  return [...ofTasks, ...ofCriteria].map((line) => ({ line }));
}

/** A few words for the verdict, such as "2 grades changed, 1 run added". */
export function summariseChanges({ runs, tasks, rubric }: Changes): string {
  const grades = runs.flatMap((run) => run.grades);
  const edited = runs.flatMap(({ old, new: now }) => (old && now ? [{ old, now }] : []));
  const isRegraded = ({ old, new: now }: GradeChange): boolean => (old?.earned ?? null) !== (now?.earned ?? null);
  const counts: [number, string, string][] = [
    [tasks.length, "task changed", "tasks changed"],
    [rubric.length, "criterion changed", "criteria changed"],
    [runs.filter(({ old }) => !old).length, "run added", "runs added"],
    [runs.filter(({ new: now }) => !now).length, "run removed", "runs removed"],
    [grades.filter(isRegraded).length, "grade changed", "grades changed"],
    [
      edited.filter(({ old, now }) => old.interventions !== now.interventions).length,
      "run's interventions changed",
      "runs' interventions changed",
    ],
  ];
  const parts = counts.filter(([number]) => number > 0).map((words) => count(...words));
  return parts.join(", ") || "only notes, approvals or harnesses";
}
