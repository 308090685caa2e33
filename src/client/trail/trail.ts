import type { Manifest, Results, Table, Values } from "../../../analysis/artifacts/types.ts";
import type { Quantity } from "../../prose/format.ts";
import { findValue } from "../../prose/lookup.ts";
import { tableKey } from "../../site/addresses.ts";
import { fetchJson, href, onDemand } from "../base.ts";
import { errorsOf, exact, labelOf, meaningOf, unitOf } from "./describe.ts";
import { columnOf, isResult, type Marks, marksOf, resultsIn } from "./marks.ts";

/** What there is to say of a printed result. */
export interface Trail {
  label: string;
  /** The text that was selected, and how it follows from the value. A table's link to its source has neither. */
  selected?: { text: string; meaning: string };
  facts: [term: string, text: string][];
  /** Its place in an artifact, and that file's path under `results/`. */
  place: string;
  file: string;
  study?: { title: string; source: string };
}

const artifact = onDemand((file) => fetchJson<unknown>(href(`/results/${file}`)));

/** As it is seen: a formula's text once, not in each of its forms. */
function textOf(element?: Element | null): string {
  const copy = element?.cloneNode(true) as Element | undefined;
  for (const hidden of copy?.querySelectorAll(".katex-mathml, .visually-hidden, .table-source, .facts") ?? [])
    hidden.remove();
  return (copy?.textContent ?? "").replaceAll("\u200b", "").replace(/\s+/g, " ").trim();
}

/** A number in a formula is reached by a link around the formula, or beside it. */
function readResult(result: HTMLElement): Marks & { text: string } {
  const printed = result.querySelector<HTMLElement>("[data-key]") ?? result;
  const linked = result instanceof HTMLAnchorElement ? decodeURIComponent(result.hash.slice(1)) : undefined;
  const { text = textOf(printed), formatted } = result.dataset;
  const isSource = linked?.startsWith(tableKey(""));
  return {
    ...(isSource ? { table: linked?.slice(tableKey("").length) } : { key: linked, format: formatted }),
    ...marksOf(printed),
    text: text
      .replace(/^=\s*/, "")
      .replace(/\s*([±<>])\s*/g, " $1 ")
      .trim(),
  };
}

function titleOf(result: HTMLElement): string {
  const figure = result.closest("figure");
  const title = figure?.querySelector(".figure-title") ?? figure?.querySelector("figcaption");
  return textOf(title ?? result.closest("table")?.caption) || (result.closest(".scroll")?.ariaLabel ?? "");
}

/** A cell is what its column's heading says, for the things that its row names. */
function cellLabel(result: HTMLElement): string | undefined {
  const cell = result.closest<HTMLTableCellElement>("td, th");
  if (!cell) return undefined;
  const others = [...(cell.parentElement as HTMLTableRowElement).cells].filter((other) => other !== cell);
  const isName = (other: HTMLElement): boolean =>
    !isResult(other) && resultsIn(other).length === 0 && /\p{L}/u.test(other.textContent);
  const names = others.filter((other) => other.cellIndex < Math.max(cell.cellIndex, 2) && isName(other));
  const first = cell.cellIndex > 0 ? [`${textOf(columnOf(others[0]))} ${textOf(others[0])}`] : [];
  const row = names.length > 0 ? names.slice(0, 2).map(textOf) : first;
  return [textOf(columnOf(cell)), row.join(", ")].filter(Boolean).join(": ");
}

function describe(
  quantity: Quantity,
  marks: Marks & { text: string },
  results: Results,
): Pick<Trail, "selected" | "facts"> {
  const value = `${exact(quantity.value)} ${unitOf(quantity, results)}`.trim();
  return {
    selected: { text: marks.text, meaning: meaningOf(marks.format ?? "", quantity, marks.text) },
    facts: [["Value", value], ...errorsOf(quantity)],
  };
}

/** Follows a result's marks into the artifacts that the site carries. Throws where they do not hold it. */
export async function traceResult(result: HTMLElement): Promise<Trail> {
  const marks = readResult(result);
  const { key, table, row, field = "" } = marks;
  const file =
    key === undefined ? `tables/${table}.json` : key.startsWith("manifest.") ? "manifest.json" : "values.json";
  const [manifest, held] = (await Promise.all([artifact("manifest.json"), artifact(file)])) as [Manifest, unknown];
  const results: Results = { manifest, values: file === "values.json" ? (held as Values) : {}, tables: {} };

  if (key !== undefined) {
    const value = findValue(results, key);
    if (!value) throw new Error(`${file} has no ${key}.`);
    const [label, study] = [labelOf(key, value, manifest), manifest.studies[value.study]];
    return { label, ...describe(value, marks, results), place: key, file, study };
  }
  const { rows, study: id } = held as Table;
  const [title, study] = [titleOf(result), manifest.studies[id]];
  if (row === undefined) return { label: title, facts: [["Rows", exact(rows.length)]], place: `${table}`, file, study };
  const [value, se, mcse] = [field, marks.se, marks.mcse].map((name = "") => rows[Number(row)][name] ?? undefined);
  if (value === undefined) throw new Error(`${file} has no ${field} in row ${row}.`);
  const label = marks.label ?? (cellLabel(result) || labelOf(field, {}, manifest));
  const { selected, facts } = describe({ value, se, mcse, unit: marks.unit } as Quantity, marks, results);
  const shownIn: Trail["facts"] = title ? [["Shown in", title.replace(/^(.{20,}?[.?]) \p{Lu}.*/u, "$1")]] : [];
  return { label, selected, facts: [...facts, ...shownIn], place: `row ${Number(row) + 1}, ${field}`, file, study };
}
