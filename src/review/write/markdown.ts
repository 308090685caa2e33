import { toHtml } from "hast-util-to-html";
import { gfmToMarkdown } from "mdast-util-gfm";
import { type Handle, toMarkdown } from "mdast-util-to-markdown";
import { h } from "../../site/html/html.ts";
import type { Block } from "./blocks.ts";
import { type Limits, toTree } from "./tree.ts";

/** GitHub takes 65,536 characters. The rest is room for the marker and the link that a workflow adds. */
const MOST_CHARACTERS = 65_000;

/** Tried in turn until the text fits, so that what is folded gives way first. */
const LIMITS: Limits[] = [
  { rows: 200, foldedRows: 60, characters: 1500 },
  { rows: 200, foldedRows: 20, characters: 1500 },
  { rows: 100, foldedRows: 5, characters: 600 },
  { rows: 40, foldedRows: 5, characters: 400 },
  { rows: 15, foldedRows: 0, characters: 300 },
  { rows: 3, foldedRows: 0, characters: 150 },
  { rows: 0, foldedRows: 0, characters: 50 },
];

const fold: Handle = (node, _parent, state, info) => {
  // A list in a fold does not touch the one before it, so it needs no other bullet.
  state.bulletLastUsed = undefined;
  return `<details>${toHtml(h("summary", {}, node.summary))}\n\n${state.containerFlow(node, info)}\n\n</details>`;
};

/** Markdown that fits a GitHub comment. Where rows had to go, it says how many. */
export function writeMarkdown(blocks: Block[]): string {
  const options = { bullet: "-" as const, extensions: [gfmToMarkdown({ tablePipeAlign: false })], handlers: { fold } };
  let text = "";
  for (const limits of LIMITS) {
    text = toMarkdown(toTree(blocks, limits), options);
    if (text.length <= MOST_CHARACTERS) break;
  }
  return text;
}
