/** A place that search can lead to: a page, a section, a figure, a table, a note or a reference. */
export interface Place {
  /** From the site's root, with the anchor. */
  path: string;
  title: string;
  /** The title of the page that holds it, or that lists it. */
  within: string;
  /** All that it says, with a line for each paragraph, label or cell. A page known only by its name has none. */
  text: string;
}

export type Span = [start: number, end: number];

export const INDEX_PATH = "/search.json";
/** The parameter by which a hit tells its page what to highlight. */
export const FIND = "find";

/** Controls, and second copies of what is said elsewhere. */
export const NOT_SEARCHED = [
  ...["[data-unsearched]", "[hidden]", "script", "style", "noscript", "nav", "button", "select", "annotation"],
  ...[".equation", ".note-mark", ".margin-note", ".back", ".to-verdicts", ".next", ".screen-only", ".visually-hidden"],
  ...[".table-source", "figure summary", ".figure-views", ".figure-downloads", ".figure-more"],
].join(",");

/** These scripts put no space between words, so a word may start at any character. */
const UNSPACED = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}";
const LETTER = `(?![${UNSPACED}])[\\p{L}\\p{M}\\p{N}]`;
const TOKEN = new RegExp(`[${UNSPACED}]|(?:${LETTER}|(?<=\\d)[.,](?=\\d))+`, "gu");
const IS_UNSPACED = new RegExp(`[${UNSPACED}]`, "u");
/** A shorter word, or one that ends in a digit, must be found whole. */
const BEGINNING = /^.{2,}\p{L}$/u;

/** In small letters, without the accents of Latin ones, and of the same length. */
function folded(text: string): string {
  return text.replace(/[\u00c0-\u024f\u1e00-\u1eff]/g, (letter) => letter.normalize("NFD")[0]).toLowerCase();
}

export function tokensOf(text: string): string[] {
  return folded(text).match(TOKEN) ?? [];
}

/** Finds these tokens one after another, whatever punctuation parts them. The last may be the beginning of a word. */
function patternOf(tokens: string[]): RegExp {
  const last = tokens.at(-1) ?? "";
  const start = IS_UNSPACED.test(tokens[0]) ? "" : `(?<!${LETTER}|\\d[.,](?=\\d))`;
  const end = IS_UNSPACED.test(last) ? "" : BEGINNING.test(last) ? `(?:${LETTER})*` : `(?!${LETTER})`;
  const escaped = tokens.map((token) => token.replaceAll(".", "\\."));
  return new RegExp(start + escaped.join("[^\\p{L}\\p{N}\\n]{0,3}") + end, "gu");
}

/** One pattern for each word of a query. "GPT-5" is one word, so it does not find a GPT here and a 5 there. */
export function patternsOf(query: string): RegExp[] {
  const words = query.normalize().split(/\s+/).map(tokensOf);
  return words.filter((tokens) => tokens.length > 0).map(patternOf);
}

/** Where any of the patterns is found, in order and without overlaps. */
export function spansOf(text: string, patterns: RegExp[]): Span[] {
  const plain = folded(text);
  const found = patterns.flatMap((pattern) => [...plain.matchAll(pattern)]);
  const spans: Span[] = [];
  for (const { index, 0: words } of found.sort((a, b) => a.index - b.index)) {
    const before = spans.at(-1);
    if (before && index < before[1]) before[1] = Math.max(before[1], index + words.length);
    else spans.push([index, index + words.length]);
  }
  return spans;
}

/** For any text, the patterns that show why it was found: the query as a phrase if it is there, and else its words. */
export function bestPatterns(query: string): (text: string) => RegExp[] {
  const words = patternsOf(query);
  const phrase = words.length > 1 ? [patternOf(tokensOf(query.normalize()))] : [];
  return (text) => (spansOf(text, phrase).length > 0 ? phrase : words);
}
