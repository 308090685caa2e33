import { addDays } from "date-fns/addDays";
import { isValid } from "date-fns/isValid";
import { lightFormat } from "date-fns/lightFormat";
import { parse } from "date-fns/parse";

export const DATE_ORDERS = ["day-first", "month-first", "year-first"] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

/** What a text can mean, as `YYYY-MM-DD`: one date, or one for each order of its parts that makes a date. */
export type DateReading = string | Partial<Record<DateOrder, string>> | null;

/** Two-digit years fall within fifty years of this, whenever the program runs. */
const CENTURY = new Date(2030, 0, 1);
const SPREADSHEET_DAY_ZERO = new Date(1899, 11, 30);

const TIME = /[T ,]+(at )?\d{1,2}:\d{2}(:\d{2}([.,]\d+)?)? ?([ap]m)? ?(Z|UTC|GMT)? ?([+-]\d{2}(:?\d{2})?)?$/i;
const WEEKDAY = /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*/i;

const UNAMBIGUOUS: [shape: RegExp, format: string][] = [
  [/^\d{4} \d\d? \d\d?$/, "yyyy M d"],
  [/^\d{8}$/, "yyyyMMdd"],
  [/^\d{4} [a-z]{3,} \d\d?$/, "yyyy MMMM d"],
  [/^\d\d? [a-z]{3,} \d{4}$/, "d MMMM yyyy"],
  [/^\d\d? [a-z]{3,} \d\d$/, "d MMMM yy"],
  [/^[a-z]{3,} \d\d? \d{4}$/, "MMMM d yyyy"],
  [/^[a-z]{3,} \d\d? \d\d$/, "MMMM d yy"],
];

/** The day as it is written: a time of day and its zone are ignored. */
export function scanDate(text: string): DateReading {
  // A spreadsheet shows a date as a count of days when the cell loses its format.
  if (/^[3-5]\d{4}([.,]\d+)?$/.test(text)) return toIso(addDays(SPREADSHEET_DAY_ZERO, Number(text.slice(0, 5))));
  // pandas writes dates to JSON as milliseconds since 1970.
  if (/^1\d{12}$/.test(text)) return new Date(Number(text)).toISOString().slice(0, 10);
  const words =
    text
      .replace(TIME, "")
      .replace(WEEKDAY, "")
      .toLowerCase()
      .match(/\d+|[a-z]+|[^\s./,'\-–年月日]/g) ?? [];
  const parts = words
    .filter((word) => !/^(st|nd|rd|th|of)$/.test(word))
    .join(" ")
    .replace(/\bsept\b/, "sep");
  const read = (format: string): string | null => toIso(parse(parts, format, CENTURY));

  const known = UNAMBIGUOUS.find(([shape]) => shape.test(parts));
  if (known) return read(known[1]);
  const digits = /^\d\d? \d\d? (\d\d|\d{4})$/.exec(parts)?.[1].length;
  if (!digits) return null;
  const year = "y".repeat(digits);
  const readings = Object.entries({
    "day-first": read(`d M ${year}`),
    "month-first": read(`M d ${year}`),
    "year-first": digits === 2 && /^\d\d /.test(parts) ? read("yy M d") : null,
  }).filter(([, date]) => date !== null);
  return readings.length > 0 ? Object.fromEntries(readings) : null;
}

/** `Jun-24` is how a spreadsheet shows a month. `2024.10` is left out, as it loses its zero to become January. */
const MONTHS: [shape: RegExp, format: string][] = [
  [/^\d{4}[-/–年] ?\d\d?月?$/, "yyyy M"],
  [/^(\d\d?[-/]|\d\d\.)\d{4}$/, "M yyyy"],
  [/^[a-z]{3,}[-/., ]+\d{4}$/i, "MMMM yyyy"],
  [/^\d{4}[-/ ][a-z]{3,}\.?$/i, "yyyy MMMM"],
  [/^[a-z]{3,4}-\d\d$/i, "MMMM yy"],
];

/** A month without a day, as `YYYY-MM`. */
export function scanMonth(text: string): string | null {
  const [, format] = MONTHS.find(([shape]) => shape.test(text)) ?? [];
  const parts = (text.match(/\d+|[a-z]+/gi) ?? []).join(" ").replace(/\bsept\b/i, "sep");
  return format ? (toIso(parse(parts, format, CENTURY))?.slice(0, 7) ?? null) : null;
}

/** A year far from ours is a typing slip. date-fns reads and writes in local time, so the zone cancels out. */
function toIso(date: Date): string | null {
  const isPlausible = isValid(date) && date.getFullYear() >= 1950 && date.getFullYear() <= 2100;
  return isPlausible ? lightFormat(date, "yyyy-MM-dd") : null;
}

/** The orders that make dates of the most texts. More than one means that the texts do not settle it. */
export function ordersShown(readings: Iterable<DateReading>): DateOrder[] {
  const open = [...readings].filter((reading) => typeof reading === "object" && reading !== null);
  const datesUnder = (order: DateOrder): string[] => open.flatMap((reading) => reading[order] ?? []);
  const most = Math.max(...DATE_ORDERS.map((order) => datesUnder(order).length));
  const best = DATE_ORDERS.filter((order) => datesUnder(order).length === most);

  // Nearly every 03/12/24 is also a date with the year first. Mistaking days for years scatters the dates over
  // decades, so that order stays in the running only where it packs them more closely than the others do.
  const span = (order: DateOrder): number => {
    const years = [...new Set(datesUnder(order).map((date) => Number(date.slice(0, 4))))];
    return Math.max(...years) - Math.min(...years);
  };
  const usual = best.filter((order) => order !== "year-first");
  return usual.some((order) => span(order) <= span("year-first")) ? usual : best;
}
