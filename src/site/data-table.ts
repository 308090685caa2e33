import type { Results, Row, Unit } from "../../analysis/artifacts/types.ts";
import { isDate } from "../figure/charts/spec.ts";
import { escapeXml, writeAttributes } from "../figure/svg/tree.ts";
import { NO_VALUE } from "../figure/table.ts";
import { formatValue } from "../prose/format.ts";
import { readCell } from "../prose/tables.ts";
import { thingPages } from "../things/addresses.ts";
import { withBase } from "./addresses.ts";

/** A row of a recorded table, with the place by which `verify` and a reader's trail find it. */
export interface Recorded {
  table: string;
  index: number;
  row: Row;
}

/** Which cell of a row to print, and how. */
export interface Field {
  field: string;
  format?: string;
  unit?: Unit;
  /** The column that holds its standard error. */
  se?: string;
  mcse?: string;
}

export type DataColumn = { label: string; numeric?: boolean; class?: string } & (
  | Field
  | { /** Any other content, as HTML. */ html(recorded: Recorded): string }
);

const NAME_LINK = '<a class="thing"';

type Place = { results: Results; base: string };

function attributes(all: Record<string, string | number | undefined>): string {
  return writeAttributes(all, (value) => escapeXml(String(value)));
}

function marks({ field, format, unit, se, mcse }: Field): Record<string, string | undefined> {
  return {
    "data-field": field,
    "data-format": format || undefined,
    "data-unit": unit,
    "data-se": se,
    "data-mcse": mcse,
  };
}

/** A name, as a link if it has a page. */
export function nameHtml({ results, base }: Place, name: unknown, field?: string, text = String(name)): string {
  const path = thingPages(results).pathOfText(name, field);
  return path ? `${NAME_LINK} href="${withBase(base, path)}">${escapeXml(text)}</a>` : escapeXml(text);
}

function contentOf(place: Place, row: Row, { field, format, unit, se, mcse }: Field): string {
  const quantity = readCell(row, { field, unit, se, mcse });
  return quantity ? nameHtml(place, quantity.value, field, formatValue(quantity, format)) : NO_VALUE;
}

/** One cell on its own. `label` says what it is to a reader who selects it. */
export function cellHtml(place: Place, recorded: Recorded | undefined, field: Field, label?: string): string {
  if (!recorded || (recorded.row[field.field] ?? null) === null) return NO_VALUE;
  const { table, index, row } = recorded;
  const own = { "data-table": table, "data-row": index, ...marks(field), "data-format": field.format ?? "" };
  return `<span${attributes({ ...own, "data-label": label })}>${contentOf(place, row, field)}</span>`;
}

/** Rows of one recorded table. Each mark stands once, on the table, the heading or the row; see `spreadMarks`. */
export function tableHtml(place: Place, rows: Recorded[], columns: DataColumn[]): string {
  // A date is set like a number, so that it does not break at its hyphens.
  const isText = (column: DataColumn): boolean =>
    !column.numeric && !("field" in column && rows.some(({ row }) => isDate(row[column.field])));
  const classes = columns.map((column) => attributes({ class: column.class ?? (isText(column) ? "text" : undefined) }));
  const heads = columns.map((column, i) => {
    const own = "field" in column ? attributes(marks(column)) : "";
    return `<th scope="col"${classes[i]}${own}>${escapeXml(column.label)}</th>`;
  });
  // The style sheet knows a cell that holds a link for a name, so it needs neither class.
  const toCell = (html: string, i: number): string =>
    html.startsWith(NAME_LINK) && !columns[i].class
      ? `<td>${html.replace(NAME_LINK, "<a")}</td>`
      : `<td${classes[i]}>${html}</td>`;
  const lines = rows.map((recorded) => {
    const texts = columns.map((column) =>
      "field" in column ? contentOf(place, recorded.row, column) : column.html(recorded),
    );
    return `<tr data-row="${recorded.index}">${texts.map((text, i) => toCell(text, i)).join("")}</tr>`;
  });
  const body = `<thead><tr>${heads.join("")}</tr></thead><tbody>${lines.join("")}</tbody>`;
  return `<table${attributes({ class: "data", "data-table": rows[0]?.table })}>${body}</table>`;
}
