import type { Element, ElementContent } from "hast";
import type { Heading, Paragraph, Root } from "mdast";
import type { Handler, State } from "mdast-util-to-hast";
import { type Claimed, FAILED_CLAIM, type FigureSlot, type Note, type Placed } from "../../prose/nodes.ts";
import { descendants } from "../../prose/tree.ts";
import { classOf, h } from "./html.ts";
import { captionedTable, table } from "./tables.ts";
import { displayMath, inlineMath, missing, printed } from "./values.ts";

declare module "hast" {
  interface ElementData {
    placed?: Pick<Placed, "component" | "props">;
  }
}

/** How the nodes of a finished page become HTML. */
export const handlers: Record<string, Handler> = {
  root: (state, node) => ({ type: "root", children: [...state.all(node), ...endnotes(state, node)] }) as never,
  element: (state, node) => h(node.name, {}, ...state.all(node)),
  table: (state, node) => table(state, node),
  printed: (_state, node) => printed(node),
  missing: (_state, node) => missing(node),
  inlineMath: (_state, node) => inlineMath(node),
  math: (_state, node) => displayMath(node),
  link: (state, node) => h("a", { href: node.url, title: node.title, className: classOf(node) }, ...state.all(node)),
  captionedTable,
  claimed,
  placed,
  figureSlot: placed,
  heading,
  note,
  paragraph,
};

function paragraph(state: State, node: Paragraph): Element {
  return h("p", { className: classOf(node) }, ...state.all(node));
}

function heading(state: State, node: Heading): Element {
  const { id, number } = node.data ?? {};
  const label = number && h("a", { className: ["number"], href: `#${id}` }, number);
  return h(`h${node.depth}`, { id: id ?? "page:title" }, label, label && " ", ...state.all(node));
}

function claimed(state: State, node: Claimed): Element | undefined {
  if (node.data?.hidden) return undefined;
  const { id, outcome, block, verdict } = node;
  const wording = state.all(node);
  const flag = h("span", { className: ["claim-flag"] }, FAILED_CLAIM);
  return h(
    block ? "div" : "span",
    { className: [verdict ? "verdict" : "claim"], "data-claim": id, "data-outcome": outcome },
    verdict && h("p", { className: ["verdict-label"] }, "Verdict", node.short && h("b", {}, node.short)),
    ...(outcome === "fails" ? [h("s", {}, ...wording), " ", flag] : wording),
  );
}

function placed(state: State, node: Placed | FigureSlot): Element {
  const { component, props } =
    node.type === "placed" ? node : { component: "Figure", props: { id: node.id, number: node.data?.number } };
  return { ...h("div", {}, ...state.all(node)), data: { placed: { component, props } } };
}

/** A note stands both in the margin and at the end. The style sheet shows the one that fits. */
function note(state: State, node: Note): ElementContent[] {
  const number = String(node.number);
  const link = h("a", { id: `mark:${number}`, href: `#note:${number}`, ariaLabel: `Note ${number}` }, number);
  const margin = h("span", { className: ["margin-note"], role: "note" }, h("b", {}, number), " ", ...state.all(node));
  return [h("sup", { className: ["note-mark"] }, link, h("span", {}, number)), margin];
}

function endnotes(state: State, root: Root): Element[] {
  const notes = descendants(root).filter((node) => node.type === "note");
  const items = notes.map((node) => {
    const back = h("a", { href: `#mark:${node.number}`, ariaLabel: `Back to the mark of note ${node.number}` }, "↑");
    return h("li", { id: `note:${node.number}` }, ...state.all(node), " ", back);
  });
  const properties = { className: ["appendix", "endnotes"], "data-pagefind-ignore": "" };
  return notes.length ? [h("section", properties, h("h2", { id: "page:notes" }, "Notes"), h("ol", {}, ...items))] : [];
}
