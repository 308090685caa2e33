import { compareText } from "../core/names.ts";
import type { Row, Table, Value, Values } from "./types.ts";

/** Six significant digits, so that the last bits of a fit never show in a diff. Counts stay exact, and -0 is 0. */
export function roundNumber(number: number): number {
  return (Number.isSafeInteger(number) ? number : Number(number.toPrecision(6))) + 0;
}

function round<Given>(given: Given): Given {
  if (typeof given === "number") return roundNumber(given) as Given;
  return Array.isArray(given) ? (given.map(round) as Given) : given;
}

function roundFields<Fields extends Value | Row>(fields: Fields): Fields {
  const present = Object.entries(fields).filter(([, field]) => field !== undefined);
  return Object.fromEntries(present.map(([name, field]) => [name, round(field)])) as Fields;
}

export function sortRecord<Item>(
  record: Record<string, Item>,
  change = (item: Item): Item => item,
): Record<string, Item> {
  const keys = Object.keys(record).sort(compareText);
  return Object.fromEntries(keys.map((key) => [key, change(record[key])]));
}

export function roundValues(values: Values): Values {
  return sortRecord(values, roundFields);
}

export function roundTables(tables: Record<string, Table>): Record<string, Table> {
  return sortRecord(tables, (table) => ({ ...table, rows: table.rows.map(roundFields) }));
}
