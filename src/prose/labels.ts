import { slug as slugOf } from "github-slugger";
import type { Data, Heading, RootContent } from "mdast";
import { ReportError } from "../../analysis/core/errors.ts";
import { didYouMean } from "../../analysis/core/suggest.ts";
import type { Faults } from "./faults.ts";
import type { Page } from "./nodes.ts";
import { LABEL_COMMAND, NOTAG_COMMAND } from "./tex.ts";
import { descendants, isElement } from "./tree.ts";

type Kind = "Section" | "Equation" | "Figure" | "Table";

/** Something that can be referred to. */
export interface Label {
  id: string;
  kind: Kind;
  page: Page;
  /** Absent where these results leave it out of the page. */
  shown?: RootContent;
}

/** Moves ids out of the text of headings and formulas, and lists all that a page declares, shown or not. */
export function declareLabels(page: Page): Label[] {
  return descendants(page.tree).flatMap((node) => {
    const kind = kindOf(node);
    if (!kind) return [];
    node.data = { ...node.data, ...takeId(node) };
    return node.data.id ? [{ id: node.data.id, kind, page }] : [];
  });
}

function kindOf(node: RootContent): Kind | undefined {
  if (node.type === "heading") return node.depth > 1 ? "Section" : undefined;
  if (node.type === "math") return "Equation";
  if (node.type !== "element") return undefined;
  return node.name === "Figure" ? "Figure" : ["Table", "Verdicts"].includes(node.name) ? "Table" : undefined;
}

function takeId(node: RootContent): { id?: string; unnumbered?: boolean } {
  if (node.type === "math") {
    const id = [...node.value.matchAll(LABEL_COMMAND)][0]?.[1];
    const unnumbered = node.value.search(NOTAG_COMMAND) >= 0 || /\\tag\b/.test(node.value);
    node.value = node.value.replace(LABEL_COMMAND, "").replace(NOTAG_COMMAND, "");
    return { id, unnumbered };
  }
  if (node.type !== "heading") return { id: isElement(node) ? node.attributes.id : undefined };
  const last = node.children.at(-1);
  const match = last?.type === "text" ? /\s*\{(?:#([^\s{}]+)(\s+-)?|(-))\}$/.exec(last.value) : null;
  if (!match || last?.type !== "text") return {};
  last.value = last.value.slice(0, match.index);
  return { id: match[1], unnumbered: Boolean(match[2] ?? match[3]) };
}

/** Numbers what a page shows, and gives every heading an id. */
export function numberPage(page: Page, labels: Label[], faults: Faults): void {
  const counts = { Section: 0, Equation: 0, Figure: 0, Table: 0 };
  const prefix = page.frontMatter.number === undefined ? "" : `${page.frontMatter.number}.`;
  const own = labels.filter((label) => label.page === page);
  for (const node of descendants(page.tree)) {
    const kind = kindOf(node);
    if (!kind) continue;
    const data: Data = { ...node.data };
    node.data = data;
    const counted = page.kind === "post" && !data.unnumbered && (node.type !== "heading" || node.depth === 2);
    if (counted) data.number = `${prefix}${++counts[kind]}`;
    if (!data.id && node.type === "heading") {
      data.id = freeId(node, own);
      const label: Label = { id: data.id, kind, page };
      own.push(label);
      labels.push(label);
    }
    const twins = own.filter((label) => label.id === data.id);
    if (twins.some((label) => label.shown))
      faults.at(node, `This page already has something with the id "${data.id}".`);
    else for (const label of twins) Object.assign(label, { shown: node, kind });
  }
}

/** From the words that the author typed, so that a link to the heading survives a change of data. */
function freeId(heading: Heading, taken: Label[]): string {
  const typed = heading.children.map((child) => ("value" in child ? child.value : " ")).join("");
  const stem = slugOf(typed.trim().replace(/\s+/g, " ")) || "section";
  let id = stem;
  for (let count = 2; taken.some((label) => label.id === id); count++) id = `${stem}-${count}`;
  return id;
}

/** `to` is `id` or `page#id`. A bare id is sought on the page at `route`, then in the posts, then anywhere. */
export function findLabel(to: string, route: string | undefined, labels: Label[]): Label {
  const [id, name] = to.split("#").reverse();
  const matches = labels.filter((label) => label.id === id && (!name || label.page.name === name));
  const nearest = [
    matches.filter(({ page }) => page.route === route),
    matches.filter(({ page }) => page.kind === "post"),
    matches,
  ].find((group) => group.length > 0);
  if (!nearest) {
    const known = labels.map((label) => (name ? `${label.page.name}#${label.id}` : label.id));
    throw new ReportError({ message: `Nothing has the id "${to}".`, hint: didYouMean(to, known) });
  }
  const choices = [...new Set(nearest.map(({ page }) => `"${page.name}#${id}"`))];
  if (choices.length > 1) {
    throw new ReportError({ message: `Several pages have the id "${id}".`, hint: `Write ${choices.join(" or ")}.` });
  }
  return nearest[0];
}
