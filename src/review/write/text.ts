import { stripVTControlCharacters } from "node:util";
import { type Block, type Line, spansOf, textOf, tidy } from "./blocks.ts";
import { withoutFolds } from "./fold.ts";

export interface TextOptions {
  columns?: number;
  /** Whether the terminal can show bold text. */
  hasStyles?: boolean;
}

/** Longer lines are hard to read, however wide the terminal. */
const WIDEST = 100;

function styled(line: Line, { hasStyles }: TextOptions): string {
  const show = (span: Line): string => {
    const isStrong = hasStyles && typeof span !== "string" && "strong" in span;
    return isStrong ? tidy(textOf(span)).replace(/\S+/g, "\x1b[1m$&\x1b[22m") : tidy(textOf(span));
  };
  return spansOf(line).map(show).join("");
}

/** `first` opens the first line, and the others are indented as far. An estimate stays with its error. */
function wrap(line: Line, first: string, options: TextOptions): string {
  const width = Math.min(options.columns || WIDEST, WIDEST) - first.length;
  const lines: string[] = [];
  for (const word of styled(line, options).match(/\S+(?: ± \S+)?/g) ?? []) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && stripVTControlCharacters(longer).length <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return first + lines.join(`\n${" ".repeat(first.length)}`);
}

function write(block: Block, options: TextOptions): string {
  const item = (line: Line, below: Line[] = []): string =>
    [wrap(line, "- ", options), ...below.map((under) => wrap(under, "    ", options))].join("\n");
  if (block.type === "heading") return wrap({ strong: block.text.toUpperCase() }, "", options);
  if (block.type === "paragraph") return wrap(block.line, "", options);
  if (block.type === "list") return block.items.map(({ line, below }) => item(line, below)).join("\n");
  if (block.type !== "table") return "";
  // Labels are too long for columns, so a row is an item with its numbers under it.
  const rows = block.rows.map(([first, ...cells]) => {
    const named = cells.flatMap((cell, at) => (textOf(cell) ? [`${block.headings[at + 1]}: ${textOf(cell)}`] : []));
    return item(first, [named.join("; ")]);
  });
  return rows.join("\n");
}

/** The part of a diff that stands in the open, for a terminal. */
export function writeText(blocks: Block[], options: TextOptions = {}): string {
  const written = withoutFolds(blocks).map((block) => write(block, options));
  return `${written.join("\n\n")}\n`;
}
