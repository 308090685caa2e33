import { BOLD, LINE_HEIGHT } from "../theme.ts";
import type { Spec } from "./spec.ts";

type Measure = (text: string) => number;

export interface Label {
  /** In pixels from the plot's top left corner; `y` is the middle of the first line. */
  x: number;
  y: number;
  text: string | string[];
  color: string;
  align?: "left" | "center" | "right";
  bold?: boolean;
  angle?: number;
}

function longestFit(text: string, fits: (start: string) => boolean): string {
  const characters = [...text];
  let [low, high] = [1, characters.length];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (fits(characters.slice(0, middle).join(""))) low = middle;
    else high = middle - 1;
  }
  return characters.slice(0, low).join("");
}

/** Sets a possessive as the posts do. */
export function curlApostrophes(text: string): string {
  return text.replace(/(?<=\S)'(?=s\b)|(?<=s)'(?!\w)/g, "’");
}

export function truncate(text: string, width: number, measure: Measure): string {
  if (measure(text) <= width) return text;
  return `${longestFit(text, (start) => measure(`${start}…`) <= width).trimEnd()}…`;
}

/** Breaks at spaces and after hyphens where it can, and inside a word where it must. */
export function wrap(text: string, width: number, measure: Measure, maxLines = Infinity): string[] {
  const lines: string[] = [];
  let rest = text.trim().replace(/\s+/g, " ");
  while (lines.length < maxLines - 1 && measure(rest) > width) {
    const fit = longestFit(rest, (start) => measure(start) <= width);
    const gap = Math.max(rest.lastIndexOf(" ", fit.length), fit.lastIndexOf("-") + 1);
    const end = gap > 0 ? gap : fit.length;
    lines.push(rest.slice(0, end).trimEnd());
    rest = rest.slice(end).trimStart();
  }
  return rest || lines.length === 0 ? [...lines, truncate(rest, width, measure)] : lines;
}

/** As `wrap`, in lines of much the same length, so that a centred title does not end in one word. */
export function wrapEvenly(text: string, width: number, measure: Measure): string[] {
  const lines = wrap(text, width, measure);
  const longestWord = Math.max(...text.split(" ").map((word) => measure(word)));
  for (
    let limit = Math.max(longestWord, measure(text) / lines.length);
    lines.length > 1 && limit < width;
    limit += 12
  ) {
    const even = wrap(text, limit, measure);
    if (even.length === lines.length) return even;
  }
  return lines;
}

/** Moves positions apart, keeping their order, until they are a line from each other and end within `height`. */
export function spread(positions: number[], height: number): number[] {
  const order = positions.map((_, i) => i).sort((a, b) => positions[a] - positions[b]);
  const placed = [...positions];
  let floor = 0;
  for (const i of order) {
    placed[i] = Math.max(placed[i], floor);
    floor = placed[i] + LINE_HEIGHT;
  }
  let ceiling = height;
  for (const i of order.toReversed()) {
    placed[i] = Math.min(placed[i], ceiling);
    ceiling = placed[i] - LINE_HEIGHT;
  }
  return placed;
}

/** A layer of labels at pixel positions; none where there are no labels. */
export function textLayers(labels: Label[]): Spec[] {
  if (labels.length === 0) return [];
  const values = labels.map(({ x, y, text, color, align = "left", bold, angle }) => ({
    x: Math.round(x),
    y: Math.round(y),
    text,
    color,
    align,
    weight: bold ? BOLD : 400,
    ...(angle && { angle }),
  }));
  const mark = {
    type: "text",
    baseline: "middle",
    x: { expr: "datum.x" },
    y: { expr: "datum.y" },
    text: { expr: "datum.text" },
    fill: { expr: "datum.color" },
    align: { expr: "datum.align" },
    fontWeight: { expr: "datum.weight" },
    angle: { expr: "datum.angle" },
  };
  return [{ data: { values }, mark }];
}
