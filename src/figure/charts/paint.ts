import { format } from "d3-format";
import type { Row } from "../../../analysis/artifacts/types.ts";
import type { Canvas } from "../define.ts";
import { columnOf, datum, distinctOf, isDate, literal, numbersOf, type Spec, toNumber } from "./spec.ts";

/** How marks get their colour. The first of `series`, `shade`, `highlight` and `color` that is given decides. */
export interface PaintOptions {
  series?: string;
  /** Colours for some of the series' values. */
  colors?: Record<string, string>;
  shade?: string;
  highlight?: string;
  /** What the key calls highlighted marks, and the rest. */
  names?: [string, string];
  color?: string;
  name?: string;
}

export interface Paint {
  classes: { label: string | null; color: string }[];
  classOf(row: Row): number;
  /** The same as `classOf`, as a Vega expression. */
  expression: string;
}

const MONTH = new Intl.DateTimeFormat("en", { month: "short", year: "numeric", timeZone: "UTC" });

export function isHighlighted(c: Canvas, value: Row[string]): boolean {
  return value === true || value === c.focus;
}

export function highlightTest(c: Canvas, column: string): string {
  return `(${datum(column)} === true || ${datum(column)} === ${literal(c.focus)})`;
}

function bySeries(c: Canvas, rows: Row[], column: string, colors: Record<string, string> = {}): Paint {
  // Later classes are drawn on top, and the focus lab must not be hidden.
  const values = distinctOf(c, rows, column).sort((a, b) => Number(a === c.focus) - Number(b === c.focus));
  const chosen = new Map([[c.focus, c.theme.focus], ...Object.entries(colors)]);
  const taken = new Set(chosen.values());
  const free = [...c.theme.series.filter((color) => !taken.has(color)), c.theme.other];
  let next = 0;
  return {
    classes: values.map(String).map((label) => ({ label, color: chosen.get(label) ?? free[next++ % free.length] })),
    classOf: (row) => values.indexOf(row[column]),
    expression: `indexof(${literal(values)}, ${datum(column)})`,
  };
}

/** Where each class starts: every value if they are few, else whole years or round numbers. */
function classStarts(values: number[], dates: boolean, most: number): number[] {
  const sorted = [...new Set(values)].sort((a, b) => a - b);
  if (sorted.length <= most) return sorted;
  const [min, max] = [sorted[0], sorted[sorted.length - 1]];
  const starts = (from: number, to: number, step: number): number[] =>
    Array.from({ length: Math.floor(to / step) - Math.floor(from / step) + 1 }, (_, i) => {
      return (Math.floor(from / step) + i) * step;
    });
  const fewest = (from: number, to: number, steps: number[]): number[] =>
    steps.map((step) => starts(from, to, step)).find((list) => list.length <= most) ?? [from];
  if (dates) {
    const [from, to] = [min, max].map((time) => new Date(time)).map((d) => 12 * d.getUTCFullYear() + d.getUTCMonth());
    return fewest(from, to, [1, 3, 6, 12, 24, 60, 120, 600]).map((m) => Date.UTC(Math.floor(m / 12), m % 12));
  }
  const power = 10 ** Math.floor(Math.log10((max - min) / most));
  const steps = [1, 2, 5, 10, 20].map((multiple) => multiple * power);
  return fewest(min, max, steps);
}

function byShade(c: Canvas, rows: Row[], column: string): Paint {
  const { ramp } = c.theme;
  const dates = columnOf(c, rows, column).some(isDate);
  const values = numbersOf(c, rows, column);
  if (values.length === 0) {
    // Names that start with a digit, such as "2024 H1", are sorted. Others are shaded in the order of their rows.
    const nameOf = (row: Row): string => String(row[column]);
    const isNumbered = rows.every((row) => /^\d/.test(nameOf(row)));
    const ordered = isNumbered
      ? rows.toSorted((a, b) => nameOf(a).localeCompare(nameOf(b), "en", { numeric: true }))
      : rows;
    return recolor(bySeries(c, ordered, column), ramp);
  }
  const starts = classStarts(values, dates, ramp.length);
  const exact = new Set(values).size <= ramp.length;
  const days = dates ? starts.map((start) => new Date(start).toISOString().slice(0, 10)) : [];
  const yearly = days.every((day, i) => day === `${Number(days[0].slice(0, 4)) + i}-01-01`);
  const label = (i: number): string => {
    if (dates && yearly) return days[i].slice(0, 4);
    if (dates) return exact ? days[i] : `From ${MONTH.format(starts[i])}`;
    return `${exact ? "" : "From "}${format(".6~r")(starts[i])}`;
  };
  const edges = starts.slice(1);
  const paint: Paint = {
    classes: starts.map((_, i) => ({ label: label(i), color: "" })),
    classOf: (row) => edges.filter((edge) => toNumber(row[column]) >= edge).length,
    expression: ["0", ...edges.map((edge) => `(toDate(${datum(column)}) >= ${edge})`)].join(" + "),
  };
  return recolor(paint, ramp);
}

function recolor(paint: Paint, ramp: string[]): Paint {
  const last = paint.classes.length - 1;
  const color = (i: number): string => ramp[Math.round((last > 0 ? i / last : 0.6) * (ramp.length - 1))];
  return { ...paint, classes: paint.classes.map(({ label }, i) => ({ label, color: color(i) })) };
}

function byHighlight(c: Canvas, rows: Row[], column: string, names?: [string, string]): Paint {
  const isLab = columnOf(c, rows, column).includes(c.focus);
  const [on, off] = names ?? (isLab ? [c.focus, "Other labs"] : [null, null]);
  return {
    classes: [
      { label: off, color: c.theme.other },
      { label: on, color: c.theme.focus },
    ],
    classOf: (row) => Number(isHighlighted(c, row[column])),
    expression: `${highlightTest(c, column)} ? 1 : 0`,
  };
}

export function makePaint(c: Canvas, rows: Row[], options: PaintOptions, fallback: string): Paint {
  if (options.series) return bySeries(c, rows, options.series, options.colors);
  if (options.shade) return byShade(c, rows, options.shade);
  if (options.highlight) return byHighlight(c, rows, options.highlight, options.names);
  const classes = [{ label: options.name ?? null, color: options.color ?? fallback }];
  return { classes, classOf: () => 0, expression: "0" };
}

/** What to add to a layer's transforms and encoding to paint it. */
export function paintSpec({ classes, expression }: Paint): { transform: Spec[]; color: Spec } {
  if (classes.length === 1) return { transform: [], color: { value: classes[0].color } };
  const scale = { domain: classes.map((_, i) => i), range: classes.map(({ color }) => color) };
  return {
    transform: [{ calculate: expression, as: "_class" }],
    color: { field: "_class", type: "nominal", scale, legend: null },
  };
}
