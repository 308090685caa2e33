import { type HTMLElement, parse } from "node-html-parser";
import type { Results } from "../artifacts/types.ts";
import { isReportError } from "../errors.ts";
import { formatValue, type Quantity } from "./format.ts";
import { findValue } from "./lookup.ts";
import { readCell } from "./tables.ts";

/** Compares every value and recorded cell that a rendered page prints with the results. */
export function checkPrintedNumbers(html: string, results: Results): { checked: number; mismatches: string[] } {
  const marked = parse(html).querySelectorAll("[data-key][data-format], [data-table][data-format]");
  return { checked: marked.length, mismatches: marked.flatMap((element) => compare(element, results) ?? []) };
}

function compare(element: HTMLElement, results: Results): string | undefined {
  const [key, table, row, field, se, mcse, unit, format] = "key table row field se mcse unit format"
    .split(" ")
    .map((name) => element.getAttribute(`data-${name}`));
  const cells = results.tables[table ?? ""]?.rows?.[Number(row)] ?? {};
  const quantity = key === undefined ? readCell(cells, { field, se, mcse, unit }) : findValue(results, key);
  const name = key ?? `${table}, row ${row}, ${field}`;
  const shown = element.textContent.trim();
  const expected = quantity ? tryFormat(quantity, format) : undefined;
  if (expected === undefined) return `${name}: the page prints "${shown}", which the results do not hold`;
  return bare(shown) === bare(expected) ? undefined : `${name}: the page prints "${shown}", not "${expected}"`;
}

function tryFormat(quantity: Quantity, format: string | undefined): string | undefined {
  try {
    return formatValue(quantity, format);
  } catch (error) {
    if (isReportError(error)) return undefined;
    throw error;
  }
}

/** A formula spaces its parts with margins instead of characters, and curls an apostrophe. */
function bare(text: string): string {
  return text.replace(/[\s\u200b]/g, "").replaceAll("’", "'");
}
