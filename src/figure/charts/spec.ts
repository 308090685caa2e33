import type { Row } from "../../../analysis/artifacts/types.ts";
import { ReportError } from "../../../analysis/core/errors.ts";
import type { Canvas } from "../define.ts";

/** A piece of a Vega-Lite specification. Its own types cannot follow a specification that is put together in parts. */
export type Spec = Record<string, unknown>;

export type Where = Record<string, Row[string] | Row[string][]>;

/** The interval around an estimate: its two ends, or `z` standard errors on each side. */
export interface Interval {
  low?: string;
  high?: string;
  se?: string;
  z?: number;
}

const DATE = /^\d{4}-\d\d-\d\d$/;

export function isDate(value: unknown): value is string {
  return typeof value === "string" && DATE.test(value);
}

/** A number as it is, a date in milliseconds, and anything else NaN. */
export function toNumber(value: unknown): number {
  return typeof value === "number" ? value : isDate(value) ? Date.parse(value) : Number.NaN;
}

export function columnOf(c: Canvas, rows: Row[], column: string): Row[string][] {
  const known = Object.keys(c.rows[0] ?? {});
  if (!known.includes(column)) {
    throw new ReportError({
      message: `The chart draws the column "${column}", which is not among the figure's columns.`,
      hint: `Add it to "columns", or use one of: ${known.join(", ")}.`,
    });
  }
  return rows.map((row) => row[column]);
}

export function numbersOf(c: Canvas, rows: Row[], column: string): number[] {
  return columnOf(c, rows, column).map(toNumber).filter(Number.isFinite);
}

export function distinctOf(c: Canvas, rows: Row[], column: string): Row[string][] {
  return [...new Set(columnOf(c, rows, column))];
}

/** Spreading a long array into `Math.min` overflows the stack. */
export function extentOf(values: number[]): [number, number] {
  return [values.reduce((a, b) => Math.min(a, b), Infinity), values.reduce((a, b) => Math.max(a, b), -Infinity)];
}

export function selectRows(c: Canvas, rows: Row[], where: Where = {}): Row[] {
  return Object.entries(where).reduce((kept, [column, wanted]) => {
    const values = columnOf(c, kept, column);
    const allowed = new Set([wanted].flat());
    return kept.filter((_, i) => allowed.has(values[i]));
  }, rows);
}

/** A value in a Vega expression. Its parser takes the texts "if", "constructor" and their like for names of its own. */
export function literal(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(literal)}]`;
  if (typeof value === "string" && value in { if: true }) return `("${value[0]}" + "${value.slice(1)}")`;
  return JSON.stringify(value).replace(/[\u2028\u2029]/g, (end) => `\\u${end.charCodeAt(0).toString(16)}`);
}

/** A column in a Vega expression. */
export function datum(column: string): string {
  return `datum[${JSON.stringify(column)}]`;
}

/** A column as a field, where dots and brackets would otherwise be read as a path. */
export function field(column: string): string {
  return column.replace(/[.[\]\\]/g, "\\$&");
}

/** The transforms that keep the rows which `selectRows` keeps. */
export function filters(where: Where = {}): Spec[] {
  return Object.entries(where).map(([column, wanted]) => ({
    filter: `indexof(${literal([wanted].flat())}, ${datum(column)}) >= 0`,
  }));
}

export function intervalEnds(c: Canvas, rows: Row[], value: string, { low, high, se, z = 1.96 }: Interval): number[] {
  if (low && high) return [...numbersOf(c, rows, low), ...numbersOf(c, rows, high)];
  if (!se) return [];
  return columnOf(c, rows, se)
    .flatMap((error, i) => [-z, z].map((side) => toNumber(rows[i][value]) + side * toNumber(error)))
    .filter(Number.isFinite);
}

/** The transforms that put an interval's ends in the fields `_low` and `_high`; null where there is no interval. */
export function intervalTransforms(value: string, { low, high, se, z = 1.96 }: Interval): Spec[] | null {
  const hasEnds = low !== undefined && high !== undefined;
  const needed = hasEnds ? [low, high] : se ? [value, se] : null;
  if (!needed) return null;
  const [first, second] = needed.map(datum);
  return [
    { filter: `isNumber(${first}) && isNumber(${second})` },
    { calculate: hasEnds ? first : `${first} - ${z} * ${second}`, as: "_low" },
    { calculate: hasEnds ? second : `${first} + ${z} * ${second}`, as: "_high" },
  ];
}
