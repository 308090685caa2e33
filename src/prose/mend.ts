const TAG = /<(\/?)[A-Z]\w*(?:"[^"]*"|'[^']*'|[^>"'])*?(\/?)>/g;

/** A noncharacter: Unicode sets it aside for use inside programs, so no text holds it. */
export const FILLER = "\uFDD0";

/**
 * MDX takes a line that holds only tags for a block, and then refuses an element that opens inside a paragraph and
 * closes on such a line, or the reverse. This ends those lines with `FILLER`, so that they are part of the paragraph.
 */
export function mendLines(source: string): string {
  return source
    .split(/(\n[ \t]*\n)/)
    .map(mendParagraph)
    .join("");
}

function mendParagraph(text: string): string {
  const lines = text.split("\n");
  const isBlock = lines.map((line) => line.trim() !== "" && line.replace(TAG, "").trim() === "");
  const opened: number[] = [];
  for (const { 1: closes, 2: isEmpty, index } of text.matchAll(TAG)) {
    const line = text.slice(0, index).split("\n").length - 1;
    if (!closes && !isEmpty) opened.push(line);
    const first = closes ? opened.pop() : undefined;
    if (first === undefined || (isBlock[first] && isBlock[line])) continue;
    if (!isBlock.slice(first, line + 1).includes(true)) continue;
    return mendParagraph(
      lines.map((each, at) => (at >= first && at <= line && isBlock[at] ? each + FILLER : each)).join("\n"),
    );
  }
  return text;
}
