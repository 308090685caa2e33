import type { Row } from "../../../analysis/artifacts/types.ts";
import { ReportError } from "../../../analysis/core/errors.ts";
import type { Canvas, Chart } from "../define.ts";
import { BOLD, LINE_HEIGHT } from "../theme.ts";
import { type Axis, encoder, makeScale, type Scale, tickLabelWidth } from "./axis.ts";
import { keyViews } from "./key.ts";
import type { BoundLayer, Direction, Layer, Panel, Tag } from "./layer.ts";
import { columnOf, distinctOf, filters, isDate, literal, type Spec, selectRows } from "./spec.ts";
import { placeTags } from "./tags.ts";
import { curlApostrophes, spread, textLayers, wrap, wrapEvenly } from "./text.ts";

export interface PlotOptions {
  x: string | Axis;
  y: string | Axis;
  layers: Layer[];
  /** Small multiples: one panel for each value of a column. */
  panels?: string | { by: string; columns?: number; free?: Direction | "both" };
  /** Of one panel, in pixels. */
  height?: number;
}

interface Frame {
  rows: Row[];
  width: number;
  height: number;
  /** The room for the vertical axis's labels. */
  indent: number;
  scales: Record<Direction, Scale>;
  titles?: Record<Direction, string>;
  ends?: Tag[];
}

const PANEL_GAP = 16;
const END_GAP = 6;

function fitScale(c: Canvas, layers: BoundLayer[], axis: Axis, rows: Row[], direction: Direction): Scale {
  const values = axis.column ? columnOf(c, c.rows, axis.column).filter((value) => value !== null) : [];
  if (values.length > 0 && !values.some((value) => typeof value === "number" || isDate(value))) {
    throw new ReportError({
      message: `The ${direction} axis needs numbers or dates, but "${axis.column}" holds "${values[0]}".`,
      hint: "To plot one row for each name, use forest().",
    });
  }
  const extent = layers.flatMap((layer) => layer.extent(rows, direction));
  return makeScale(axis, extent, values.some(isDate), direction === "y" && layers.some((layer) => layer.fromZero));
}

function drawPanel(c: Canvas, layers: BoundLayer[], frame: Frame): Spec {
  const { rows, width, height, indent, scales, titles, ends = [] } = frame;
  const pixel = {
    x: (value: number): number => scales.x.fraction(value) * width,
    y: (value: number): number => (1 - scales.y.fraction(value)) * height,
  };
  const named = layers.flatMap((layer) => layer.tags?.(rows) ?? []).map((tag) => ({ ...tag, at: pixel.x(tag.at) }));
  const tags = placeTags(c, named, width);
  const yTitle = titles ? wrap(`↑ ${titles.y}`, c.width, c.measure) : null;
  // Set level above the axis, the title is easier to read and leaves a phone's width to the data.
  const yAxis = {
    title: yTitle,
    titleAngle: 0,
    titleAlign: "left",
    titleBaseline: "top",
    titleX: -indent,
    titleY: -8 - tags.height - (yTitle?.length ?? 0) * LINE_HEIGHT,
    ticks: false,
    domain: false,
  };
  const xAxis = { title: titles ? wrapEvenly(titles.x, width, c.measure) : null, grid: false };
  const panel: Panel = {
    rows,
    width,
    height,
    clip: Boolean(scales.x.axis.domain ?? scales.y.axis.domain),
    domain: { x: scales.x.domain, y: scales.y.domain },
    encode: {
      x: encoder(scales.x, Math.max(4, width / 80), xAxis),
      y: encoder(scales.y, Math.max(4, height / 45), yAxis),
    },
    pixel,
  };
  const heights = spread(
    ends.map(({ at }) => pixel.y(at)),
    height,
  );
  const names = ends.map(({ text, color }, i) => ({ x: width + END_GAP, y: heights[i], text, color, bold: true }));
  // An empty layer carries both axes, so that a panel has them whatever else it holds.
  const axes = { data: { values: [] }, mark: "point", encoding: { x: panel.encode.x("x"), y: panel.encode.y("y") } };
  return {
    width,
    height,
    layer: [axes, ...layers.flatMap((layer) => layer.draw(panel)), ...textLayers([...tags.labels, ...names])],
    resolve: { scale: { color: "independent" } },
  };
}

/** Layers of marks on shared axes, once or as small multiples. */
export function plot(c: Canvas, options: PlotOptions): Chart {
  const [x, y] = [options.x, options.y].map((axis): Axis => (typeof axis === "string" ? { column: axis } : axis));
  const layers = options.layers.map((layer) => layer(c, { x: x.column, y: y.column }));
  const titleOf = ({ title, column = "" }: Axis): string => curlApostrophes(title ?? c.label(column));
  const titles = { x: titleOf(x), y: titleOf(y) };
  const scales = { x: fitScale(c, layers, x, c.rows, "x"), y: fitScale(c, layers, y, c.rows, "y") };
  const views = options.panels
    ? manyPanels(c, layers, options, scales, titles)
    : onePanel(c, layers, options, scales, titles);
  return { vconcat: views, spacing: 8, resolve: { scale: { color: "independent" } } } as Chart;
}

type Layout = (
  c: Canvas,
  layers: BoundLayer[],
  options: PlotOptions,
  scales: Record<Direction, Scale>,
  titles: Record<Direction, string>,
) => Spec[];

const onePanel: Layout = (c, layers, options, scales, titles) => {
  const indent = tickLabelWidth(c, scales.y);
  const height = options.height ?? (c.narrow ? 250 : 300);
  const ends = layers.flatMap((layer) => layer.ends ?? []);
  const room = Math.ceil(Math.max(0, ...ends.map(({ text }) => c.measure(text, true) + END_GAP)));
  // Names at the lines' ends must not crowd the plot, nor split the naming between two places.
  const direct =
    room <= c.width * (c.narrow ? 0.22 : 0.28) &&
    ends.length * LINE_HEIGHT <= height &&
    layers.every((layer) => layer.ends || !layer.key?.length);
  const width = c.width - indent - (direct ? room : 0);
  return [
    ...keyViews(c, direct ? [] : layers.flatMap((layer) => layer.key ?? []), indent),
    drawPanel(c, layers, { rows: c.rows, width, height, indent, scales, titles, ends: direct ? ends : [] }),
  ];
};

const manyPanels: Layout = (c, layers, options, shared, titles) => {
  const {
    by = "",
    columns: wanted,
    free,
  } = typeof options.panels === "object" ? options.panels : { by: options.panels };
  const groups = distinctOf(c, c.rows, by).map((value) => {
    const rows = selectRows(c, c.rows, { [by]: value });
    const scale = (direction: Direction): Scale =>
      free === direction || free === "both"
        ? fitScale(c, layers, shared[direction].axis, rows, direction)
        : shared[direction];
    return { value, rows, scales: { x: scale("x"), y: scale("y") } };
  });
  const usual = c.narrow ? (groups.length > 3 ? 2 : 1) : groups.length === 4 ? 2 : 3;
  const columns = Math.min(groups.length, wanted ?? usual, c.narrow ? usual : Infinity);
  const indent = Math.max(...groups.map(({ scales }) => tickLabelWidth(c, scales.y)));
  const width = Math.floor((c.width - (columns - 1) * PANEL_GAP) / columns) - indent;
  const height = options.height ?? Math.round(Math.max(110, Math.min(width * 0.8, c.narrow ? 160 : 200)));
  const panels = groups.map(({ value, rows, scales }) => ({
    title: {
      text: { expr: literal(wrap(String(value), width, (text) => c.measure(text, true), 2)) },
      color: value === c.focus ? c.theme.focus : c.theme.ink,
      fontWeight: BOLD,
      anchor: "start",
      frame: "group",
    },
    transform: filters({ [by]: value }),
    ...drawPanel(c, layers, { rows, width, height, indent, scales }),
  }));
  const caption = (text: string, x: number, align: "left" | "center"): Spec => {
    const lines = wrapEvenly(text, c.width - (align === "center" ? indent : 0), c.measure);
    const layer = textLayers([{ x, y: LINE_HEIGHT / 2, text: lines, color: c.theme.muted, align }]);
    return { width: 1, height: lines.length * LINE_HEIGHT, layer };
  };
  const key = layers.flatMap((layer) => layer.key ?? []);
  return [
    ...keyViews(c, key, indent),
    caption(`↑ ${titles.y}`, -indent, "left"),
    { concat: panels, columns, spacing: PANEL_GAP, resolve: { scale: { color: "independent" } } },
    caption(titles.x, (c.width - indent) / 2, "center"),
  ];
};
