import { type DateOrder, type DateReading, ordersShown, scanDate, scanMonth } from "./dates.ts";
import { type DecimalMark, marksShown, type Numeral, numeralValue, scanNumeral } from "./numbers.ts";
import { isMissingName, isMissingValue, looseKey, quote, tidyName, unguard } from "./text.ts";

interface ValueOf {
  /** Free text, with its line breaks. Only an empty field is missing. */
  text: string;
  /** Text on one line with single spaces. `NA`, `null` and the like are missing. */
  name: string;
  /** 60.5% is 0.605. */
  number: number;
  /** As `YYYY-MM-DD`. */
  date: string;
  /** A date, or a month alone as `YYYY-MM`. */
  release: string;
  flag: boolean;
}

/** As spreadsheets in several languages write them. */
const TRUE = /^(true|t|yes|y|10?|wahr|vrai|verdadero|vero|waar)$/;
const FALSE = /^(false|f|no|n|00?|falsch|faux|falso|onwaar)$/;

export interface Column {
  type: keyof ValueOf;
  /** The column's key, by default. Letter case, spacing and punctuation need not match. */
  heading?: string;
  /** Whether the file may lack the column. */
  optional?: boolean;
  /** Whether a row without a value here is a fault. */
  filled?: boolean;
  /** Whether a value that is not of the type counts as missing instead of as a fault. */
  lenient?: boolean;
  /** What to do if the file lacks the column. */
  hint?: string;
}

export type Columns = Record<string, Column>;
export type Values<C extends Columns> = { [Key in keyof C]: ValueOf[C[Key]["type"]] | null };

export interface Conventions {
  dateOrder?: DateOrder;
  decimalMark?: DecimalMark;
  /** What the caller's users call those two settings, for hints. Without it, a hint says to retype the value. */
  settings?: { dateOrder: string; decimalMark: string };
}

export interface Fault {
  message: string;
  hint?: string;
  /** Set where the whole column is in doubt, which needs saying only once. */
  ambiguous?: boolean;
}

export type Reading = string | number | boolean | null | Fault;

/**
 * What each distinct text of each column means. Day and month, and the decimal mark, are told apart by the rest of
 * the column, and where that does not settle it by the rest of the file.
 */
export function interpret(
  columns: { type: Column["type"]; texts: Set<string> }[],
  conventions: Conventions,
  separator: string,
): Map<string, Reading>[] {
  const scan = <Scanned>(types: Column["type"][], read: (text: string) => Scanned): Map<string, Scanned>[] =>
    columns.map((column) => {
      const texts = types.includes(column.type) ? [...column.texts].filter((text) => !isMissingValue(text)) : [];
      return new Map(texts.map((text) => [text, read(tidyName(text).replace(/^'/, ""))]));
    });
  const [dates, numerals] = [scan(["date", "release"], scanDate), scan(["number"], scanNumeral)];
  const months = scan(["release"], scanMonth);
  const fileOrders = ordersShown(dates.flatMap((column) => [...column.values()]));
  const fileMarks = marksShown(numerals.flatMap((column) => [...column.values()]));

  return columns.map(({ type, texts }, index) => {
    const ownOrders = ordersShown(dates[index].values());
    const agreed = ownOrders.filter((order) => fileOrders.includes(order));
    const orders = conventions.dateOrder ? [conventions.dateOrder] : agreed.length > 0 ? agreed : ownOrders;
    const sources: DecimalMark[][] = [marksShown(numerals[index].values()), fileMarks, separator === "," ? ["."] : []];
    const marks = conventions.decimalMark ? [conventions.decimalMark] : (sources.find(({ length }) => length) ?? []);

    const read = (text: string): Reading => {
      if (text.includes("\ufffd"))
        return { message: `${quote(text)} is not UTF-8 text`, hint: 'Save the file as "CSV UTF-8".' };
      if (type === "text") return unguard(text).replace(/\r\n?/g, "\n") || null;
      if (type === "name") return readName(text);
      if (isMissingValue(text)) return null;
      if (type === "flag") return readFlag(text);
      return type === "number"
        ? settleNumber(text, numerals[index].get(text) ?? null, marks, conventions)
        : settleDate(text, dates[index].get(text) ?? months[index].get(text) ?? null, orders, conventions);
    };
    return new Map([...texts].map((text) => [text, read(text)]));
  });
}

function readName(text: string): string | null {
  const name = tidyName(unguard(text));
  return isMissingName(name) ? null : name;
}

function readFlag(text: string): Reading {
  if (TRUE.test(looseKey(text))) return true;
  return FALSE.test(looseKey(text)) ? false : { message: `${quote(text)} is neither true nor false` };
}

function settleDate(text: string, reading: DateReading, orders: DateOrder[], conventions: Conventions): Reading {
  const retype = "Write it as YYYY-MM-DD.";
  if (reading === null) return { message: `${quote(text)} is not a date`, hint: retype };
  if (typeof reading === "string") return reading;
  const dates = new Set(orders.map((order) => reading[order] ?? "no date"));
  if (dates.size > 1) {
    const choices = orders.map((order) => `"${order}"`).join(" or ");
    const meanings = orders.map((order) => `${reading[order] ?? "no date"} ${order}`).join(" and ");
    return {
      message: `Day and month cannot be told apart in this column: ${quote(text)} is ${meanings}`,
      hint: conventions.settings ? `Set ${conventions.settings.dateOrder} to ${choices}.` : retype,
      ambiguous: true,
    };
  }
  const reason = conventions.dateOrder
    ? `${conventions.settings?.dateOrder ?? "the setting"} says`
    : "the other dates are";
  return (
    reading[orders[0]] ?? { message: `${quote(text)} is not a date if read ${orders[0]}, as ${reason}`, hint: retype }
  );
}

function settleNumber(text: string, numeral: Numeral | null, marks: DecimalMark[], { settings }: Conventions): Reading {
  if (numeral?.mark === "either" && marks.length === 0) {
    return {
      message: `The mark in ${quote(text)} could be a decimal mark or separate thousands`,
      hint: settings
        ? `Set ${settings.decimalMark} to "." or ",".`
        : "Add a zero after decimals, or drop the separator.",
      ambiguous: true,
    };
  }
  return (numeral && numeralValue(numeral, marks)) ?? { message: `${quote(text)} is not a number` };
}
