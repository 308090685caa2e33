import { type Block, type Item, type Line, type Section, textOf } from "./blocks.ts";

/** What a diff shows before anything is opened. */
const MOST_WORDS = 600;
/** Room for the title of the page, and for the lines that a workflow or a terminal adds. */
const ADDED_WORDS = 40;
/** A paragraph of the opening is cut here, whatever names and titles it quotes. */
const LONGEST_OPENING = 150;

function wordsIn(line: Line): number {
  return textOf(line).match(/\S+/g)?.length ?? 0;
}

function total(counts: number[]): number {
  return counts.reduce((sum, words) => sum + words, 0);
}

// Bullets and the bars of a table are counted as words, so that the limit holds in Markdown's source as well.
function itemWords({ line, below = [] }: Item): number {
  return total([line, ...below].map((one) => wordsIn(one) + 1));
}

function rowWords(cells: Line[]): number {
  return total(cells.map((cell) => wordsIn(cell) + 1)) + 1;
}

/** The words of what cannot be parted, and of each item or row after that. */
function measure(block: Block): { fixed: number; each: number[] } {
  switch (block.type) {
    case "list":
      return { fixed: 0, each: block.items.map(itemWords) };
    case "table":
      return { fixed: 2 * rowWords(block.headings), each: block.rows.map(rowWords) };
    case "paragraph":
      return { fixed: wordsIn(block.line), each: [] };
    case "heading":
      return { fixed: wordsIn(block.text) + 1, each: [] };
    case "fold":
      return { fixed: wordsIn(block.summary) + 1, each: [] };
    case "drawings":
      return { fixed: 0, each: [] };
  }
}

function shownWords(blocks: Block[]): number {
  return total(blocks.map(measure).map(({ fixed, each }) => fixed + total(each)));
}

function slice(block: Block, start: number, end?: number): Block {
  if (block.type === "list") return { ...block, items: block.items.slice(start, end) };
  return block.type === "table" ? { ...block, rows: block.rows.slice(start, end) } : block;
}

function countIn(block: Block): number {
  return measure(block).each.length;
}

/** The blocks that fit, down to single items and rows, and the rest. */
function divide(blocks: Block[], room: number): [open: Block[], rest: Block[]] {
  const at = blocks.findIndex((_, index) => shownWords(blocks.slice(0, index + 1)) > room);
  if (at < 0) return [blocks, []];
  const { fixed, each } = measure(blocks[at]);
  let left = room - shownWords(blocks.slice(0, at)) - fixed;
  let fitting = 0;
  while (fitting < each.length && each[fitting] <= left) left -= each[fitting++];
  const part = fitting > 0 ? [slice(blocks[at], 0, fitting)] : [];
  return [
    [...blocks.slice(0, at), ...part],
    [slice(blocks[at], fitting), ...blocks.slice(at + 1)],
  ];
}

function foldWhole({ title, count, blocks }: Section): Block {
  return { type: "fold", summary: count ? `${title} (${count.toLocaleString("en")})` : title, blocks };
}

function foldRest({ title }: Section, blocks: Block[]): Block {
  const more = blocks.length === 1 && countIn(blocks[0]) > 0 ? countIn(blocks[0]).toLocaleString("en") : "some";
  return { type: "fold", summary: `${title}: ${more} more`, blocks };
}

function shorten(block: Block): Block {
  if (block.type !== "paragraph" || wordsIn(block.line) <= LONGEST_OPENING) return block;
  return { type: "paragraph", line: `${textOf(block.line).split(/\s+/).slice(0, LONGEST_OPENING).join(" ")}…` };
}

/** The opening, and then the sections in order for as long as `MOST_WORDS` lasts. From there on they are folded. */
export function foldSections(opening: Block[], sections: Section[]): Block[] {
  const shown = opening.map(shorten);
  const filled = sections.filter(({ blocks }) => blocks.length > 0);
  for (const [index, section] of filled.entries()) {
    const heading: Block = { type: "heading", text: section.title };
    const later = filled.slice(index + 1).map(foldWhole);
    const room = MOST_WORDS - ADDED_WORDS - shownWords([...shown, heading, foldRest(section, []), ...later]);
    const [open, rest] = divide(section.blocks, room);
    if (open.length === 0) return [...shown, foldWhole(section), ...later];
    shown.push(heading, ...open);
    if (rest.length > 0) return [...shown, foldRest(section, rest), ...later];
  }
  return shown;
}

/** For where nothing can be opened: the folds give way to a last line that names them, and says how to read them. */
export function withoutFolds(blocks: Block[]): Block[] {
  const folds = blocks.flatMap((block) => (block.type === "fold" && !block.minor ? [block.summary] : []));
  if (folds.length === 0) return blocks.filter(({ type }) => type !== "fold");
  const line = [`Not shown: ${folds.join("; ")}. For all of it, add `, { code: "--out diff.html" }, "."];
  return [...blocks.filter(({ type }) => type !== "fold"), { type: "paragraph", line }];
}
