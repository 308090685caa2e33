import type { Element, ElementContent } from "hast";
import type { Heading, Paragraph, Root } from "mdast";
import type { Handler, State } from "mdast-util-to-hast";
import { CLOSE_CALL, type Claimed, FAILED_CLAIM, type FigureSlot, type Note, type Placed } from "../../prose/nodes.ts";
import { descendants } from "../../prose/tree.ts";
import { FROM_POST } from "../component-check.ts";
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

function claimed(state: State, node: Claimed): Element[] {
  const { hidden, listedIn } = node.data ?? {};
  const back = h("p", { className: ["to-verdicts"] }, h("a", { href: `#${listedIn}` }, "↑ All verdicts"));
  return [...(hidden ? [] : [wordingOf(state, node)]), ...(listedIn ? [back] : [])];
}

function wordingOf(state: State, node: Claimed): Element {
  const { id, outcome, block, verdict } = node;
  const wording = state.all(node);
  const flag = h("span", { className: ["claim-flag"] }, FAILED_CLAIM);
  const close = node.close && h("i", { className: ["close-call"] }, CLOSE_CALL);
  return h(
    block ? "div" : "span",
    { className: [verdict ? "verdict" : "claim"], "data-claim": id, "data-outcome": outcome },
    verdict && h("p", { className: ["verdict-label"] }, "Verdict", node.short && h("b", {}, node.short), close),
    ...(outcome === "fails" ? [h("s", {}, ...wording), " ", flag] : wording),
  );
}

function placed(state: State, node: Placed | FigureSlot): Element {
  const { component, props } =
    node.type === "placed" ? node : { component: "Figure", props: { id: node.id, number: node.data?.number } };
  const place = (placed: Pick<Placed, "component" | "props">, content: ElementContent[]): Element => ({
    ...h("div", {}, ...content),
    data: { placed },
  });
  const content = state.all(node);
  if (node.type !== "placed" || !node.imported) return place({ component, props }, content);
  const [edge, at] = [
    { type: "raw", value: FROM_POST } as const,
    { file: node.data?.origin?.file, line: node.position?.start.line },
  ];
  const own = place({ component, props }, content.length > 0 ? [edge, ...content, edge] : []);
  return place({ component: "Checked", props: { component, place: at } }, [own]);
}

function markOf({ number, use }: Note): string {
  return use === 1 ? `mark:${number}` : `mark:${number}:${use}`;
}

/** A note stands both in the margin and at the end. The style sheet shows the one that fits. */
function note(state: State, node: Note): ElementContent[] {
  const number = String(node.number);
  const link = h("a", { href: `#note:${number}`, ariaLabel: `Note ${number}` }, number);
  const mark = { id: markOf(node), className: ["note-mark"] };
  if (node.use > 1) return [h("sup", mark, link)];
  const margin = h("span", { className: ["margin-note"], role: "note" }, h("b", {}, number), " ", ...state.all(node));
  return [h("sup", mark, link, h("span", {}, number)), margin];
}

function endnotes(state: State, root: Root): Element[] {
  const notes = descendants(root).filter((node) => node.type === "note");
  const items = notes
    .filter(({ use }) => use === 1)
    .map((node) => {
      const uses = notes.filter(({ number }) => number === node.number);
      const back = uses.map((one) => {
        const which = uses.length > 1 ? `mark ${one.use}` : "the mark";
        return h("a", { href: `#${markOf(one)}`, ariaLabel: `Back to ${which} of note ${node.number}` }, "↑");
      });
      return h(
        "li",
        { id: `note:${node.number}` },
        ...state.all(node),
        " ",
        h("span", { className: ["back"] }, ...back),
      );
    });
  const properties = { className: ["appendix", "endnotes"] };
  return notes.length ? [h("section", properties, h("h2", { id: "page:notes" }, "Notes"), h("ol", {}, ...items))] : [];
}
