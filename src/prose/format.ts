import normalQuantile from "@stdlib/stats-base-dists-normal-quantile";
import { format as d3Format } from "d3-format";
import type { Unit, Value } from "../../analysis/artifacts/types.ts";
import { ReportError } from "../../analysis/core/errors.ts";

/** The parts of a value that decide how it prints. */
export type Quantity = Pick<Value, "value" | "se" | "mcse" | "range" | "unit">;

const PARTS = ["pm", "se", "mcse", "ci", "ci90", "z", "range", "count"] as const;
const FLAGS = [
  "signed",
  "abs",
  "neg",
  "percent",
  "plain",
  "words",
  "or",
  "date",
  "cap",
  "rel",
  "bare",
  "firm",
] as const;

interface Format {
  part?: (typeof PARTS)[number];
  decimals?: number;
  significant?: number;
  flags: Set<(typeof FLAGS)[number]>;
}

const DECIMALS: Partial<Record<Unit, number>> = {
  index: 2,
  "index/year": 2,
  years: 2,
  z: 2,
  score: 1,
  percent: 1,
  share: 0,
};
const MOST_DECIMALS = 20;
const SMALLEST_P = 0.001;
const WORDS = `zero one two three four five six seven eight nine ten
  eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty`.split(/\s+/);
const MONTHS = "January February March April May June July August September October November December".split(" ");

export function isFormatWord(word: string): boolean {
  return /^(\d|[1-9]s)$/.test(word) || [...PARTS, ...FLAGS].some((name) => name === word);
}

export function parseFormat(text: string): Format {
  const format: Format = { flags: new Set() };
  for (const word of text.split(/\s+/).filter(Boolean)) {
    const part = PARTS.find((name) => name === word);
    const flag = FLAGS.find((name) => name === word);
    if (part && format.part) throw new ReportError(`The format "${text}" asks for both ${format.part} and ${part}.`);
    if (part) format.part = part;
    else if (flag) format.flags.add(flag);
    else if (/^\d$/.test(word)) format.decimals = Number(word);
    else if (/^[1-9]s$/.test(word)) format.significant = Number.parseInt(word, 10);
    else {
      const hint = `Use a number of decimals (2), of significant digits (3s), or: ${[...PARTS, ...FLAGS].join(", ")}.`;
      throw new ReportError({ message: `Unknown word "${word}" in the format "${text}".`, hint });
    }
  }
  return format;
}

/** Tables print many thousands of cells in a few formats, so what is made from a format's text is kept. */
function kept<T>(make: (text: string) => T): (text: string) => T {
  const made = new Map<string, T>();
  return (text) => made.get(text) ?? (made.set(text, make(text)).get(text) as T);
}

const [formatOf, printerOf] = [kept(parseFormat), kept(d3Format)];

/** A value as readers see it. The format's words are listed in docs/authoring.md. */
export function formatValue(quantity: Quantity, format = ""): string {
  const parsed = formatOf(format);
  const text = formatParsed(quantity, parsed);
  if (parsed.flags.has("rel")) return /^[<>]/.test(text) ? text : `= ${text}`;
  return parsed.flags.has("cap") ? text.charAt(0).toUpperCase() + text.slice(1) : text;
}

/** Artifacts spell infinity as text, because JSON has no such number. */
export function reviveInfinity<T>(value: T): T | number {
  return value === "Infinity" || value === "-Infinity" ? Number(value) : value;
}

/** The normal interval around an estimate. */
export function interval(estimate: number, se: number, level = 0.95): [number, number] {
  const half = normalQuantile((1 + level) / 2, 0, 1) * se;
  return [estimate - half, estimate + half];
}

export function joinNames(names: string[], conjunction = "and"): string {
  // Some labs' names hold commas themselves.
  const separator = names.some((name) => name.includes(",")) ? "; " : ", ";
  return names.length < 2 ? names.join("") : `${names.slice(0, -1).join(separator)} ${conjunction} ${names.at(-1)}`;
}

function formatParsed(quantity: Quantity, format: Format): string {
  const value = reviveInfinity(quantity.value);
  if (format.part === "count") {
    if (!Array.isArray(value)) throw new ReportError('The format "count" needs a list.');
    return formatNumber(value.length, { value: value.length }, { ...format, part: undefined });
  }
  if (typeof value === "number") return formatNumber(value, quantity, format);
  if (format.part) throw new ReportError(`The format "${format.part}" needs a number.`);
  if (typeof value === "boolean") return value ? "yes" : "no";
  const names = [value].flat().map((name) => (format.flags.has("date") ? formatDate(name) : name));
  return names.length ? joinNames(names, format.flags.has("or") ? "or" : "and") : "none";
}

function formatDate(text: string): string {
  const [, year, month, day] = /^(\d{4})-(\d\d)-(\d\d)$/.exec(text) ?? [];
  if (!year) throw new ReportError(`The format "date" needs a day such as 2026-09-29, not "${text}".`);
  return `${Number(day)} ${MONTHS[Number(month) - 1]} ${year}`;
}

function formatNumber(value: number, quantity: Quantity, format: Format): string {
  const { part, flags } = format;
  const sign = (flags.has("abs") && value < 0 ? -1 : 1) * (flags.has("neg") ? -1 : 1);
  const estimate = sign * value;
  const need = <Field extends "se" | "mcse" | "range">(field: Field): NonNullable<Quantity[Field]> => {
    const found = quantity[field];
    if (found === undefined) throw new ReportError(`The format "${part}" needs a value that has a "${field}".`);
    return found;
  };
  if (part === "z") return formatNumber(estimate / need("se"), { value, unit: "z" }, withoutPart(format));
  const noise = flags.has("firm") && !part ? noiseOf(quantity) : 0;
  if (quantity.unit === "p" && noise > 0) return formatFirmProbability(value, noise);
  if (quantity.unit === "p" && (!part || part === "pm")) {
    return formatProbability(value, quantity.mcse, format);
  }
  if (!part && flags.has("words") && WORDS[estimate]) return WORDS[estimate];

  const scale = flags.has("percent") || quantity.unit === "share" ? 100 : 1;
  const suffix = scale === 100 || quantity.unit === "percent" ? "%" : "";
  const shown = part === "se" || part === "mcse" ? need(part) : estimate;
  const step = firmStep(noise * scale, suffix === "%");
  const firm = noise > 0 ? Math.max(decimalsFor(step, 1), 0) : MOST_DECIMALS;
  const decimals = Math.min(chooseDecimals(shown * scale, quantity, format), firm);
  const print = (number: number, signed = flags.has("signed")): string =>
    printNumber(number * scale, decimals, signed, !flags.has("plain")) + suffix;
  const between = (ends: number[]): string => `${print(Math.min(...ends))} to ${print(Math.max(...ends))}`;

  if (part === "pm") return `${print(estimate)} ± ${print(quantity.se ?? quantity.mcse ?? need("se"), false)}`;
  if (part === "ci" || part === "ci90") return between(interval(estimate, need("se"), part === "ci" ? 0.95 : 0.9));
  if (part === "range") return between(need("range").map((end) => sign * end));
  return print(step >= 1 ? (Math.round((shown * scale) / step) * step) / scale : shown);
}

/** How far another run of the simulation, or another deal of the folds, might move a value. */
function noiseOf({ mcse, range }: Quantity): number {
  return mcse ?? (range ? (range[1] - range[0]) / 2 : 0);
}

/** The smallest power of ten that is no less than the noise. A percentage goes in fives, or at most in tens. */
function firmStep(noise: number, isPercent = false): number {
  if (noise <= 0) return 1e-20;
  if (isPercent && noise > 1) return noise <= 2.5 ? 5 : 10;
  return 10 ** Math.ceil(Math.log10(noise) - 1e-9);
}

/** No simulation shows that a thing is impossible, or certain. */
function formatFirmProbability(p: number, noise: number): string {
  const step = Math.min(Math.max(firmStep(noise), SMALLEST_P, p >= 0.01 ? 0.01 : 0), 0.1);
  const print = (number: number): string => printNumber(number, decimalsFor(step, 1));
  if (p <= Math.max(step / 2, 1.5 * noise) && p < 0.1) {
    const most = p + 2 * noise;
    const bound = most > 0.1 ? Math.ceil(10 * most) / 10 : firmStep(most);
    return `< ${printNumber(Math.max(bound, SMALLEST_P), decimalsFor(Math.max(bound, SMALLEST_P), 1))}`;
  }
  return p > 1 - step / 2 ? `> ${print(1 - step)}` : print(p);
}

function withoutPart({ flags, ...format }: Format): Format {
  return { ...format, part: undefined, flags: new Set(flags.has("signed") ? ["signed"] : []) };
}

function chooseDecimals(number: number, { unit, se }: Quantity, format: Format): number {
  if (format.decimals !== undefined) return format.decimals;
  if (format.significant !== undefined) return decimalsFor(number, format.significant);
  if (format.flags.has("percent")) return 0;
  const usual = (unit && DECIMALS[unit]) ?? (se === undefined ? undefined : 2);
  if (usual !== undefined) return usual;
  if (Number.isInteger(number)) return 0;
  // Up to three significant digits, so that a setting of 0.1 does not print as 0.100.
  let decimals = Math.max(decimalsFor(number, 3), 0);
  const rounded = Number(number.toFixed(decimals));
  while (decimals > 0 && Number(number.toFixed(decimals - 1)) === rounded && rounded === number) decimals--;
  return decimals;
}

/** Negative where the digits end before the decimal point. */
function decimalsFor(number: number, significant: number): number {
  if (!Number.isFinite(number)) return 0;
  const exponent = Number(number.toExponential(significant - 1).split("e")[1]);
  return Math.min(significant - 1 - exponent, MOST_DECIMALS);
}

function printNumber(number: number, decimals: number, signed = false, grouped = true): string {
  if (Number.isNaN(number)) return "undefined";
  if (!Number.isFinite(number)) return number < 0 ? "−∞" : "∞";
  const step = 10 ** Math.max(-decimals, 0);
  const size = decimals < 0 ? Math.round(Math.abs(number) / step) * step : Math.abs(number);
  const digits = printerOf(`${grouped ? "," : ""}.${Math.max(decimals, 0)}f`)(size);
  if (!/[1-9]/.test(digits)) return digits;
  return number < 0 ? `−${digits}` : signed ? `+${digits}` : digits;
}

function formatProbability(p: number, mcse: number | undefined, { decimals, significant, flags }: Format): string {
  const floor = decimals ? Number(`1e-${decimals}`) : SMALLEST_P;
  // A simulated p-value near 1/R is an estimate with an error, not a bound, so it keeps its digits.
  const keepsDigits = p >= 1e-9 && (mcse !== undefined || significant !== undefined);
  if (p < floor && !keepsDigits) return `< ${printNumber(floor, decimalsFor(floor, 1))}`;
  const digits = (count: number): number => decimalsFor(Math.min(p, 0.9), count);
  const asked = decimals && p >= floor ? decimals : significant && digits(significant);
  if (!mcse) return printNumber(p, asked ?? digits(2));
  // Digits beyond the error's first are noise.
  const known = Math.max(digits(1), decimalsFor(mcse, 1));
  if (flags.has("bare")) return printNumber(p, asked ?? Math.min(known, digits(2)));
  const shared = Math.max(known, asked ?? 0);
  return `${printNumber(p, shared)} ± ${printNumber(mcse, shared)}`;
}
