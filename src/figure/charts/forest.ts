import { format } from "d3-format";
import type { Row } from "../../../analysis/artifacts/types.ts";
import type { Canvas, Chart } from "../define.ts";
import { LINE_HEIGHT } from "../theme.ts";
import { type Axis, encoder, makeScale } from "./axis.ts";
import { headingPatches, sideLabels, stripes, topAxis } from "./forest-guides.ts";
import { keyViews } from "./key.ts";
import { highlightTest, isHighlighted } from "./paint.ts";
import {
  columnOf,
  datum,
  distinctOf,
  filters,
  type Interval,
  intervalEnds,
  intervalTransforms,
  literal,
  numbersOf,
  type Spec,
  selectRows,
  type Where,
} from "./spec.ts";
import { placeTags } from "./tags.ts";
import { curlApostrophes, type Label, textLayers, truncate, wrap, wrapEvenly } from "./text.ts";

interface Estimate extends Interval {
  value: string;
  name?: string;
  where?: Where;
}

export interface ForestOptions extends Interval {
  label: string;
  value?: string;
  series?: string;
  estimates?: Estimate[];
  highlight?: string | true;
  group?: string;
  note?: string;
  rules?: { x: number; label?: string; color?: string; dashed?: boolean }[];
  bars?: boolean;
  /** What it means to lie left of zero, and right of it. */
  sides?: [string, string];
  /** The least height of a line, in pixels. */
  rowHeight?: number;
  x?: Axis;
}

/** One line of the plot: a name and the table's rows that carry it. */
interface Slot {
  /** The row's group and label, by which a mark finds its line. */
  id: string;
  rows: Row[];
  lines: string[];
  highlighted: boolean;
  /** Of its middle, in pixels. */
  y: number;
  height: number;
}

const LABEL_GAP = 10;
/** From one series to the next within a line. Dots without intervals can stand closer. */
const SERIES_STEP = 9;
const DOT_STEP = 4;
const HEADING = 26;
/** A plot taller than this repeats its axis on top. */
const TALL = 600;

/** The last estimate is the filled dot, so "before, after" reads as hollow, then solid. */
function symbolOf(index: number, count: number): { shape: string; hollow: boolean } {
  const fromEnd = count - 1 - index;
  return { shape: ["circle", "square", "diamond"][Math.floor(fromEnd / 2) % 3], hollow: fromEnd % 2 === 1 };
}

function estimatesOf(c: Canvas, options: ForestOptions): Estimate[] {
  const { estimates, series, value = "", low, high, se, z } = options;
  if (estimates) return estimates.map((estimate) => ({ z, ...estimate }));
  const one = { value, low, high, se, z };
  if (!series) return [one];
  return distinctOf(c, c.rows, series).map((name) => ({ ...one, name: String(name), where: { [series]: name } }));
}

function arrange(
  c: Canvas,
  options: ForestOptions,
  count: number,
  step: number,
): { slots: Slot[]; headings: Label[]; height: number } {
  const { label, group, highlight } = options;
  const limit = c.width * (c.narrow ? 0.42 : 0.38);
  const slots: Slot[] = [];
  const headings: Label[] = [];
  let top = 0;
  for (const heading of group ? distinctOf(c, c.rows, group) : [null]) {
    const members = group ? selectRows(c, c.rows, { [group]: heading }) : c.rows;
    if (heading !== null) {
      const text = truncate(String(heading), c.width, (part) => c.measure(part, true));
      headings.push({ x: 0, y: top + HEADING - 10, text, color: c.theme.ink, bold: true });
      top += HEADING;
    }
    const byName = new Map(distinctOf(c, members, label).map((name): [Row[string], Row[]] => [name, []]));
    for (const row of members) byName.get(row[label])?.push(row);
    for (const [name, rows] of byName) {
      const marked = typeof highlight === "string" && columnOf(c, rows, highlight).some((v) => isHighlighted(c, v));
      const lines = wrap(String(name ?? ""), limit, (part) => c.measure(part, marked), 3);
      const least = options.rowHeight ?? (byName.size > 30 ? 16 : options.bars ? 28 : 22);
      const height = Math.max(
        least,
        lines.length * LINE_HEIGHT + (lines.length > 1 ? 6 : 0),
        count > 1 ? count * step + 10 : 0,
      );
      const id = `${group ? `${heading}|` : ""}${name}`;
      slots.push({ id, rows, lines, highlighted: marked, y: top + height / 2, height });
      top += height;
    }
  }
  return { slots, headings, height: top + 4 };
}

function colorOf(c: Canvas, highlight: ForestOptions["highlight"]): Spec {
  if (typeof highlight !== "string") return { value: highlight ? c.theme.focus : c.theme.series[0] };
  return { condition: { test: highlightTest(c, highlight), value: c.theme.focus }, value: c.theme.other };
}

/** Estimates and their intervals, one line for each name. */
export function forest(c: Canvas, options: ForestOptions): Chart {
  const { label, group, highlight, note, rules = [{ x: 0 }], x: axis = {} } = options;
  const estimates = estimatesOf(c, options);
  const hasLines = options.bars || estimates.some(({ se, low }) => se ?? low);
  const step = hasLines ? SERIES_STEP : DOT_STEP;
  const { slots, headings, height } = arrange(c, options, estimates.length, step);
  const widths = slots.flatMap(({ lines, highlighted }) => lines.map((line) => c.measure(line, highlighted)));
  const indent = Math.ceil(widths.reduce((a, b) => Math.max(a, b), 0)) + LABEL_GAP;
  const print = format(axis.format ?? ",.3~r");
  const values = estimates.flatMap(({ value, where }) => numbersOf(c, selectRows(c, c.rows, where), value));
  const room = options.bars ? Math.ceil(values.reduce((most, v) => Math.max(most, c.measure(print(v))), 0)) + 6 : 0;
  const width = c.width - indent - room;
  const ends = estimates.flatMap((one) => intervalEnds(c, selectRows(c, c.rows, one.where), one.value, one));
  const scale = makeScale(axis, [...values, ...ends, ...rules.map(({ x }) => x)], false, options.bars);
  const title = wrapEvenly(curlApostrophes(axis.title ?? c.label(estimates[0].value)), width, c.measure);
  const encode = encoder(scale, Math.max(4, width / 70), { title, grid: true });
  const clip = axis.domain ? { clip: true } : {};
  const color = colorOf(c, highlight);

  const id = `${group ? `${datum(group)} + "|"` : '""'} + ${datum(label)}`;
  // Not Vega's lookup, whose index is an object and so cannot hold a name such as "__proto__".
  const [ids, heights] = [slots.map(({ id }) => id), slots.map(({ y }) => y)].map(literal);
  const place = [{ calculate: `${heights}[indexof(${ids}, ${id})]`, as: "_y" }];
  const marks = estimates.flatMap((estimate, i): Spec[] => {
    const transform = [...filters(estimate.where), { filter: `isNumber(${datum(estimate.value)})` }];
    const y = { expr: `datum._y + ${(i - (estimates.length - 1) / 2) * step}` };
    const interval = intervalTransforms(estimate.value, estimate);
    const { shape, hollow } = symbolOf(i, estimates.length);
    const x = encode(estimate.value);
    const whisker = {
      transform: [...transform, ...(interval ?? [])],
      mark: { type: "rule", y, strokeWidth: hollow ? 1.25 : 2, ...clip },
      encoding: { x: encode("_low"), x2: { field: "_high" }, color: options.bars ? { value: c.theme.ink } : color },
    };
    const dot = {
      transform,
      mark: { type: "point", y, shape, size: slots.length > 30 ? 30 : 48, opacity: 1, strokeWidth: 1.5, ...clip },
      encoding: { x, stroke: color, fill: hollow ? { value: c.theme.paper } : color },
    };
    const bar = {
      transform,
      mark: {
        type: "rule",
        y,
        strokeWidth: estimates.length > 1 ? SERIES_STEP - 1 : 16,
        opacity: hollow ? 0.5 : 1,
        ...clip,
      },
      encoding: { x, x2: { datum: 0 }, color },
    };
    const whiskers = interval ? [whisker] : [];
    return options.bars ? [bar, ...whiskers] : [...whiskers, dot];
  });

  const shown = rules.filter(({ x }) => scale.fraction(x) >= 0 && scale.fraction(x) <= 1);
  const lines = shown.map(({ x, label, color = c.theme.muted, dashed = label !== undefined && x !== 0 }) => ({
    data: { values: [{ x }] },
    mark: { type: "rule", color, ...(dashed && { strokeDash: [4, 3] }) },
    encoding: { x: encode("x") },
  }));
  const named = shown.flatMap(({ x, label: text, color = c.theme.muted }) =>
    text ? [{ at: scale.fraction(x) * width, text, color }] : [],
  );
  const names = slots.map(
    ({ lines, y, highlighted }): Label => ({
      x: -LABEL_GAP,
      y: y - ((lines.length - 1) * LINE_HEIGHT) / 2,
      text: lines,
      align: "right",
      color: highlighted ? c.theme.focus : c.theme.ink,
      bold: highlighted,
    }),
  );
  const remarks = slots.flatMap(({ rows, y }): Label[] => {
    const [first] = estimates.flatMap(({ value }) => numbersOf(c, rows, value));
    if (first === undefined) {
      const text = truncate(String((note && columnOf(c, rows, note)[0]) ?? "No estimate"), width - 6, c.measure);
      return [{ x: 6, y, text, color: c.theme.muted }];
    }
    const x = Math.min(1, scale.fraction(Math.max(0, first))) * width + 5;
    return options.bars && estimates.length === 1 ? [{ x, y, text: print(first), color: c.theme.ink }] : [];
  });
  const texts = textLayers([
    ...headings.map((heading) => ({ ...heading, x: -indent })),
    ...names,
    ...remarks,
    ...placeTags(c, named, width).labels,
    ...(options.sides ? sideLabels(c, options.sides, scale.fraction(0) * width, width) : []),
  ]);
  const keyColor = typeof highlight === "string" ? c.theme.other : String(color.value);
  const key = estimates.flatMap(({ name }, i) =>
    name ? [{ label: name, color: keyColor, ...symbolOf(i, estimates.length) }] : [],
  );
  const tints = !options.bars && (estimates.length > 1 || ends.length === 0) ? [stripes(c, slots, indent, width)] : [];
  const layer = [
    ...tints,
    ...lines,
    ...headingPatches(c, headings, indent),
    { transform: place, layer: marks },
    ...texts,
  ];
  const top = height > TALL ? [topAxis(encode("x"), width)] : [];
  return { vconcat: [...keyViews(c, key, indent), ...top, { width, height, layer }], spacing: 6 } as Chart;
}
