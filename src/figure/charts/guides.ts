import type { Row } from "../../../analysis/artifacts/types.ts";
import { logistic, range } from "../../../analysis/core/statistics.ts";
import type { Direction, Layer } from "./layer.ts";
import { isDate, numbersOf, type Spec, toNumber } from "./spec.ts";
import { textLayers, truncate } from "./text.ts";

type Position = number | string;

function directionOf(options: { x?: unknown }): Direction {
  return options.x === undefined ? "y" : "x";
}

/** A line across the plot at a number, a date, or the first value of a column in each panel. */
export function rule(options: { x?: Position; y?: Position; label?: string; color?: string; dashed?: boolean }): Layer {
  return (c) => {
    const direction = directionOf(options);
    const position = options[direction] ?? 0;
    const { label, color = c.theme.muted } = options;
    const at = (rows: Row[]): number[] =>
      typeof position === "string" && !isDate(position)
        ? numbersOf(c, rows, position).slice(0, 1)
        : [toNumber(position)];
    const mark = {
      type: "rule",
      color,
      strokeWidth: options.color ? 2 : 1,
      ...(options.dashed && { strokeDash: [4, 3] }),
    };
    return {
      extent: (rows, wanted) => (wanted === direction ? at(rows) : []),
      tags: (rows) => (label && direction === "x" ? at(rows).map((value) => ({ at: value, text: label, color })) : []),
      draw: (panel) =>
        at(panel.rows).flatMap((value): Spec[] => {
          const pixel = panel.pixel[direction](value);
          if (!(pixel >= 0 && pixel <= (direction === "x" ? panel.width : panel.height))) return [];
          const line = {
            data: { values: [{ value }] },
            mark,
            encoding: { [direction]: panel.encode[direction]("value") },
          };
          if (!label || direction === "x") return [line];
          const text = truncate(label, panel.width - 8, c.measure);
          return [line, ...textLayers([{ x: 4, y: pixel + (pixel < 18 ? 9 : -9), text, color }])];
        }),
    };
  };
}

export function span(options: { x?: [Position, Position]; y?: [Position, Position]; color?: string }): Layer {
  return (c) => {
    const direction = directionOf(options);
    const [from, to] = (options[direction] ?? [0, 0]).map(toNumber);
    return {
      extent: (_, wanted) => (wanted === direction ? [from, to] : []),
      draw: (panel) => [
        {
          data: { values: [{ from, to }] },
          mark: { type: "rect", color: options.color ?? c.theme.other, opacity: 0.13, clip: true },
          encoding: { [direction]: panel.encode[direction]("from"), [`${direction}2`]: { field: "to" } },
        },
      ],
    };
  };
}

const CURVE_POINTS = 48;

/** The logistic curve that is one half at `middle`, and whose log-odds rise by `rate` for each unit of x. */
export function logisticCurve({ middle, rate }: { middle: number; rate: number }): Layer {
  return (c) => ({
    extent: () => [],
    draw: (panel) => {
      const [from, to] = panel.domain.x;
      const values = range(CURVE_POINTS + 1)
        .map((step) => from + ((to - from) * step) / CURVE_POINTS)
        .map((x) => ({ x, y: logistic(rate * (x - middle)) }));
      const mark = { type: "line", color: c.theme.other, strokeWidth: 1.5, clip: true };
      return [{ data: { values }, mark, encoding: { x: panel.encode.x("x"), y: panel.encode.y("y") } }];
    },
  });
}

/** The line y = x, as far as both axes reach. */
export function diagonal(): Layer {
  return (c) => ({
    extent: () => [],
    draw: (panel) => {
      const from = Math.max(panel.domain.x[0], panel.domain.y[0]);
      const to = Math.min(panel.domain.x[1], panel.domain.y[1]);
      const line = {
        data: { values: [{ at: from }, { at: to }] },
        mark: { type: "line", color: c.theme.muted, strokeWidth: 1, strokeDash: [4, 3] },
        encoding: { x: panel.encode.x("at"), y: panel.encode.y("at") },
      };
      return from < to ? [line] : [];
    },
  });
}
