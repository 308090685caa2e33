import { HTMLElement, type Node, TextNode } from "node-html-parser";

/** A run of text that a reader takes in as one: a paragraph, a heading, a row of a table, a label in a chart. */
export interface Passage {
  text: string;
  /** The text outside the elements that say which result they print. */
  unmarked: string;
  /** The id of the section, figure or entry that it is in. */
  anchor: string;
  inChart: boolean;
}

/** Elements that do not end a passage. So a row of a table is one, and a formula is part of its sentence. */
const WITHIN_PASSAGE =
  /^(a|abbr|b|br|cite|code|em|i|kbd|mark|q|s|del|small|span|strong|sub|sup|td|th|time|tspan|u|math|semantics|m[a-z]+(?<!main|meta|menu))$/;
/** A formula's source is there for copying, and holds the markers' keys as text. */
const NOT_READ = ["script", "style", "annotation"];
/** What screen readers and link previews say, and the published figures beside the explorer's. */
const SPOKEN = ["aria-label", "alt", "title", "content", "data-setup"];

const MARKED = "[data-key][data-format], [data-table][data-format]";

export function squeeze(text: string): string {
  return text.replace(/[\s\u200b]+/g, " ").trim();
}

export function readPassages(page: HTMLElement): Passage[] {
  const marked = new Set<Node>(page.querySelectorAll(MARKED));
  const passages: Passage[] = [];
  let current = { text: "", unmarked: "" };
  let [anchor, inChart] = ["", false];

  function add({ text, unmarked }: typeof current): void {
    if (squeeze(text)) passages.push({ text: squeeze(text), unmarked, anchor, inChart });
  }

  function endPassage(): void {
    add(current);
    current = { text: "", unmarked: "" };
  }

  function walk(node: Node, isMarked: boolean): void {
    if (node instanceof TextNode) {
      current.text += node.text;
      current.unmarked += isMarked ? " " : node.text;
    }
    if (!(node instanceof HTMLElement)) return;
    const tag = node.rawTagName?.toLowerCase() ?? "";
    if (NOT_READ.includes(tag)) return;
    const isBlock = !WITHIN_PASSAGE.test(tag);
    if (isBlock) endPassage();
    if (isBlock && node.id && !inChart) anchor = node.id;
    for (const text of SPOKEN.flatMap((name) => node.getAttribute(name) ?? [])) add({ text, unmarked: text });
    // A formula's MathML repeats what its drawing prints, without the markers.
    const wasInChart = inChart;
    inChart ||= tag === "svg";
    for (const child of node.childNodes) walk(child, isMarked || marked.has(node) || tag === "math");
    inChart = wasInChart;
    if (isBlock) endPassage();
    else if (tag === "td" || tag === "th") current = { text: `${current.text} | `, unmarked: `${current.unmarked} ` };
  }

  walk(page, false);
  endPassage();
  return passages;
}

/** The passages that the other list has no equal of in the same place, each equal counting once. */
export function unmatched(passages: Passage[], others: Passage[]): Passage[] {
  const keyOf = ({ anchor, text }: Passage): string => `${anchor} ${text}`;
  const spare = new Map<string, number>();
  for (const key of others.map(keyOf)) spare.set(key, (spare.get(key) ?? 0) + 1);
  return passages.filter((passage) => {
    const left = spare.get(keyOf(passage)) ?? 0;
    spare.set(keyOf(passage), left - 1);
    return left <= 0;
  });
}
