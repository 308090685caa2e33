import type { Canvas } from "../define.ts";
import type { Spec } from "./spec.ts";
import { textLayers, truncate } from "./text.ts";

export interface KeyEntry {
  label: string;
  color: string;
  /** A Vega symbol, or the path of one. */
  shape: string;
  hollow?: boolean;
}

export const LINE_SHAPE = "M-1.7,0H1.7";
export const DASHED_SHAPE = "M-1.7,0H-0.4M0.4,0H1.7";

const ROW = 18;
const SYMBOL = 20;
const GAP = 14;

/**
 * A key that flows over as many lines as it needs, which Vega's own legends cannot do.
 * `indent` is how far the plot below starts from the figure's left edge.
 */
export function keyViews(c: Canvas, entries: KeyEntry[], indent: number): Spec[] {
  const unique = [...new Map(entries.map((entry) => [entry.label, entry])).values()];
  if (unique.length === 0) return [];
  let [x, row] = [0, 0];
  const placed = unique.map((entry) => {
    const text = truncate(entry.label, c.width - SYMBOL, c.measure);
    const width = SYMBOL + c.measure(text);
    if (x > 0 && x + width > c.width) [x, row] = [0, row + 1];
    const left = Math.round(x - indent);
    x += width + GAP;
    return { ...entry, text, left, y: (row + 0.5) * ROW };
  });
  const symbols = {
    data: {
      values: placed.map(({ left, y, shape, color, hollow }) => ({
        x: left + 8,
        y,
        shape,
        color,
        fill: hollow ? c.theme.paper : color,
      })),
    },
    mark: {
      type: "point",
      size: 50,
      opacity: 1,
      strokeWidth: 1.75,
      x: { expr: "datum.x" },
      y: { expr: "datum.y" },
      shape: { expr: "datum.shape" },
      stroke: { expr: "datum.color" },
      fill: { expr: "datum.fill" },
    },
  };
  const names = textLayers(placed.map(({ left, y, text }) => ({ x: left + SYMBOL, y, text, color: c.theme.ink })));
  return [{ width: 1, height: (row + 1) * ROW, layer: [symbols, ...names] }];
}
