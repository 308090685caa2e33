import type { Canvas } from "../define.ts";
import type { Spec } from "./spec.ts";
import type { Label } from "./text.ts";

/** Every other line is tinted, so that the eye can follow it from its name to its marks. */
export function stripes(c: Canvas, slots: { y: number; height: number }[], indent: number, width: number): Spec {
  const values = slots.filter((_, i) => i % 2 === 0).map(({ y, height }) => ({ top: y - height / 2, height }));
  const extent = { x: -indent, x2: width, y: { expr: "datum.top" }, y2: { expr: "datum.top + datum.height" } };
  return { data: { values }, mark: { type: "rect", ...extent, fill: c.theme.other, opacity: 0.07 } };
}

/** Arrows that lead away from zero, each where its side has room for it. */
export function sideLabels(c: Canvas, [left, right]: [string, string], zero: number, width: number): Label[] {
  const sides = [
    { text: `← ${left}`, x: zero - 8, room: zero - 8, align: "right" as const },
    { text: `${right} →`, x: zero + 8, room: width - zero - 8, align: "left" as const },
  ];
  return sides.flatMap(({ room, ...side }) =>
    c.measure(side.text) <= room ? [{ ...side, y: -10, color: c.theme.muted }] : [],
  );
}

/** A patch behind each heading that reaches into the plot, which keeps the grid from running through it. */
export function headingPatches(c: Canvas, headings: Label[], indent: number): Spec[] {
  return headings
    .map(({ text, y }) => ({ x2: c.measure(String(text), true) - indent + 4, y: y - 9, y2: y + 9 }))
    .filter(({ x2 }) => x2 > 4)
    .map((extent) => ({ data: { values: [{}] }, mark: { type: "rect", x: -1, ...extent, fill: c.theme.paper } }));
}

/** A second copy of a plot's horizontal axis, to go above it. `x` is its encoding. */
export function topAxis(x: Spec, width: number): Spec {
  const axis = { ...(x.axis as Spec), orient: "top", title: null, grid: false };
  return { width, height: 1, data: { values: [] }, mark: "point", encoding: { x: { ...x, axis } } };
}
