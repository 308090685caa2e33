import { format as numberFormat } from "d3-format";
import type { Canvas, Chart } from "../define.ts";
import { LINE_HEIGHT } from "../theme.ts";
import { datum, distinctOf, extentOf, field, numbersOf, toNumber } from "./spec.ts";
import { type Label, textLayers, truncate, wrap } from "./text.ts";

export interface HeatmapOptions {
  x: string;
  y: string;
  value: string;
  /** A d3 format. */
  format?: string;
  domain?: [number, number];
  /** The text of a tile whose value is null. */
  missing?: string;
}

const LABEL_GAP = 8;
/** The deepest tint on which ink can still be read, light or dark. */
const DEEPEST = 0.55;

/** A grid of tiles, each tinted by its value and printed with it. */
export function heatmap(c: Canvas, options: HeatmapOptions): Chart {
  const { x, y, value, format = ",.3~r", missing = "–" } = options;
  const [columns, rows] = [x, y].map((column) => distinctOf(c, c.rows, column));
  const rowNames = rows.map((name) => wrap(String(name), c.width * 0.3, c.measure, 3));
  const indent = Math.ceil(Math.max(...rowNames.flat().map((line) => c.measure(line)))) + LABEL_GAP;
  const step = Math.min(130, Math.floor((c.width - indent) / columns.length));
  const rowHeight = Math.max(30, ...rowNames.map((lines) => lines.length * LINE_HEIGHT + 4));
  const words = columns.flatMap((name) => String(name).split(/[\s-]+/));
  const upright = words.every((word) => c.measure(`${word}-`) <= step - 4);

  const [min, max] = options.domain ?? extentOf([...numbersOf(c, c.rows, value), 0]);
  const reach = Math.max(Math.abs(min), Math.abs(max)) || 1;
  const start = Math.max(0, min);
  const depth = `clamp((abs(${datum(value)}) - ${start}) / ${reach - start || 1}, 0, 1)`;
  const band = (column: string, domain: unknown[]): Record<string, unknown> => ({
    field: field(column),
    type: "nominal",
    scale: { domain, paddingInner: 0.05, paddingOuter: 0.025 },
    axis: null,
  });
  const tiles = {
    mark: {
      type: "rect",
      fill: { expr: `${datum(value)} < 0 ? "${c.theme.series[2]}" : "${c.theme.series[0]}"` },
      fillOpacity: { expr: `isNumber(${datum(value)}) ? 0.05 + ${DEEPEST - 0.05} * ${depth} : 0` },
    },
    encoding: { x: band(x, columns), y: band(y, rows) },
  };

  const middle = (lines: string[], row: number): number =>
    (row + 0.5) * rowHeight - ((lines.length - 1) * LINE_HEIGHT) / 2;
  // What rounds to zero has no sign.
  const print = (number: number): string => numberFormat(format)(number).replace(/^[+−](?=[^1-9]*$)/, "");
  const numbers = c.rows.map((row): Label => {
    const known = Number.isFinite(toNumber(row[value]));
    return {
      x: (columns.indexOf(row[x]) + 0.5) * step,
      y: (rows.indexOf(row[y]) + 0.5) * rowHeight,
      text: known ? print(toNumber(row[value])) : c.measure(missing) <= step ? missing : "–",
      color: known ? c.theme.ink : c.theme.muted,
      align: "center",
    };
  });
  const sides = rowNames.map(
    (text, row): Label => ({
      x: -LABEL_GAP,
      y: middle(text, row),
      text,
      color: rows[row] === c.focus ? c.theme.focus : c.theme.ink,
      align: "right",
    }),
  );
  const tops = columns.map((name, i): Label => {
    const top = { x: (i + 0.5) * step, color: name === c.focus ? c.theme.focus : c.theme.ink };
    if (!upright) return { ...top, y: -6, text: truncate(String(name), 150, c.measure), angle: -90 };
    const text = wrap(String(name), step - 4, c.measure, 4);
    return { ...top, y: -10 - (text.length - 1) * LINE_HEIGHT, text, align: "center" };
  });
  return {
    width: step * columns.length,
    height: rowHeight * rows.length,
    layer: [tiles, ...textLayers([...numbers, ...sides, ...tops])],
  } as Chart;
}
