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

const RELATION = String.raw`[=<>≤≥≈±]|\\(?:approx|sim|simeq|pm|[lg][et]|[lg]eq(?:slant)?|neq?|ll|gg|to|in)\b`;
const SPACE = String.raw`(?:[\s~&]|\\[,;:! ])*`;
/** A decimal, a percentage, or a count too large to be a formula's own constant. */
const RESULT = String.raw`\d*(?:\.|\{\.\})\d+|\d+(?=${SPACE}\\%)|\d+(?:(?:\{,\}|,)\d{3})+|(?!10*\b)\d{3,}`;
const TERM_ENDS = String.raw`$|[,;:)\]}]|\.(?!\d)|${RELATION}|\\(?:%|\\|q?quad|text|mathrm|right|end|times${SPACE}10)`;
/** Such a number reports a result where it stands alone: as the whole formula, beside a relation, or in an interval. */
const IN_FORMULA = new RegExp(
  String.raw`(?<=(^|${RELATION}|\d${SPACE},)(?:${SPACE}(?:[(\[{]|\\left|\\math[a-z]+|\\text[a-z]*))*${SPACE}[-+−]?${SPACE})` +
    String.raw`(?<![\d.])(${RESULT})(?=${SPACE}(?:${TERM_ENDS}))`,
  "g",
);
const INEQUALITY = /[<>≤≥]|\\[lg][et]/;
/** An inequality reports a result where it bounds a test statistic. Elsewhere it states a condition. */
const STATISTIC =
  /(?:(?<![a-z\\])[pztFTrR]|\\chi)(?:\^\{?2\}?|_\{[^{}]*\}|_\\text\{[^{}]*\})?[\s|]*(?:\\rvert\s*)?[<>≤≥\\][^\d]*$/;
/** The usual level of a test and its z, and the usual widths of an interval. */
const CONVENTIONAL = ["0.05", "1.96", "50%", "68%", "80%", "90%", "95%", "99%"];

export function isConventional(numeral: string): boolean {
  return CONVENTIONAL.includes(numeral);
}

export function numeralsInText(text: string): Numeral[] {
  return [...text.matchAll(IN_TEXT)].flatMap((match) => (match[1] ? [{ text: match[1], offset: match.index }] : []));
}

export function numeralsInFormula(tex: string): Numeral[] {
  return [...tex.matchAll(IN_FORMULA)]
    .filter(
      ({ 1: sign, 2: text, index }) =>
        !INEQUALITY.test(sign) || (STATISTIC.test(tex.slice(0, index)) && !isConventional(text)),
    )
    .map(({ 2: text, index }) => ({ text, offset: index }));
}
