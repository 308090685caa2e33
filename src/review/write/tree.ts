import type { ListItem, Node, PhrasingContent, Root, RootContent, TableRow } from "mdast";
import { trim } from "../../prose/tree.ts";
import type { FigureChange } from "../diff/figures.ts";
import { type Block, type Line, type Span, spansOf, tidy } from "./blocks.ts";

export interface Fold extends Node {
  type: "fold";
  summary: string;
  children: RootContent[];
}

export interface DrawingPair extends Node, FigureChange {
  type: "drawingPair";
}

declare module "mdast" {
  interface RootContentMap {
    fold: Fold;
    drawingPair: DrawingPair;
  }
}

/** What a comment has room for. */
export interface Limits {
  /** Of a list or a table in the open, and of one in a fold. */
  rows: number;
  foldedRows: number;
  /** Of one span. */
  characters: number;
}

/**
 * What GitHub finds in text after it has undone all escapes: mentions, references to issues and commits, addresses,
 * emoji and formulas. It leaves only code alone.
 */
const LIVE = /[@$]|#\w|(?<![a-z])gh-\d|:\/\/|\bwww\.|:[\w+-]+:|\b(?=\d*[a-f])[0-9a-f]{7,40}\b/i;

function clip(whole: string, limits?: Limits): string {
  const text = tidy(whole);
  return limits && text.length > limits.characters
    ? `${text.slice(0, limits.characters).replace(/\p{Cs}$/u, "")}…`
    : text;
}

function spanNodes(span: Span, limits?: Limits): PhrasingContent[] {
  if (typeof span !== "string") {
    const value = clip("code" in span ? span.code : span.strong, limits).trim();
    // In a table's cell nothing can make code hold a backslash before a bar.
    if ("code" in span && value.includes("\\|")) return spanNodes(value, limits);
    return value
      ? ["code" in span ? { type: "inlineCode", value } : { type: "strong", children: lineNodes(value, limits) }]
      : [];
  }
  const words = clip(span, limits).match(/[^\s\\|]+|[\s\\|]/g) ?? [];
  return words.map((value) => ({ type: limits && LIVE.test(value) ? "inlineCode" : "text", value }));
}

/** Neighbours of one kind become one, since two pieces of code that touch would read as one with a longer fence. */
function lineNodes(line: Line, limits?: Limits): PhrasingContent[] {
  const joined: PhrasingContent[] = [];
  for (const node of spansOf(line).flatMap((span) => spanNodes(span, limits))) {
    const last = joined.at(-1);
    if (last?.type === node.type && "value" in last && "value" in node) last.value += node.value;
    else joined.push(node);
  }
  return trim(joined) as PhrasingContent[];
}

function blockNodes(block: Block, limits?: Limits): RootContent[] {
  const inline = (line: Line): PhrasingContent[] => lineNodes(line, limits);
  const item = (line: Line, below: Line[] = []): ListItem => {
    const list = { type: "list" as const, spread: false, children: below.map((under) => item(under)) };
    return {
      type: "listItem",
      spread: false,
      children: [{ type: "paragraph", children: inline(line) }, ...(below.length ? [list] : [])],
    };
  };
  const row = (cells: Line[]): TableRow => ({
    type: "tableRow",
    children: cells.map((cell) => ({ type: "tableCell", children: inline(cell) })),
  });
  const rest = ({ length }: unknown[]): RootContent[] => {
    const value = `${(length - (limits?.rows ?? 0)).toLocaleString("en")} more are in the HTML and JSON reports.`;
    const note: RootContent = {
      type: "paragraph",
      children: [{ type: "emphasis", children: [{ type: "text", value }] }],
    };
    return limits && length > limits.rows ? [note] : [];
  };
  switch (block.type) {
    case "heading":
      return [{ type: "heading", depth: limits ? 3 : 2, children: inline(block.text) }];
    case "paragraph":
      return [{ type: "paragraph", children: inline(block.line) }];
    case "list": {
      const children = block.items.slice(0, limits?.rows).map(({ line, below }) => item(line, below));
      return [{ type: "list", spread: false, children }, ...rest(block.items)];
    }
    case "table": {
      const align = block.headings.map((_, column) => (column < block.labels ? null : ("right" as const)));
      const children = [block.headings, ...block.rows.slice(0, limits?.rows)].map(row);
      return [{ type: "table", align, children }, ...rest(block.rows)];
    }
    case "fold": {
      const { children } = toTree(block.blocks, limits && { ...limits, rows: limits.foldedRows });
      if (limits && (block.minor || children.length === 0)) return [];
      return [{ type: "fold", summary: clip(block.summary, limits), children }];
    }
    case "drawings":
      return limits ? [] : block.figures.map((figure) => ({ ...figure, type: "drawingPair" }));
  }
}

/** The one tree behind both formats. With `limits` it is for a GitHub comment. */
export function toTree(blocks: Block[], limits?: Limits): Root {
  return { type: "root", children: blocks.flatMap((block) => blockNodes(block, limits)) };
}
