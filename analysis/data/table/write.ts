import { stringify } from "csv-stringify/browser/esm/sync";

export type CsvValue = string | number | boolean | null | undefined;

/**
 * A table as CSV text. Text that a spreadsheet would run as a formula gets a leading apostrophe, which `readTable`
 * takes off again. Numbers are written as they are, so a negative one stays a number.
 */
export function writeCsv(rows: readonly Record<string, CsvValue>[], columns: readonly string[] = keysOf(rows)): string {
  const records = [columns, ...rows.map((row) => columns.map((column) => row[column]))];
  return stringify(
    records.map((record) => record.map(toField)),
    { quoted_match: /[;\t\r\n]|^\s|\s$/ },
  );
}

function keysOf(rows: readonly object[]): string[] {
  return [...new Set(rows.flatMap((row) => Object.keys(row)))];
}

function toField(value: CsvValue): string {
  if (typeof value !== "string") return String(value ?? "");
  return /^('*\s*[=+\-@]|[\t\r])/.test(value) ? `'${value}` : value;
}
