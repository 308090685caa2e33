import { type Problem, ReportError } from "../../core/errors.ts";
import { type Columns, type Conventions, interpret, type Values } from "./columns.ts";
import { locateColumns, locateHeader, positionsOf } from "./header.ts";
import { checkExtent, eachRecordBelow, type TableSource } from "./records.ts";
import { shapeChecker } from "./shape.ts";
import { quote, tidyName } from "./text.ts";

export type { Column, Columns } from "./columns.ts";
export type { TableFile, TableSource } from "./records.ts";

const MOST_ODD_ROWS = 1000;

export interface TableRow<C extends Columns> {
  line: number;
  /** Null where a value is missing or faulty. */
  values: Values<C>;
  /** The fields as they were written. */
  text: Record<keyof C, string>;
  /** Whether one of the table's problems concerns a value in this row. */
  faulty: boolean;
}

export interface Table<C extends Columns> {
  file: string;
  /** The headings as they were written, of the columns that the file has. */
  headings: Partial<Record<keyof C, string>>;
  rows: TableRow<C>[];
  /** Lines of text that are not rows, such as a source under the table. */
  remarks: string[];
  /** Faults in rows. The caller adds its own, and reports them together with `throwProblems`. */
  problems: Problem[];
  /** A problem with a field or a row, which names the file, line, column and what the row is about. `message` has no full stop. */
  problem(row: TableRow<C>, key: (keyof C & string) | null, message: string, hint?: string): Problem;
}

export interface TableOptions<C extends Columns> extends Conventions {
  /** The columns whose values tell a reader which row a message is about. */
  subject?: (keyof C & string)[];
  limit?: { rows: number; hint?: string };
}

/**
 * Reads a table as people save it: with any usual separator, under a title, with headings in any case and order, and
 * with numbers and dates in local spellings. Throws a `ReportError` if it is no table or lacks a column.
 */
export function readTable<const C extends Columns>(
  file: TableSource,
  columns: C,
  options: TableOptions<C> = {},
): Table<C> {
  const { subject = [], limit = { rows: 1_000_000 } } = options;
  const tooMany = (): ReportError =>
    new ReportError({ file: file.name, message: "There are more rows than the limit allows.", hint: limit.hint });
  checkExtent(file, limit.rows, tooMany);
  const required = Object.entries(columns).flatMap(([key, { heading = key, optional }]) => (optional ? [] : heading));
  const header = locateHeader(file, required);
  const positions = locateColumns(file, header, columns);

  const table: Table<C> = {
    file: file.name,
    headings: Object.fromEntries([...positions].map(([key, [at]]) => [key, header.fields[at]])) as Table<C>["headings"],
    rows: [],
    remarks: [],
    problems: [],
    problem(row, key, message, hint) {
      const about = subject.filter((other) => other !== key && row.text[other] !== "");
      const names = about.map((other) => `${other} ${quote(tidyName(row.text[other]))}`).join(", ");
      const column = key === null ? undefined : (table.headings[key] ?? columns[key].heading ?? key);
      return { file: file.name, line: row.line, column, message: `${message}${names && ` (${names})`}.`, hint };
    },
  };

  const keys = Object.keys(columns) as (keyof C & string)[];
  const check = shapeChecker(header, columns, positions);
  let count = 0;
  eachRecordBelow(file, header, (record) => {
    if (++count > limit.rows) throw tooMany();
    const shape = check(record);
    if (shape === "heading") return;
    if (shape !== "row" && table.problems.length + table.remarks.length >= MOST_ODD_ROWS) {
      const message = `Reading stopped here, after ${MOST_ODD_ROWS} rows that do not fit the header.`;
      throw new ReportError([...table.problems.slice(0, 10), { file: file.name, line: record.line, message }]);
    }
    if (shape === "remark") return void table.remarks.push(tidyName(record.fields.join(" ")));
    const text = {} as TableRow<C>["text"];
    for (const key of keys) text[key] = record.fields[positions.get(key)?.[0] ?? -1]?.trim() ?? "";
    const row = { line: record.line, values: {} as Values<C>, text, faulty: false };
    if (shape === "row") table.rows.push(row);
    else table.problems.push(table.problem(row, null, shape.message, shape.hint));
  });
  fillValues(table, columns, options, header.separator);
  return table;
}

function fillValues<C extends Columns>(table: Table<C>, columns: C, conventions: Conventions, separator: string): void {
  const keys = Object.keys(columns) as (keyof C & string)[];
  const distinct = keys.map((key) => ({
    type: columns[key].type,
    texts: new Set(table.rows.map((row) => row.text[key])),
  }));
  interpret(distinct, conventions, separator).forEach((readings, index) => {
    const key = keys[index];
    const { filled, lenient } = columns[key];
    let saidAmbiguous = false;
    for (const row of table.rows) {
      const reading = readings.get(row.text[key]) ?? (filled ? { message: "A value is missing" } : null);
      const fault = typeof reading === "object" ? reading : null;
      (row.values as Record<string, unknown>)[key] = fault ? null : reading;
      if (!fault || (lenient && !fault.ambiguous)) continue;
      row.faulty = true;
      if (!(fault.ambiguous && saidAmbiguous)) table.problems.push(table.problem(row, key, fault.message, fault.hint));
      saidAmbiguous ||= fault.ambiguous === true;
    }
  });
}

/** The header that has most of these headings. */
export function headingsOf(file: TableSource, headings: readonly string[]): string[] {
  return locateHeader(file, headings).fields;
}

/** Whether a file's header has all of these headings. */
export function hasColumns(file: TableSource, headings: readonly string[]): boolean {
  const fields = headingsOf(file, headings);
  return headings.every((heading) => positionsOf(heading, fields).length > 0);
}
