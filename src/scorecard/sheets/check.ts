import type { Problem } from "../../../analysis/core/errors.ts";
import { groupBy } from "../../../analysis/core/groups.ts";
import { someOf } from "../../../analysis/core/words.ts";
import type { Columns, Table, TableRow } from "../../../analysis/data/table/read.ts";
import { looseKey, quote, tidyName } from "../../../analysis/data/table/text.ts";
import type { Sheet } from "./columns.ts";
import { fold, Names } from "./names.ts";
import { keyOf, runKey, type SheetName } from "./types.ts";

/** A sheet is absent where it could not be read. The checks that need it are then left out, not failed. */
export type ReadSheets = { [Name in SheetName]?: Sheet<Name> };

type AnySheet = Table<Columns>;
type AnyRow = TableRow<Columns>;

interface Checker {
  problems: Problem[];
  notices: string[];
  report(sheet: AnySheet, row: AnyRow, column: string | null, message: string, hint?: string): void;
}

/**
 * Checks the sheets against each other, and gives every name in them the spelling of the sheet that brings it in.
 * A name that is unknown becomes null, so that it is reported once and not by every later check.
 */
export function checkSheets(sheets: ReadSheets): Pick<Checker, "problems" | "notices"> {
  const checker: Checker = {
    problems: [],
    notices: [],
    report(sheet, row, column, message, hint) {
      row.faulty = true;
      checker.problems.push(sheet.problem(row, column, message, hint));
    },
  };
  const { tasks, rubric, runs, grades, events } = sheets;
  for (const sheet of [tasks, runs]) {
    if (sheet?.rows.length === 0 && sheet.problems.length === 0)
      checker.problems.push({ file: sheet.file, message: "It has a header but no rows." });
  }
  checkNames(checker, sheets);
  checkOnce(checker, tasks, ["task"], "This task is already listed");
  checkOnce(checker, rubric, ["task", "criterion"], "This criterion is already listed");
  checkOnce(checker, runs, ["model", "task"], "This is a second run of the model on the task, after the one");
  checkOnce(checker, grades, ["model", "task", "criterion"], "This is a second grade for the criterion, after the one");
  if (rubric) checkRubric(checker, rubric, tasks);
  if (grades) checkGrades(checker, grades, rubric);
  if (events) checkKeywords(checker, events, "kind", ["intervention", "approval"]);
  if (runs) checkRuns(checker, runs, sheets);
  return checker;
}

function namesIn(rows: AnyRow[], column: string): Names {
  return new Names(rows.map(({ values }) => values[column] as string | null));
}

/** `source` says where the name should have been. */
function resolve(checker: Checker, sheet: AnySheet, row: AnyRow, column: string, known: Names, source: string): void {
  const written = row.values[column] as string | null;
  row.values[column] = known.find(written) ?? null;
  if (written === null || row.values[column] !== null) return;
  checker.report(sheet, row, column, `${source} has no ${column} ${quote(written)}`, known.hint(written));
}

function checkNames(checker: Checker, { tasks, rubric, runs, grades, events }: ReadSheets): void {
  const follow = (column: string, home: AnySheet | undefined, source: string, users: (AnySheet | undefined)[]) => {
    if (!home?.rows.length) return;
    const known = namesIn(home.rows, column);
    checker.notices.push(...known.notices(column));
    for (const sheet of [home, ...users]) {
      if (sheet) for (const row of sheet.rows) resolve(checker, sheet, row, column, known, source);
    }
  };
  follow("category", tasks, "tasks.csv", []);
  follow("task", tasks, "tasks.csv", [rubric, runs, grades, events]);
  follow("model", runs, "runs.csv", [grades, events]);

  // A slip here makes one category two, and so changes every model's weights without any error.
  const categories = namesIn(tasks?.rows ?? [], "category").all;
  for (const alike of groupBy(categories, (name) => looseKey(name).replace(/s$/, "")).values()) {
    if (alike.length > 1) checker.notices.push(`${alike.map(quote).join(" and ")} count as different categories.`);
  }

  if (!rubric || !grades) return;
  const byTask = groupBy(rubric.rows, ({ values }) => keyOf(values.task));
  const criteria = new Map([...byTask].map(([task, rows]) => [task, namesIn(rows, "criterion")]));
  for (const row of grades.rows) {
    const known = row.values.task === null ? undefined : criteria.get(keyOf(row.values.task));
    if (known) resolve(checker, grades, row, "criterion", known, "For this task, rubric.csv");
  }
}

function checkOnce(checker: Checker, sheet: AnySheet | undefined, columns: string[], opening: string): void {
  const lines = new Map<string, number>();
  for (const row of sheet?.rows ?? []) {
    const names = columns.map((column) => row.values[column]);
    if (!sheet || names.includes(null)) continue;
    const key = keyOf(...names.map((name) => fold(String(name))));
    if (lines.has(key)) checker.report(sheet, row, null, `${opening} on line ${lines.get(key)}`, "Keep one of them.");
    else lines.set(key, row.line);
  }
}

function checkKeywords(checker: Checker, sheet: AnySheet, column: string, allowed: string[], more = ""): void {
  for (const row of sheet.rows) {
    const written = row.values[column];
    if (written === null) continue;
    row.values[column] = allowed.find((keyword) => keyword === looseKey(String(written))) ?? null;
    if (row.values[column] !== null) continue;
    const hint = `Write ${allowed.map(quote).join(" or ")}${more}.`;
    checker.report(sheet, row, column, `${quote(String(written))} is not a ${column}`, hint);
  }
}

/** The table reader would take 50% for half a point. */
function checkPoints(checker: Checker, sheet: AnySheet, row: AnyRow, column: string): void {
  const [points, written] = [row.values[column] as number | null, tidyName(row.text[column])];
  if (points === null) return;
  const isPercent = written.normalize("NFKC").endsWith("%");
  if (isPercent) checker.report(sheet, row, column, `${quote(written)} is a percentage`, "Give it in points.");
  else if (points < 0) checker.report(sheet, row, column, `${quote(written)} is below zero`);
  if (isPercent || points < 0) row.values[column] = null;
}

const canCount = ({ values, faulty }: Sheet<"rubric">["rows"][number]): boolean =>
  faulty || (values.rule !== "excluded" && values.points !== 0);

function checkRubric(checker: Checker, rubric: Sheet<"rubric">, tasks: ReadSheets["tasks"]): void {
  checkKeywords(checker, rubric, "rule", ["optional", "excluded"], ", or leave it blank for a required criterion");
  for (const row of rubric.rows) checkPoints(checker, rubric, row, "points");
  const byTask = groupBy(rubric.rows, ({ values }) => keyOf(values.task));
  for (const row of tasks?.rows ?? []) {
    const criteria = byTask.get(keyOf(row.values.task)) ?? [];
    if (!tasks || row.values.task === null || criteria.some(canCount)) continue;
    const lack = criteria.length > 0 ? "only criteria that are excluded or worth no points" : "no criteria";
    checker.report(tasks, row, null, `rubric.csv has ${lack} for this task`, "Add a criterion, or take the task out.");
  }
}

function checkGrades(checker: Checker, grades: Sheet<"grades">, rubric: ReadSheets["rubric"]): void {
  const criteria = groupBy(rubric?.rows ?? [], ({ values }) => keyOf(values.task, fold(values.criterion ?? "")));
  for (const row of grades.rows) {
    const { task, criterion: name } = row.values;
    const listed = task === null || name === null ? undefined : criteria.get(keyOf(task, fold(name)));
    const criterion = listed?.length === 1 ? listed[0] : undefined;
    if (criterion && isRequired(criterion) && row.values.earned === null && !row.faulty)
      checker.report(grades, row, "earned", "The grade of a required criterion is missing", MISSING_HINT);
    checkPoints(checker, grades, row, "earned");
    // An unquoted 2,5 fills the two columns exactly, so the table reader cannot see that it was split.
    if (/^\d+,\d{1,3}$/.test(`${row.text.earned},${row.text.notes}`)) {
      const [whole, rest] = [row.text.earned, row.text.notes];
      const message = `The grade ${whole} and the note "${rest}" may be the one number ${whole},${rest}`;
      checker.report(grades, row, "earned", message, `Write ${whole}.${rest}, or add a word to the note.`);
    }
    const [{ earned }, points] = [row.values, criterion?.values.points ?? null];
    if (earned === null || points === null || earned <= points) continue;
    const hint = `Grades are in points. The criterion is on line ${criterion?.line} of rubric.csv.`;
    checker.report(grades, row, "earned", `${earned} is more than the ${points} that the criterion is worth`, hint);
  }
}

const MISSING_HINT =
  'Grade it (0 if nothing was earned), or mark the criterion "optional" or "excluded" in rubric.csv.';

const isRequired = ({ values, faulty }: Sheet<"rubric">["rows"][number]): boolean => !faulty && values.rule === null;

function checkRuns(checker: Checker, runs: Sheet<"runs">, { rubric, grades, events }: ReadSheets): void {
  const isNamed = ({ values }: AnyRow): boolean => values.model !== null && values.task !== null;
  const byRun = groupBy(runs.rows.filter(isNamed), ({ values }) => runKey(values));
  for (const sheet of [grades, events]) {
    if (!sheet || runs.rows.length === 0) continue;
    const rows: (Sheet<"grades"> | Sheet<"events">)["rows"][number][] = sheet.rows;
    for (const [key, [first]] of groupBy(rows.filter(isNamed), ({ values }) => runKey(values))) {
      const hint = "Add the run, or take out every row about it here.";
      if (!byRun.has(key)) checker.report(sheet, first, null, "runs.csv has no run of this model on this task", hint);
    }
  }

  if (!rubric || !grades) return;
  const criteriaOf = groupBy(rubric.rows, ({ values }) => keyOf(values.task));
  const gradesOf = groupBy(grades.rows, ({ values }) => runKey(values));
  for (const [key, [run]] of byRun) {
    const criteria = criteriaOf.get(keyOf(run.values.task)) ?? [];
    const given = new Map(gradesOf.get(key)?.map((row) => [fold(row.values.criterion ?? ""), row]));
    const gradeOf = ({ values }: (typeof criteria)[number]) => given.get(fold(values.criterion ?? ""));
    const missing = criteria.filter((row) => isRequired(row) && !gradeOf(row));
    const counting = criteria.filter(canCount);
    const isLeftOut = (row: (typeof criteria)[number]): boolean =>
      row.values.rule === "optional" && (gradeOf(row)?.values.earned ?? null) === null && !gradeOf(row)?.faulty;
    if (missing.length > 0) {
      const names = someOf(missing.map(({ values }) => quote(values.criterion ?? "")));
      const noun = missing.length === 1 ? "criterion" : "criteria";
      const hint = given.size > 0 ? MISSING_HINT : "Grade the run, or take it out to show the model as incomplete.";
      checker.report(runs, run, null, `grades.csv has no grade for this run on the required ${noun} ${names}`, hint);
    } else if (counting.length > 0 && counting.every(isLeftOut)) {
      const hint = "Grade at least one, or take the run out to show the model as incomplete.";
      checker.report(runs, run, null, "No points are possible: none of this run's optional criteria was graded", hint);
    }
  }
}
