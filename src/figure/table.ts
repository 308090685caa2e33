import type { Row, Unit } from "../../analysis/artifacts/types.ts";
import { ReportError } from "../../analysis/core/errors.ts";
import { didYouMean } from "../../analysis/core/suggest.ts";
import { formatValue } from "../prose/format.ts";
import type { Column } from "./define.ts";

export interface TableColumn {
  field: string;
  label: string;
  format: string;
  unit?: Unit;
  numeric: boolean;
}

export const NO_VALUE = "–";

/** One rounding for the whole column, so that its decimal points line up. */
function usualFormat(numbers: number[]): string {
  if (numbers.every(Number.isInteger)) return numbers.every((n) => n > 1900 && n < 2200) ? "0 plain" : "0";
  const largest = numbers.reduce((most, number) => Math.max(most, Math.abs(number)), 0);
  return largest >= 100 ? "1" : largest >= 1 ? "2" : largest >= 0.01 ? "3" : "2s";
}

export function resolveColumns(columns: Record<string, string | Column>, rows: Row[]): TableColumn[] {
  const known = [...new Set(rows.flatMap((row) => Object.keys(row)))];
  const problems = Object.keys(columns)
    .filter((field) => !known.includes(field))
    .map((field) => ({
      message: `The table has no column "${field}".`,
      hint: didYouMean(field, known) ?? `It has: ${known.join(", ")}.`,
    }));
  if (problems.length > 0) throw new ReportError(problems);
  return Object.entries(columns).map(([field, column]) => {
    const { label, format, unit }: Column = typeof column === "string" ? { label: column } : column;
    const numbers = rows.map((row) => row[field]).filter((value) => typeof value === "number");
    const numeric = numbers.length > 0;
    return { field, label, format: format ?? (numeric && !unit ? usualFormat(numbers) : ""), unit, numeric };
  });
}

/** A row as readers see it, one text for each column. */
export function formatRow(row: Row, columns: readonly TableColumn[]): string[] {
  return columns.map(({ field, format, unit }) => {
    const value = row[field];
    return value === null ? NO_VALUE : formatValue({ value, unit }, format);
  });
}
