export type DecimalMark = "." | ",";

/** A number as it was spelled, before it is known which mark is the decimal one. */
export interface Numeral {
  sign: string;
  digits: string;
  exponent: number;
  /** `either` for 1,234 or 1.234, and null for a whole number without marks. */
  mark: DecimalMark | "either" | null;
}

const NUMERAL = /^([+-]?) ?([\d.,]*\d[.,]?)(?:e([+-]?\d+))? ?(%?)$/i;

export function scanNumeral(text: string): Numeral | null {
  const plain = text
    .normalize("NFKC")
    .replace(/[−–]/g, "-")
    .replace(/(?<=\d)[ '’](?=\d{3}(?!\d))/g, "");
  const match = NUMERAL.exec(plain);
  if (!match) return null;
  const [, sign, digits, exponent = "0", percent] = match;
  return { sign, digits, exponent: Number(exponent) - (percent ? 2 : 0), mark: markOf(digits) };
}

/** A number from a format that has numbers, spelled so that its point cannot be taken to separate thousands. */
export function numberText(value: number): string {
  const text = String(value);
  return markOf(text.replace("-", "")) === "either" ? `${text}0` : text;
}

function markOf(digits: string): Numeral["mark"] {
  const marks = digits.replace(/\d/g, "");
  if (marks === "") return null;
  if (/^[1-9]\d{0,2}[.,]\d{3}$/.test(digits)) return "either";
  const last = marks.endsWith(".") ? "." : ",";
  // A mark that comes twice separates thousands.
  return marks.indexOf(last) === marks.length - 1 ? last : otherMark(last);
}

const otherMark = (mark: DecimalMark): DecimalMark => (mark === "." ? "," : ".");

/** The decimal marks that these numerals show beyond doubt. */
export function marksShown(numerals: Iterable<Numeral | null>): DecimalMark[] {
  const marks = new Set(Array.from(numerals, (numeral) => numeral?.mark));
  return ([".", ","] as const).filter((mark) => marks.has(mark));
}

/** A numeral's value, or null if it is malformed. `marks` are the decimal marks in use around it. */
export function numeralValue({ sign, digits, exponent, mark }: Numeral, marks: readonly DecimalMark[]): number | null {
  const written = digits.includes(",") ? "," : ".";
  const decimal = mark === "either" ? (marks.includes(written) ? written : otherMark(written)) : (mark ?? ".");
  const [whole, fraction = "", ...excess] = digits.split(decimal);
  if (excess.length > 0 || !/^(\d*|[1-9]\d{0,2}([.,]\d{3})+)$/.test(whole) || /\D/.test(fraction)) return null;
  // Moving the exponent instead of dividing makes 60.5% exactly the same number as 0.605.
  const value = Number(`${sign}0${whole.replace(/\D/g, "")}.${fraction}e${exponent}`);
  return Number.isFinite(value) ? value : null;
}
