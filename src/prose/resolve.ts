import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Image, Link, PhrasingContent, RootContent } from "mdast";
import { ReportError } from "../../analysis/core/errors.ts";
import { type Chooser, resultScope } from "./choose.ts";
import { findCited, worksCited, writeCitation } from "./citations.ts";
import { HTML_ELEMENTS } from "./elements.ts";
import { findLabel } from "./labels.ts";
import { resolveLink, type Targets } from "./links.ts";
import { FOCUS_KEY, UNIT_KEY, unlessUnavailable } from "./lookup.ts";
import type { CaptionedTable, Element, Page, Reference } from "./nodes.ts";
import { printTable } from "./tables.ts";
import { childrenOf, isElement, missing, paragraph, placeOf, replaceChildren, runTogether, text } from "./tree.ts";
import { fillFormula, printElement, printKey } from "./values.ts";

export interface ProseScope extends Targets, Chooser {
  references: Map<string, Reference>;
  /** Figures that need no file in `content/figures/`. */
  figures: string[];
}

/** The state of one page while its elements are replaced. */
interface Context extends ProseScope {
  page: Page;
  /** How often each note has been used so far, in the order of their numbers. */
  notes: Map<unknown, number>;
}

export function navName({ frontMatter, name }: Page): string {
  return frontMatter.nav || name.charAt(0).toUpperCase() + name.slice(1).replaceAll("-", " ");
}

/** Replaces the elements that are left after wordings are chosen, and returns the works that the page cites. */
export function resolvePage(page: Page, report: ProseScope): Reference[] {
  const cited = worksCited(page.tree, report.references);
  const references = new Map([...report.references, ...cited.map((work) => [work.id, work] as const)]);
  const context: Context = { ...report, references, page, notes: new Map() };
  page.tree = replaceChildren(page.tree, (node) => resolve(node, context));
  return cited;
}

function resolve(node: RootContent, context: Context): RootContent[] {
  const { results, faults } = context;
  if (node.type === "element") return faults.attempt(node, () => resolveElement(node, context)) ?? [];
  if (node.type === "math" || node.type === "inlineMath") return [fillFormula(node, results, faults)];
  const resolved = replaceChildren(node, (child) => resolve(child, context));
  if (resolved.type !== "link" && resolved.type !== "image") return [resolved];
  return [{ ...resolved, url: faults.attempt(node, () => addressOf(resolved, context)) ?? "" }];
}

function addressOf({ type, url, data }: Link | Image, context: Context): string {
  const address = resolveLink(url, data?.origin?.route ?? context.page.route, context);
  if (type === "link" || /^\/(?!\/)/.test(address)) return address;
  const hint = "Save it in public/, so that readers request nothing from another host.";
  throw new ReportError({ message: `The image "${url}" is on another site.`, hint });
}

function resolveElement(element: Element, context: Context): RootContent[] {
  const inline = (nodes = element.children): PhrasingContent[] =>
    runTogether(nodes.flatMap((child) => resolve(child, context)));
  const place = placeOf(element);
  const { component, footnote = element } = element.data ?? {};
  if (component) {
    const children = element.children.flatMap((child) => resolve(child, context));
    return [{ type: "placed", ...place, component, props: element.attributes, imported: true, children }];
  }
  switch (element.name) {
    case "V":
      return element.attributes.k ? printElement(element, context.results) : [];
    case "Focus":
    case "Unit":
      return [{ ...printKey(context.results, element.name === "Focus" ? FOCUS_KEY : UNIT_KEY), ...place }];
    case "Title":
      return [{ type: "heading", ...place, depth: 1, children: inline() }];
    case "Lede":
    case "Credit":
      return [{ ...paragraph(inline()), data: { role: element.name === "Lede" ? "lede" : "credit" } }];
    case "Note": {
      const use = (context.notes.get(footnote) ?? 0) + 1;
      const number = [...context.notes.set(footnote, use).keys()].indexOf(footnote) + 1;
      return [{ type: "note", number, use, children: use === 1 ? inline() : [] }];
    }
    case "Ref":
      return element.attributes.to ? resolveRef(element, inline(), context) : [];
    case "Cite":
      return writeCitation(element, findCited(element, context.references));
    case "Figure": {
      const { id = "", from, of } = element.attributes;
      requireFigure(element, context);
      return [{ type: "figureSlot", ...place, children: inline(), id, from, of }];
    }
    case "Table":
      return [resolveTable(element, inline, context)];
    case "Column":
      throw new ReportError('<Column> belongs directly inside <Table from="…">.');
    default:
      if (HTML_ELEMENTS.includes(element.name)) return [{ ...element, children: inline() }];
      return element.children.flatMap((child) => resolve(child, context));
  }
}

function resolveRef(element: Element, words: PhrasingContent[], context: Context): RootContent[] {
  const { to = "", bare } = element.attributes;
  const link = (url: string, name: PhrasingContent[]): Link[] => [
    { type: "link", url, children: words.length ? words : name },
  ];
  const route = element.data?.origin?.route;
  const page = context.pages.find(({ name }) => name === to);
  if (page && !context.labels.some((label) => label.id === to && label.page.route === route)) {
    return link(page.route, [text(navName(page))]);
  }
  const { id, kind, shown, page: home } = findLabel(to, route, context.labels);
  if (!shown) return words.length ? words : [text(`${kind} (not shown for these data)`)];
  const url = `${home.route}#${id}`;
  const number = shown.data?.number;
  if (number) return link(url, [text(bare === undefined ? `${kind}\u00a0${number}` : number)]);
  if (shown.type !== "heading") return link(url, [text(`the ${kind.toLowerCase()}`)]);
  const title = childrenOf(shown).filter((child) => !isElement(child, "Ref", "Note"));
  return link(url, runTogether(title.flatMap((child) => resolve(child, context))).flatMap(withoutRecord));
}

/** A claim in a heading is recorded there, not again in each link to it. */
function withoutRecord(node: PhrasingContent): PhrasingContent[] {
  return [node.type === "claimed" ? { ...node, record: undefined } : node];
}

export function requireFigure({ attributes }: Element, { root, figures }: ProseScope): void {
  const id = attributes.from ?? attributes.id ?? "";
  const file = `content/figures/${id}.ts`;
  if (figures.includes(id) || existsSync(join(root, file))) return;
  throw new ReportError({ message: `Unknown figure "${id}".`, hint: `Define it in ${file}.` });
}

function resolveTable(
  element: Element,
  inline: (nodes: RootContent[]) => PhrasingContent[],
  context: Context,
): CaptionedTable {
  const caption = inline(element.children.filter((child) => child.type !== "table" && !isElement(child, "Column")));
  const written = element.children.find((child) => child.type === "table");
  if ((element.attributes.from === undefined) === (written === undefined)) {
    const hint = written
      ? "Under its headings, a recorded table has one row, with a {field} in each cell."
      : "Leave a blank line between the caption and a Markdown table.";
    throw new ReportError({ message: '<Table> needs either a Markdown table or from="name".', hint });
  }
  const { from, table } = unlessUnavailable<{ from?: string; table: CaptionedTable["children"][1] }>(
    () => (written ? { table: written } : printTable(element, { ...context, scope: resultScope(context) })),
    (reason) => ({ table: missing("block", reason) }),
  );
  const body = replaceChildren(table, (row) => resolve(row, context));
  const id = element.attributes.id ?? "";
  const fold = "fold" in element.attributes;
  return { type: "captionedTable", ...placeOf(element), id, from, fold, children: [paragraph(caption), body] };
}
