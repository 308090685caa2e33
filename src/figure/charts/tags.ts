import type { Canvas } from "../define.ts";
import { LINE_HEIGHT } from "../theme.ts";
import type { Tag } from "./layer.ts";
import { type Label, truncate } from "./text.ts";

/** Places the names of vertical lines, given in pixels, above a plot. Names that would touch go on separate lines. */
export function placeTags(c: Canvas, tags: Tag[], width: number): { labels: Label[]; height: number } {
  const rightEdges: number[] = [];
  const labels = tags
    .filter(({ at }) => at >= 0 && at <= width)
    .sort((a, b) => a.at - b.at)
    .map(({ at, text: whole, color }) => {
      const text = truncate(whole, width, c.measure);
      const length = c.measure(text);
      const x = Math.max(0, Math.min(at - length / 2, width - length));
      const free = rightEdges.findIndex((edge) => edge + 8 <= x);
      const line = free < 0 ? rightEdges.length : free;
      rightEdges[line] = x + length;
      return { x, y: -9 - line * LINE_HEIGHT, text, color };
    });
  return { labels, height: rightEdges.length * LINE_HEIGHT };
}
