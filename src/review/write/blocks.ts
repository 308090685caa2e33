import type { FigureChange } from "../diff/figures.ts";

/** Plain text, whatever it holds: each format escapes all of it, so no name can become markup. */
export type Span = string | { strong: string } | { code: string };
export type Line = Span | Span[];

export interface Item {
  line: Line;
  below?: Line[];
}

/** A diff as people read it, before it has a format. */
export type Block =
  | { type: "heading"; text: string }
  | { type: "paragraph"; line: Line }
  | { type: "list"; items: Item[] }
  /** The columns after the first `labels` hold numbers. */
  | { type: "table"; headings: string[]; labels: number; rows: Line[][] }
  /** Closed until it is opened. One that is `minor` is left out of a comment. */
  | { type: "fold"; summary: string; blocks: Block[]; minor?: boolean }
  /** Left out of a comment. It belongs in a fold. */
  | { type: "drawings"; figures: FigureChange[] };

/** One part of a diff, which stands in the open as far as there is room. Without blocks it is left out. */
export interface Section {
  title: string;
  /** Of the changes in it, for when it is folded. */
  count?: number;
  blocks: Block[];
}

export function spansOf(line: Line): Span[] {
  return [line].flat();
}

export function textOf(line: Line): string {
  return spansOf(line)
    .map((span) => (typeof span === "string" ? span : "code" in span ? span.code : span.strong))
    .join("");
}

/** On one line, and without the characters that steer a terminal or reverse the text after them. */
export function tidy(text: string): string {
  return text.replace(/\s+/g, " ").replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, "\ufffd");
}

/** The blocks, or none where there is nothing to show. */
export function ifAny(items: readonly unknown[], ...blocks: Block[]): Block[] {
  return items.length > 0 ? blocks : [];
}
