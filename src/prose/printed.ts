import katex from "katex";
import { type HTMLElement, parse } from "node-html-parser";
import type { Results } from "../../analysis/artifacts/types.ts";
import { isReportError } from "../../analysis/core/errors.ts";
import { formatValue } from "./format.ts";
import { katexOptions } from "./katex.ts";
import { findValue } from "./lookup.ts";
import { readCell } from "./tables.ts";

/**
 * A long table says once where its cells come from: its name on the table, the row on each row, and the rest on each
 * column's heading. This gives each cell that is not empty the marks that a number on its own has.
 */
export function spreadMarks(page: HTMLElement): HTMLElement {
  const marksOf = (element?: HTMLElement): [string, string][] =>
    Object.entries(element?.attributes ?? {}).filter(([name]) => name.startsWith("data-"));
  for (const table of page.querySelectorAll("table[data-table]")) {
    const columns = table.querySelector("thead tr")?.children ?? [];
    for (const row of table.querySelectorAll("tr[data-row]")) {
      for (const [index, cell] of row.children.entries()) {
        if (!columns[index]?.hasAttribute("data-field") || cell.textContent.trim() === "–") continue;
        cell.setAttributes(
          Object.fromEntries([["data-format", ""], ...[table, row, columns[index], cell].flatMap(marksOf)]),
        );
      }
    }
  }
  return page;
}

/** Compares every value and recorded cell that a rendered page prints with the results. */
export function checkPrintedNumbers(html: string, results: Results): { checked: number; mismatches: string[] } {
  const page = spreadMarks(parse(html));
  const marked = page.querySelectorAll("[data-key][data-format], [data-table][data-format]");
  const formulas = page.querySelectorAll(".katex").filter((formula) => formula.querySelector("[data-key]"));
  const mismatches = [...marked.map((element) => compare(element, results)), ...formulas.map(compareCopies)];
  return { checked: marked.length, mismatches: mismatches.filter((mismatch) => mismatch !== undefined) };
}

/** Only a formula's drawing is marked, but screen readers get its MathML, so the two must agree. */
function compareCopies(formula: HTMLElement): string | undefined {
  const tex = formula.querySelector("annotation")?.textContent ?? "";
  const displayMode = formula.querySelector("math")?.getAttribute("display") === "block";
  const options = { ...katexOptions(), displayMode, throwOnError: false };
  const again = unlessRefused(() => parse(katex.renderToString(tex, options)).textContent);
  if (again !== undefined && bare(again) === bare(formula.textContent)) return undefined;
  const keys = new Set(formula.querySelectorAll("[data-key]").map((element) => element.getAttribute("data-key")));
  return `${[...keys].join(", ")}: a formula's drawing, MathML and TeX do not say the same`;
}

function compare(element: HTMLElement, results: Results): string | undefined {
  const [key, table, row, field, se, mcse, unit, format] = "key table row field se mcse unit format"
    .split(" ")
    .map((name) => element.getAttribute(`data-${name}`));
  const cells = results.tables[table ?? ""]?.rows?.[Number(row)] ?? {};
  const quantity = key === undefined ? readCell(cells, { field, se, mcse, unit }) : findValue(results, key);
  const name = key ?? `${table}, row ${row}, ${field}`;
  const shown = element.textContent.trim();
  const expected = quantity ? unlessRefused(() => formatValue(quantity, format)) : undefined;
  if (expected === undefined) return `${name}: the page prints "${shown}", which the results do not hold`;
  return bare(shown) === bare(expected) ? undefined : `${name}: the page prints "${shown}", not "${expected}"`;
}

function unlessRefused(print: () => string): string | undefined {
  try {
    return print();
  } catch (error) {
    if (isReportError(error)) return undefined;
    throw error;
  }
}

/** A formula spaces its parts with margins instead of characters, and curls an apostrophe. */
function bare(text: string): string {
  return text.replace(/[\s\u200b]/g, "").replaceAll("’", "'");
}
