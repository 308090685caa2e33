import { type Problem, ReportError } from "../../../analysis/core/errors.ts";
import { groupBy } from "../../../analysis/core/groups.ts";
import { compareText } from "../../../analysis/core/names.ts";
import { someOf } from "../../../analysis/core/words.ts";
import { gather, throwProblems } from "../../../analysis/data/table/problems.ts";
import type { TableFile } from "../../../analysis/data/table/read.ts";
import { quote, tidyName } from "../../../analysis/data/table/text.ts";
import { checkSheets, type ReadSheets } from "./check.ts";
import { readSheet, SHEET_NAMES } from "./columns.ts";
import type { SheetName, Sheets } from "./types.ts";

export type SheetFiles = Partial<Record<SheetName, TableFile>>;

/** Reads and checks the sheets. Throws every fault in them at once, together with those `found` before. */
export function readSheets(files: SheetFiles, found: Problem[] = []): { sheets: Sheets; notices: string[] } {
  const problems: Problem[] = [];
  const read: ReadSheets = {};
  const notices: string[] = [];
  for (const name of SHEET_NAMES) {
    const file = files[name];
    const sheet = file && gather(problems, () => readSheet(name, file));
    if (!sheet) continue;
    Object.assign(read, { [name]: sheet });
    for (const problem of sheet.problems) problems.push(problem);
    if (sheet.remarks.length > 0)
      notices.push(`These lines of ${name}.csv hold no row and were ignored: ${someOf(sheet.remarks.map(quote))}.`);
  }
  const checked = checkSheets(read);
  // Sheet by sheet in the order in which they build on each other, so that a cause comes before its effects.
  const listed = [...found];
  const byFile = groupBy([...problems, ...checked.problems], ({ file = "" }) => file);
  for (const name of SHEET_NAMES) gather(listed, () => throwProblems(byFile.get(files[name]?.name ?? "") ?? []));
  if (listed.length > 0) throw new ReportError(listed);
  return { sheets: arrange(read), notices: [...notices, ...checked.notices] };
}

/** The checks have left no null where the types allow none. */
function arrange(read: ReadSheets): Sheets {
  const rows = SHEET_NAMES.map((name) => [name, read[name]?.rows.map(({ values }) => values) ?? []]);
  const { tasks, rubric, runs, grades, events }: Sheets = Object.fromEntries(rows);
  const oneLine = (text: string | null): string | null => tidyName(text ?? "") || null;
  const sorted = <Row extends object>(unsorted: Row[]): Row[] =>
    unsorted
      .map((row) => ({ row, key: JSON.stringify(Object.values(row)) }))
      .sort((a, b) => compareText(a.key, b.key))
      .map(({ row }) => row);
  return {
    tasks,
    rubric,
    runs: sorted(runs.map((run) => ({ ...run, harness: oneLine(run.harness), reasoning: oneLine(run.reasoning) }))),
    grades: sorted(grades.filter(({ earned, notes }) => earned !== null || notes !== null)),
    events: sorted(events),
  };
}
