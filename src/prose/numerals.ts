/** A numeral that may be a result, with its offset in the text. */
export interface Numeral {
  text: string;
  offset: number;
}

const NAME = /\p{L}[\p{L}\d]*(?:[-‑][\p{L}\d]+|(?<=\d)\.\d+\p{L}*)*/u;
const NUMBER_OF_PART = String.raw`\d+(?:\.\d+)?(?![\d%]|[.,]\d)`;
const CROSS_REFERENCE = new RegExp(
  String.raw`\b(?:[Pp]art|[Rr]ung|[Oo]bjection|[Rr]ule|Section|Figure|Table|Equation)` +
    String.raw`(?:s\s+${NUMBER_OF_PART}(?:(?:,\s+|\s+(?:and|or|to)\s+|[-–])${NUMBER_OF_PART})*|\s+${NUMBER_OF_PART})`,
);
const IN_TEXT = new RegExp(
  String.raw`${CROSS_REFERENCE.source}|CC[- ]BY \d\.\d|${NAME.source}|(\p{Nd}+(?:[.,]\p{Nd}+)*%?)`,
  "gu",
);

/** A decimal that is all of a formula, or all that follows an equals sign, reports a result. */
const IN_FORMULA = /(?:^|=|\\approx|\\pm)\s*[-+−]?\s*(\d*\.\d+)(?=\s*(?:$|[,;]|\\(?:pm|%|q?quad)))/g;

export function numeralsInText(text: string): Numeral[] {
  return collect(text, IN_TEXT);
}

export function numeralsInFormula(tex: string): Numeral[] {
  return collect(tex, IN_FORMULA);
}

function collect(text: string, pattern: RegExp): Numeral[] {
  return [...text.matchAll(pattern)].flatMap((match) => (match[1] ? [{ text: match[1], offset: match.index }] : []));
}
