import { ReportError } from "../../../analysis/core/errors.ts";
import { type Columns, readTable, type Table, type TableFile } from "../../../analysis/data/table/read.ts";
import type { SheetName } from "./types.ts";

const name = { type: "name", filled: true } as const;
const notes = { type: "text", optional: true } as const;

export const COLUMNS = {
  tasks: { task: name, category: name },
  rubric: {
    task: name,
    criterion: name,
    points: { type: "number", filled: true },
    // So that a row may end before it. `readSheet` still asks for its heading.
    rule: { type: "name", optional: true },
  },
  // As text, because "None" is a level of reasoning and not a missing value.
  runs: { model: name, task: name, harness: { type: "text" }, reasoning: { type: "text" }, notes },
  grades: { model: name, task: name, criterion: name, earned: { type: "number" }, notes },
  events: { model: name, task: name, kind: name, notes },
} as const satisfies Record<SheetName, Columns>;

export const SHEET_NAMES = Object.keys(COLUMNS) as SheetName[];

/** A sheet as it was read, before any check against the others. */
export type Sheet<Name extends SheetName> = Table<(typeof COLUMNS)[Name]>;

const LIMIT = { rows: 50_000, hint: "A sheet may have 50,000 rows, since one page shows them all." };

export function readSheet<Name extends SheetName>(sheet: Name, file: TableFile): Sheet<Name> {
  const columns: Columns = COLUMNS[sheet];
  const subject = ["model", "task", "criterion"].filter((key) => key in columns);
  const table = readTable(file, columns, { subject, limit: LIMIT });
  if (sheet === "rubric" && !table.headings.rule) {
    const hint = 'Add it, and leave it blank except for criteria that are "optional" or "excluded".';
    throw new ReportError([{ file: file.name, message: 'There is no column "rule".', hint }, ...table.problems]);
  }
  return table as unknown as Sheet<Name>;
}
