const TAG = /<(\/?)[A-Z]\w*(?:"[^"]*"|'[^']*'|[^>"'])*?(\/?)>/g;

/** Noncharacters: Unicode sets them aside for use inside programs, so no text holds them. */
const FILLER = "\uFDD0";
const BAR = "\uFDD1";

const RULE_UNDER_HEADINGS = /^[\s>]*\|?(\s*:?-+:?\s*\|)+(\s*:?-+:?\s*)?\s*$/;
const FORMULA = /(?<!\\)\$(?!\s)[^$]*[^\s\\$]\$(?!\d)/g;
const BARE_BAR = /(?<!\\)\|/g;

/** Hides from the parser what it would misread. `unmend` brings it back. */
export function mend(source: string): string {
  return source
    .replaceAll("\\{", `\\{${FILLER}`)
    .split(/(\n[ \t]*\n)/)
    .map((paragraph) => mendParagraph(hideBars(paragraph)))
    .join("");
}

export function unmend(text: string): string {
  return text.replaceAll(FILLER, "").replaceAll(BAR, "|");
}

/** Markdown splits a table's row at every bar. In a row with too many, those inside formulas are the formulas' own. */
function hideBars(paragraph: string): string {
  const lines = paragraph.split("\n");
  const rule = lines.find((line) => RULE_UNDER_HEADINGS.test(line));
  if (!rule) return paragraph;
  const cells = (line: string): number => line.replace(/^[\s>]*\||\|\s*$/g, "").split(BARE_BAR).length;
  return lines
    .map((line) => (cells(line) > cells(rule) ? line.replace(FORMULA, (tex) => tex.replace(BARE_BAR, BAR)) : line))
    .join("\n");
}

/**
 * MDX takes a line that holds only tags for a block, and then refuses an element that opens inside a paragraph and
 * closes on such a line, or the reverse. This ends those lines with `FILLER`, so that they are part of the paragraph.
 */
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
