import { type Block, type Line, type Span, spansOf, tidy } from "./blocks.ts";

/** GitHub takes 65,536 characters. The rest is room for the marker and the link that a workflow adds. */
const MOST_CHARACTERS = 65_000;

interface Limits {
  /** Of a list or a table in the open, and of one in a fold. */
  rows: number;
  foldedRows: number;
  /** Of one span. */
  characters: number;
}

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

/**
 * What GitHub finds in text after it has undone all escapes: mentions, references to issues and commits, addresses,
 * emoji and formulas. It leaves only code alone.
 */
const LIVE = /[@$]|#\w|(?<![a-z])gh-\d|:\/\/|\bwww\.|:[\w+-]+:|\b(?=\d*[a-f])[0-9a-f]{7,40}\b/i;
const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };

function escapeText(text: string): string {
  const escapeMarks = (part: string): string => part.replace(/[&<>\\`*_[\]|~#]/g, (x) => ENTITIES[x] ?? `\\${x}`);
  return text.replace(/[^\s\\`|<>]+|\S/g, (word) => (LIVE.test(word) ? `\`${word}\`` : escapeMarks(word)));
}

function clip(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most).replace(/\p{Cs}$/u, "")}…` : text;
}

function writeSpan(span: Span, { characters }: Limits, inTable: boolean): string {
  const text = clip(tidy(typeof span === "string" ? span : "code" in span ? span.code : span.strong), characters);
  if (typeof span === "string" || text.trim() === "") return escapeText(text);
  if ("strong" in span) return `**${escapeText(text.trim())}**`;
  // Nothing can be escaped inside code, so what would end it, or its cell, is written as text.
  return (inTable ? /[`|\\]/ : /`/).test(text) ? escapeText(text) : `\`${text}\``;
}

function writeLine(line: Line, limits: Limits, inTable = false): string {
  const written = spansOf(line).map((span) => writeSpan(span, limits, inTable));
  // Two pieces of code that touch would read as one with a longer fence.
  const joined = written.reduce((all, next) => all + (all.endsWith("`") && next.startsWith("`") ? " " : "") + next, "");
  return joined.trim().replace(/^([-+=])(?=[-=\s]|$)|^(\d+)([.)])(?=\s|$)/, "$2\\$1$3");
}

function cut<Row>(rows: Row[], most: number, write: (row: Row) => string): string {
  const rest = rows.length - most;
  const note = rest > 0 ? [`\n*${rest.toLocaleString("en")} more are in the HTML and JSON reports.*`] : [];
  return [...rows.slice(0, most).map(write), ...note].join("\n");
}

function writeBlock(block: Block, limits: Limits): string {
  const row = (cells: Line[]): string => `| ${cells.map((cell) => writeLine(cell, limits, true)).join(" | ")} |`;
  switch (block.type) {
    case "heading":
      return `### ${writeLine(block.text, limits)}`;
    case "paragraph":
      return writeLine(block.line, limits);
    case "list":
      return cut(block.items, limits.rows, ({ line, below = [] }) =>
        [`- ${writeLine(line, limits)}`, ...below.map((under) => `  - ${writeLine(under, limits)}`)].join("\n"),
      );
    case "table": {
      const rule = `|${block.headings.map((_, column) => (column < block.labels ? "---" : "--:")).join("|")}|`;
      return [row(block.headings), rule, cut(block.rows, limits.rows, row)].join("\n");
    }
    case "fold": {
      if (block.minor) return "";
      const summary = clip(tidy(block.summary), limits.characters).replace(/[&<>]/g, (mark) => ENTITIES[mark]);
      const body = writeBlocks(block.blocks, { ...limits, rows: limits.foldedRows });
      return `<details><summary>${summary}</summary>\n\n${body}\n\n</details>`;
    }
    case "drawings":
      return "";
  }
}

function writeBlocks(blocks: Block[], limits: Limits): string {
  return blocks
    .map((block) => writeBlock(block, limits))
    .filter(Boolean)
    .join("\n\n");
}

/** Markdown that fits a GitHub comment. Where rows had to go, it says how many. */
export function writeMarkdown(blocks: Block[]): string {
  let text = "";
  for (const limits of LIMITS) {
    text = `${writeBlocks(blocks, limits)}\n`;
    if (text.length <= MOST_CHARACTERS) break;
  }
  return text;
}
