import type { Results, Row } from "../../analysis/artifacts/types.ts";
import { groupBy } from "../../analysis/core/groups.ts";
import { whyUnavailable } from "../prose/lookup.ts";
import type { Recorded } from "../site/data-table.ts";

const groupings = new WeakMap<Row[], Map<string, Map<string, Recorded[]>>>();

/** None where the report lacks the table. */
export function allRows({ tables }: Results, table: string): Recorded[] {
  return tables[table]?.rows.map((row, index) => ({ table, index, row })) ?? [];
}

/** The rows that have a name in a column. Each table is grouped once, for all the pages that read it. */
export function rowsOf(results: Results, table: string, field: string, name: unknown): Recorded[] {
  const rows = results.tables[table]?.rows;
  if (!rows || typeof name !== "string") return [];
  const byField = groupings.get(rows) ?? new Map<string, Map<string, Recorded[]>>();
  groupings.set(rows, byField);
  if (!byField.has(field))
    byField.set(
      field,
      groupBy(allRows(results, table), ({ row }) => JSON.stringify(row[field])),
    );
  return byField.get(field)?.get(JSON.stringify(name)) ?? [];
}

export function rowOf(...where: Parameters<typeof rowsOf>): Recorded | undefined {
  return rowsOf(...where)[0];
}

/** Why a report lacks a table, if it does. */
export function whyLacking(results: Results, table: string): string | undefined {
  if (Object.hasOwn(results.tables, table)) return undefined;
  return whyUnavailable(results, table) ?? "This report does not run the study that gives it.";
}

export function largestFirst(rows: Recorded[], size: (row: Row) => number): Recorded[] {
  return rows.toSorted((a, b) => size(b.row) - size(a.row));
}

const collator = new Intl.Collator("en", { numeric: true });

/** As a reader would look for them: without regard to case, and with "9" before "10". */
export function inOrderOf(rows: Recorded[], text: (row: Row) => unknown): Recorded[] {
  return rows.toSorted((a, b) => collator.compare(String(text(a.row)), String(text(b.row))));
}
