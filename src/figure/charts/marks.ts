import type { Row } from "../../../analysis/artifacts/types.ts";
import { ReportError } from "../../../analysis/core/errors.ts";
import type { Canvas } from "../define.ts";
import { LINE_HEIGHT } from "../theme.ts";
import { DASHED_SHAPE, type KeyEntry, LINE_SHAPE } from "./key.ts";
import type { BoundLayer, Direction, Layer, Panel, Tag } from "./layer.ts";
import { makePaint, type Paint, type PaintOptions, paintSpec } from "./paint.ts";
import {
  columnOf,
  datum,
  field,
  filters,
  type Interval,
  intervalEnds,
  intervalTransforms,
  numbersOf,
  type Spec,
  selectRows,
  toNumber,
  type Where,
} from "./spec.ts";
import { type Label, textLayers, truncate } from "./text.ts";

interface MarkOptions extends PaintOptions {
  x?: string;
  y?: string;
  where?: Where;
  opacity?: number;
}

interface Marks extends Record<Direction, string> {
  paint: Paint;
  /** Those of the given rows that this layer can draw. */
  own(rows: Row[]): Row[];
  extent: BoundLayer["extent"];
  key(shape: string, hollow?: boolean): KeyEntry[];
  /** One Vega-Lite layer of the rows; none where the panel has no such row. */
  unit(panel: Panel, mark: Spec, encoding?: Spec, transform?: Spec[]): Spec[];
}

function bind(c: Canvas, columns: Parameters<Layer>[1], options: MarkOptions & Interval, color: string): Marks {
  const { x = columns.x, y = columns.y } = options;
  if (!x || !y) throw new ReportError(`A layer has no ${x ? "y" : "x"} column. Name one in the plot or in the layer.`);
  const own = (rows: Row[]): Row[] => {
    const selected = selectRows(c, rows, options.where);
    const [xs, ys] = [x, y].map((column) => columnOf(c, selected, column).map(toNumber));
    return selected.filter((_, i) => Number.isFinite(xs[i] + ys[i]));
  };
  const all = own(c.rows);
  const paint = makePaint(c, all, options, color);
  const painted = paintSpec(paint);
  const used = new Set(all.map(paint.classOf));
  return {
    x,
    y,
    paint,
    own,
    extent: (rows, direction) =>
      direction === "x"
        ? numbersOf(c, own(rows), x)
        : [...numbersOf(c, own(rows), y), ...intervalEnds(c, own(rows), y, options)],
    key: (shape, hollow) =>
      paint.classes.flatMap(({ label, color }, i) => (label && used.has(i) ? [{ label, color, shape, hollow }] : [])),
    unit: (panel, mark, encoding = {}, transform = []) =>
      own(panel.rows).length === 0
        ? []
        : [
            {
              transform: [...filters(options.where), ...painted.transform, ...transform],
              mark: { ...mark, ...(panel.clip && { clip: true }) },
              encoding: { x: panel.encode.x(x), y: panel.encode.y(y), color: painted.color, ...encoding },
            },
          ],
  };
}

function between(panel: Panel): Spec {
  return { y: { ...panel.encode.y("_low"), stack: null }, y2: { field: "_high" } };
}

function lineEnds(marks: Marks, rows: Row[]): Tag[] {
  return marks.paint.classes.flatMap(({ label, color }, i) => {
    const members = marks.own(rows).filter((row) => marks.paint.classOf(row) === i);
    const last = members.sort((a, b) => toNumber(a[marks.x]) - toNumber(b[marks.x])).at(-1);
    return label && last ? [{ at: toNumber(last[marks.y]), text: label, color }] : [];
  });
}

export function lines(
  options: MarkOptions &
    Interval & { detail?: string; dashed?: boolean; dots?: boolean; steps?: boolean; width?: number } = {},
): Layer {
  return (c, columns) => {
    const marks = bind(c, columns, options, c.theme.series[0]);
    const split = [options.detail, options.shade, options.highlight].filter((column) => column !== undefined);
    for (const column of split) columnOf(c, [], column);
    const detail =
      split.length > 0 ? { detail: split.map((column) => ({ field: field(column), type: "nominal" })) } : {};
    const band = intervalTransforms(marks.y, options);
    const course = options.steps && { interpolate: "step-after" };
    const stroke = {
      type: "line",
      strokeWidth: options.width ?? 2,
      strokeJoin: "round",
      opacity: options.opacity ?? 1,
      ...(options.dashed && { strokeDash: [5, 4] }),
      ...course,
    };
    return {
      extent: marks.extent,
      key: marks.key(options.dashed ? DASHED_SHAPE : LINE_SHAPE),
      // A colour that many lines share has no one end to stand at.
      ends: options.detail ? undefined : lineEnds(marks, c.rows),
      draw: (panel) => [
        ...(band
          ? marks.unit(panel, { type: "area", opacity: 0.16, ...course }, { ...between(panel), ...detail }, band)
          : []),
        ...marks.unit(panel, stroke, detail),
        ...(options.dots ? marks.unit(panel, { type: "circle", size: 36, opacity: 1 }) : []),
      ],
    };
  };
}

export function points(options: MarkOptions & Interval & { size?: number; hollow?: boolean } = {}): Layer {
  return (c, columns) => {
    const marks = bind(c, columns, options, c.theme.series[0]);
    const whiskers = intervalTransforms(marks.y, options);
    const order = marks.paint.classes.length > 1 && !options.shade ? { order: { field: "_class" } } : {};
    return {
      extent: marks.extent,
      key: marks.key("circle", options.hollow),
      draw: (panel) => {
        const count = marks.own(panel.rows).length;
        const [size, opacity] = count > 600 ? [14, 0.55] : count > 40 ? [28, 0.75] : [52, 1];
        const dot = {
          type: "point",
          filled: !options.hollow,
          strokeWidth: 1.5,
          size: options.size ?? size,
          opacity: options.opacity ?? opacity,
        };
        return [
          ...(whiskers ? marks.unit(panel, { type: "rule", strokeWidth: 1.5, opacity }, between(panel), whiskers) : []),
          ...marks.unit(panel, dot, order),
        ];
      },
    };
  };
}

export function bars(options: MarkOptions & { from: string; to: string }): Layer {
  return (c, columns) => {
    const { from, to } = options;
    const marks = bind(c, columns, { ...options, x: from }, c.theme.faint);
    const overlaid = marks.paint.classes.length > 1 && !options.highlight;
    const bar = { type: "rect", x2Offset: -0.5, opacity: options.opacity ?? (overlaid ? 0.55 : 1) };
    return {
      fromZero: true,
      extent: (rows, direction) => [
        ...marks.extent(rows, direction),
        ...(direction === "x" ? numbersOf(c, marks.own(rows), to) : []),
      ],
      key: marks.key("square"),
      draw: (panel) =>
        marks.unit(panel, bar, { x2: { field: field(to) }, y2: { datum: 0 } }, [
          { filter: `isValid(${datum(marks.y)})` },
        ]),
    };
  };
}

/** So few were picked to be read, and may cover a dot. Among more, one that would is left out. */
const FEW_LABELS = 8;
const LABEL_GAP = 8;

export function labels(options: MarkOptions & { text: string }): Layer {
  return (c, columns) => {
    const marks = bind(c, columns, options, c.theme.ink);
    const draw = (panel: Panel): Spec[] => {
      const rows = marks.own(panel.rows);
      const pixelOf = (row: Row): number[] => [
        panel.pixel.x(toNumber(row[marks.x])),
        panel.pixel.y(toNumber(row[marks.y])),
      ];
      const dots = panel.rows.map(pixelOf);
      const placed: (Label & { width: number })[] = [];
      const names = columnOf(c, rows, options.text);
      const isCrowd = names.filter(Boolean).length > FEW_LABELS;
      for (const [i, name] of names.entries()) {
        if (name === null || name === "") continue;
        const text = truncate(String(name), panel.width / 2 - 8, c.measure);
        const width = c.measure(text);
        const [x, y] = pixelOf(rows[i]);
        const covered = (at: { x: number; y: number }): number =>
          dots.filter(([dotX, dotY]) => dotX > at.x - 4 && dotX < at.x + width + 4 && Math.abs(dotY - at.y) < 9).length;
        const [place] = [0, -11, 11]
          .flatMap((dy) => [x + 7, x - 7 - width].map((left) => ({ x: left, y: y + dy })))
          .filter((at) => at.x >= 0 && at.x + width <= panel.width && at.y >= 0 && at.y <= panel.height - 6)
          .filter((at) =>
            placed.every(
              (other) =>
                Math.abs(other.y - at.y) >= LINE_HEIGHT - 1 ||
                at.x > other.x + other.width + LABEL_GAP ||
                other.x > at.x + width + LABEL_GAP,
            ),
          )
          .sort((a, b) => covered(a) - covered(b));
        const { color } = marks.paint.classes[marks.paint.classOf(rows[i])];
        if (place && !(isCrowd && covered(place) > 0)) placed.push({ ...place, text, width, color });
      }
      return textLayers(placed);
    };
    return { extent: marks.extent, draw };
  };
}
