import type { Row } from "../../analysis/artifacts/types.ts";
import { escapeXml } from "../figure/svg/tree.ts";
import { findValue, nameUnit } from "../prose/lookup.ts";
import { descendants } from "../prose/tree.ts";
import { cellHtml, type DataColumn, type Field, nameHtml, type Recorded } from "../site/data-table.ts";
import { currentSite, href, type RenderedPage } from "../site/site.ts";
import type { ThingKind } from "./addresses.ts";
import { rowOf } from "./rows.ts";

export const DAY: Field = { field: "date", format: "date" };
export const INDEX: Field = { field: "index", format: "1", unit: "index" };

export function cell(recorded: Recorded | undefined, field: Field, label?: string): string {
  return cellHtml(currentSite(), recorded, field, label);
}

export function name(kind: ThingKind, text: unknown): string {
  return nameHtml(currentSite(), text, kind);
}

/** A count from a row, with its noun. */
export function counted(recorded: Recorded | undefined, field: string, noun: string, label: string): string {
  return `${cell(recorded, { field, format: "0" }, label)} ${noun}${recorded?.row[field] === 1 ? "" : "s"}`;
}

export function points(): string {
  return nameUnit("index", currentSite().results);
}

export function numbers(label: string, field: Field): DataColumn {
  return { label, numeric: true, ...field };
}

export function scores(label: string, field: string): DataColumn {
  return numbers(label, { field, format: "1", unit: "share" });
}

/** A column only where some row has something in it. */
export function ifAny(rows: Recorded[], field: string, column: DataColumn): DataColumn[] {
  return rows.some(({ row }) => (row[field] ?? null) !== null) ? [column] : [];
}

/** The leaderboard's estimate of a model's index, or the posts' own in a report that has no leaderboard. */
export function indexRow(model: unknown): Recorded | undefined {
  const { results } = currentSite();
  return rowOf(results, "index.models", "model", model) ?? rowOf(results, "things.models", "model", model);
}

export function between(recorded: Recorded | undefined, ends: [string, string], format: string, label: string): string {
  if ((recorded?.row[ends[0]] ?? null) === null) return "–";
  const [low, high] = ends.map((field, i) =>
    cell(recorded, { field, format }, `${label}, ${i ? "upper" : "lower"} end`),
  );
  return `${low} to ${high}`;
}

/** The columns of a list of models, for rows of `things.models`. */
export function modelColumns(rows: Recorded[], { withLab }: { withLab: boolean }): DataColumn[] {
  const interval = ({ row }: Recorded): string =>
    between(indexRow(row.model), ["low", "high"], "1", `90% interval of the index of ${row.model}`);
  return [
    { label: "Model", field: "model", class: "text name" },
    ...(withLab ? ifAny(rows, "lab", { label: "Lab", field: "lab" }) : []),
    ...ifAny(rows, "date", { label: "Released", field: "date" }),
    { label: "Index", numeric: true, html: ({ row }) => cell(indexRow(row.model), INDEX, `Index of ${row.model}`) },
    ...("index.models" in currentSite().results.tables
      ? [{ label: "90% interval", numeric: true, html: interval }]
      : []),
    numbers("Scores", { field: "cells", format: "0" }),
  ];
}

/** Who ran a result. The kind `epoch` stands for whoever compiled the data. */
export function sourceOf({ source }: Row): string {
  const compiler = currentSite().credit?.by ?? "The data’s compiler";
  const words: Record<string, string> = { epoch: compiler, "third-party": "A third party", developer: "Its developer" };
  return escapeXml(words[String(source)] ?? "Not stated");
}

export function focusLab(): string {
  return String(findValue(currentSite().results, "manifest.settings.focus")?.value);
}

const sections = new WeakMap<RenderedPage[], Map<string | undefined, string>>();

/** Words that link to a section of a post, in a report that has that section. */
export function toSection(id: string, words: string): string {
  const { pages } = currentSite();
  if (!sections.has(pages)) {
    const posts = pages.filter(({ kind }) => kind === "post").toReversed();
    const headings = posts.flatMap(({ tree, route }) =>
      descendants(tree).flatMap((node) => (node.type === "heading" ? [[node.data?.id, route] as const] : [])),
    );
    sections.set(pages, new Map(headings));
  }
  const route = sections.get(pages)?.get(id);
  return route ? `<a href="${href(`${route}#${id}`)}">${words}</a>` : words;
}

/** The same for a generated page. */
export function toPage(path: string, words: string): string {
  return currentSite().routes.some(({ route }) => route === path) ? `<a href="${href(path)}">${words}</a>` : words;
}
