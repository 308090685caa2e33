import { parse } from "node-html-parser";
import { expect, test } from "vitest";
import timing from "../../content/figures/cell-timing.ts";
import { measureText } from "../../src/figure/fonts.ts";
import { plot, points } from "../../src/figure/index.ts";
import { renderFigure } from "../../src/figure/render.ts";
import { figureOf, results } from "./gallery.ts";

const shiftOf = (node) =>
  node
    ? Number(/translate\(([-\d.]+)/.exec(node.getAttribute("transform") ?? "")?.[1] ?? node.getAttribute("x") ?? 0) +
      shiftOf(node.parentNode)
    : 0;

/** The level labels that reach past the right edge of a drawing. */
const cutOff = ({ svg, width }) =>
  parse(svg)
    .querySelectorAll("text")
    .filter((text) => !/rotate/.test(text.getAttribute("transform")))
    .filter((text) => {
      const share = { middle: 0.5, end: 0 }[text.parentNode.getAttribute("text-anchor")] ?? 1;
      return shiftOf(text) + share * measureText(text.textContent) > width + 0.5;
    })
    .map((text) => text.textContent);

const figures = {
  "a chart written in Vega-Lite": { ...timing, title: () => "Toy", alt: () => "Toy" },
  "a plot": figureOf("data.timing", (c) => plot(c, { x: "benchmark_date", y: "cells", layers: [points()] }), {
    columns: timing.columns,
  }),
};

test.each(Object.keys(figures))("in %s, the last tick label is whole wherever the dates end", async (name) => {
  const faults = [];
  for (let first = 2015; first < 2025; first++) {
    for (const last of ["2026-02-15", "2026-05-15", "2026-08-15", "2026-11-15"]) {
      const rows = [
        { benchmark_date: `${first}-08-15`, model_date: "2023-02-15", side: "Post", cells: 3 },
        { benchmark_date: last, model_date: "2026-02-15", side: "Pre", cells: 9 },
      ];
      const { charts } = await renderFigure("toy", figures[name], { ...results, tables: { "data.timing": { rows } } });
      for (const [size, chart] of Object.entries(charts)) {
        faults.push(...cutOff(chart).map((label) => `${first} to ${last}, ${size}: ${label}`));
      }
    }
  }
  expect(faults).toEqual([]);
});
