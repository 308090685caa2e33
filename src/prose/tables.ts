import type { PhrasingContent, RootContent, Table, TableCell, TableRow } from "mdast";
import type { Results, Row, Unit } from "../../analysis/artifacts/types.ts";
import { ReportError } from "../../analysis/core/errors.ts";
import { compareText } from "../../analysis/core/names.ts";
import { compileTest, type Scope } from "./expression.ts";
import type { Faults } from "./faults.ts";
import { formatValue, type Quantity, reviveInfinity } from "./format.ts";
import { expandKey, requireRows } from "./lookup.ts";
import type { Element, Printed } from "./nodes.ts";
import { isElement, missing, runTogether, text } from "./tree.ts";
import { aboutKey } from "./values.ts";

const UNITS: Unit[] = ["index", "index/year", "score", "years", "percent", "share", "p", "z", "count"];

/** A row, with its position in the artifact. */
type Entry = [index: number, row: Row];

export function tableCell(children: PhrasingContent[], columnSpan?: number): TableCell {
  return { type: "tableCell", children, data: { columnSpan } };
}

export function tableRow(children: TableCell[], role?: "highlight" | "group"): TableRow {
  return { type: "tableRow", children, data: { role } };
}

/** A cell of a recorded table as a value; `se` and `mcse` name other fields of its row. Null where it is empty. */
export function readCell(
  row: Row,
  { field = "", se, mcse, unit }: Record<string, string | undefined>,
): Quantity | null {
  const value = row[field] ?? null;
  const error = (name = ""): number | undefined => (typeof row[name] === "number" ? row[name] : undefined);
  return value === null ? null : { value, se: error(se), mcse: error(mcse), unit: unit as Unit | undefined };
}

/** The table that `<Table from>` describes. Throws `Unavailable` where its study could not record it. */
export function printTable(
  element: Element,
  { results, scope, faults }: { results: Results; scope: Scope; faults: Faults },
): { from: string; table: Table } {
  const { where, highlight, sort = "", limit, note, group } = element.attributes;
  const from = expandKey(results, element.attributes.from ?? "");
  const rows = requireRows(results, from);
  const fields = [...new Set(rows.flatMap(Object.keys))];
  const columns = element.children.filter((child) => isElement(child, "Column")).map((one) => withError(one, fields));
  const order = sort.split(/[\s,]+/).filter(Boolean);

  if (columns.length === 0) throw new ReportError('A recorded table needs at least one <Column field="…">.');
  if (limit !== undefined && !/^[1-9]\d*$/.test(limit)) throw new ReportError(`The limit "${limit}" is not a count.`);
  requireFields(from, fields, [group, ...order.map((field) => field.replace(/^-/, ""))]);
  for (const column of columns) faults.attempt(column, () => checkColumn(column, from, fields));

  const passes = (test: string | undefined, otherwise: boolean): ((row: Row) => boolean) => {
    const run = test === undefined ? undefined : compileTest(test);
    return (row) => run?.(rowScope(row, fields, scope)) ?? otherwise;
  };
  const [isKept, isHighlighted] = [passes(where, true), passes(highlight, false)];
  const entries = [...rows.entries()].filter(([, row]) => isKept(row)).sort(byFields(order));
  const shown = entries.slice(0, limit === undefined ? undefined : Number(limit));

  const printRow = (entry: Entry): TableRow => {
    const cells = columns.map((column) => faults.attempt(column, () => printCell(from, entry, column)));
    return tableRow(withReason(cells, entry[1][note ?? ""]), isHighlighted(entry[1]) ? "highlight" : undefined);
  };
  const groups = [...new Set(shown.map(([, row]) => row[group ?? ""]))];
  const body = groups.flatMap((name) => {
    const members = shown.filter(([, row]) => row[group ?? ""] === name);
    const heading = group ? printField(from, members[0], { field: group }) : undefined;
    return [...(heading ? [tableRow([tableCell([heading], columns.length)], "group")] : []), ...members.map(printRow)];
  });
  if (body.length === 0) body.push(tableRow([tableCell([text("None.")], columns.length)]));

  const head = tableRow(columns.map((column) => tableCell(headingOf(column))));
  const isNumeric = ({ attributes }: Element): boolean =>
    rows.some((row) => typeof row[attributes.field ?? ""] === "number");
  // The first column names its row, even with a number.
  const align = columns.map((column, i) => (i > 0 && isNumeric(column) ? ("right" as const) : null));
  return { from, table: { type: "table", align, children: [head, ...body] } };
}

/** A column that prints an error and names none takes it from the field `NAME_se`, or else from `se`. */
function withError(column: Element, fields: string[]): Element {
  const { field, f = "", se, mcse } = column.attributes;
  const found = [`${field}_se`, "se"].find((name) => fields.includes(name));
  const needsOne = (se ?? mcse) === undefined && /\b(pm|se|ci|ci90|z)\b/.test(f);
  return needsOne && found ? { ...column, attributes: { ...column.attributes, se: found } } : column;
}

function requireFields(table: string, fields: string[], wanted: (string | undefined)[]): void {
  const unknown = wanted.find((field) => field !== undefined && fields.length > 0 && !fields.includes(field));
  if (unknown === undefined) return;
  throw new ReportError({
    message: `The table "${table}" has no field "${unknown}".`,
    hint: `It has: ${fields.join(", ")}.`,
  });
}

function checkColumn({ attributes: { field, se, mcse, unit } }: Element, table: string, fields: string[]): void {
  requireFields(table, fields, [field, se, mcse]);
  if (unit !== undefined && !UNITS.includes(unit as Unit)) {
    throw new ReportError({ message: `Unknown unit "${unit}".`, hint: `Use one of: ${UNITS.join(", ")}.` });
  }
}

function rowScope(row: Row, fields: string[], outer: Scope): Scope {
  return {
    ...outer,
    read: (key) => (fields.includes(key) ? readCell(row, { field: key }) : outer.read(key)),
    has: (key) => (fields.includes(key) ? (row[key] ?? null) !== null : outer.has(key)),
  };
}

/** Empty fields go last, whichever way the order runs. */
function byFields(order: string[]): (a: Entry, b: Entry) => number {
  return ([, first], [, second]) => {
    for (const written of order) {
      const [a, b] = [first, second].map((row) => reviveInfinity(row[written.replace(/^-/, "")] ?? null));
      if (a === b) continue;
      if (a === null || b === null) return a === null ? 1 : -1;
      const ascending = typeof a === "number" && typeof b === "number" ? a - b : compareText(String(a), String(b));
      return written.startsWith("-") ? -ascending : ascending;
    }
    return 0;
  };
}

function headingOf({ children, attributes }: Element): PhrasingContent[] {
  return children.length ? runTogether(children as RootContent[]) : [text(attributes.field ?? "")];
}

function printCell(table: string, entry: Entry, { attributes: { f, ...column } }: Element): Printed | undefined {
  const quantity = readCell(entry[1], column);
  // One row without an error, such as a fixed parameter, should not cost the whole table.
  const lacksError = (column.se ?? column.mcse) !== undefined && (quantity?.se ?? quantity?.mcse) === undefined;
  const words = (f ?? "").split(/\s+/).filter((word) => word && !(lacksError && word === "pm"));
  if (lacksError && words.some((word) => ["se", "mcse", "ci", "ci90", "z"].includes(word))) return undefined;
  return printField(table, entry, { ...column, format: words.join(" ") });
}

function printField(
  table: string,
  [index, row]: Entry,
  column: Record<string, string | undefined>,
): Printed | undefined {
  const quantity = readCell(row, column);
  if (!quantity) return undefined;
  const value = aboutKey(`${table}: ${column.field}`, () => formatValue(quantity, column.format));
  return { type: "printed", value, source: { table, row: String(index), format: "", ...column } };
}

/** The reason why a row has no numbers takes the place of its longest run of empty cells. */
function withReason(cells: (Printed | undefined)[], reason: Row[string] | undefined): TableCell[] {
  const filled = cells.map((cell) => tableCell([cell ?? text("–")]));
  const runs = [
    ...cells
      .map((cell) => (cell ? "x" : "_"))
      .join("")
      .matchAll(/_+/g),
  ];
  const [longest] = runs.sort((a, b) => b[0].length - a[0].length);
  if (!reason || !longest) return filled;
  const span = longest[0].length;
  return filled.toSpliced(longest.index, span, tableCell([missing("sentence", String(reason))], span));
}
