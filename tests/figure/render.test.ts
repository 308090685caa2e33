import { parse } from "node-html-parser";
import { describe, expect, test } from "vitest";
import { forest, heatmap, plot, points } from "../../src/figure/index.ts";
import { loadFigure } from "../../src/figure/load.ts";
import { renderFigure } from "../../src/figure/render.ts";
import { WIDTHS } from "../../src/figure/theme.ts";
import { temporaryFolder, writeFiles } from "../support/project.ts";
import { figureOf, gallery, LONG_NAME, results } from "./gallery.ts";

const KEY_DOTS = 2;
const drawn = {};
const galleryFigure = (id) => (drawn[id] ??= renderFigure(id, gallery[id], results));
const textsOf = (svg) =>
  parse(svg)
    .querySelectorAll("text")
    .map(({ textContent }) => textContent);
const ranking = (more, data = results) =>
  renderFigure(
    "toy",
    figureOf("days", (c) => forest(c, { label: "name", value: "value" }), more),
    data,
  );

test.each(Object.keys(gallery))(
  "the %s chart fits both widths, follows the colour scheme and has its own ids",
  async (id) => {
    const { charts, rows } = await galleryFigure(id);
    for (const [size, { svg, width, spots }] of Object.entries(charts)) {
      expect(width / WIDTHS[size]).toBeGreaterThan(0.6);
      expect(width / WIDTHS[size]).toBeLessThan(1.03);
      expect(svg).not.toMatch(/(fill|stroke)="#|NaN|undefined|<script/);
      for (const [, name] of svg.matchAll(/ id="([^"]*)"/g)) expect(name).toContain(`chart-${id}-${size}`);
      expect(new Set(spots.map(([, , row]) => row)).size).toBeGreaterThan(0.8 * rows.length);
    }
  },
);

test("a forest plot puts each estimate where its value is, and says which are missing", async () => {
  const { charts, rows } = await galleryFigure("forest");
  const marks = charts.wide.spots.map(([x, , row]) => ({ x, step: rows[row].step }));
  expect(marks).toHaveLength(rows.filter(({ step }) => step !== null).length);
  const [first, last] = [marks[0], marks.at(-1)];
  const pixels = (last.x - first.x) / (last.step - first.step);
  expect(pixels).toBeGreaterThan(50);
  for (const { x, step } of marks) expect(x).toBeCloseTo(first.x + pixels * (step - first.step), 0);
  expect(textsOf(charts.wide.svg)).toEqual(expect.arrayContaining(["No estimate", "=1+1", "A$B {x} <b>"]));
});

test("dates are labelled in UTC, whatever the zone", async () => {
  const x = { column: "date", format: "%-d %b %Y", ticks: ["2023-01-01", "2023-01-07"] };
  const figure = await renderFigure(
    "toy",
    figureOf("days", (c) => plot(c, { x, y: "value", layers: [points()] })),
    results,
  );
  expect(textsOf(figure.charts.wide.svg)).toEqual(expect.arrayContaining(["1 Jan 2023", "7 Jan 2023"]));
});

test("a tile that rounds to zero has no sign", async () => {
  const chart = (c) => heatmap(c, { x: "fit", y: "lab", value: "step", format: "+.0f" });
  const texts = textsOf((await renderFigure("toy", figureOf("steps", chart), results)).charts.wide.svg);
  expect(new Set(texts.filter((text) => /^.?\d$/.test(text)))).toEqual(new Set(["−1", "0", "+1", "+2"]));
});

test("a crowd of dots costs a few bytes each", async () => {
  const { charts, rows } = await galleryFigure("scatter");
  expect(charts.wide.svg.match(/h0/g).slice(KEY_DOTS)).toHaveLength(rows.length);
  expect(charts.wide.svg.length / rows.length).toBeLessThan(25);
});

test("drawing a figure again, after others, gives the same bytes", async () => {
  const first = await galleryFigure("lines");
  await galleryFigure("dates");
  expect(JSON.stringify(await renderFigure("lines", gallery.lines, results))).toBe(JSON.stringify(first));
});

test("no label is under ten pixels on a phone of 320 with a gutter of 16", async () => {
  for (const id of Object.keys(gallery)) {
    const { svg, width } = (await galleryFigure(id)).charts.narrow;
    const sizes = [...svg.matchAll(/font-size="([\d.]+)/g)].map(([, size]) => Number(size));
    expect((Math.min(...sizes) * 288) / width, id).toBeGreaterThanOrEqual(10);
  }
});

test("a long name is shortened until the title has 90 characters", async () => {
  const { title } = await ranking({ title: () => `${LONG_NAME} gains most on the benchmarks that came out first` });
  expect(title).toMatch(/^Worldwide Institute .*… gains most on the benchmarks that came out first$/);
  expect([...title].length).toBeLessThanOrEqual(90);
});

test.each([
  ["its table", { table: "raw.rows" }, "This input has no raw rows."],
  ["a key that it reads", { title: ({ print }) => print("raw.count") }, "This input has no raw rows."],
  ["any row", { rows: () => [] }, "These data leave nothing to plot here."],
])("without %s, a figure gives the reason", async (_, more, reason) => {
  expect(await ranking(more)).toEqual({ status: "unavailable", id: "toy", reason });
});

describe("a faulty figure names its file and the fault", () => {
  test.each([
    [{ table: "dayz" }, /Unknown table "dayz".*days/s],
    [{ columns: { name: "Name", valu: "Value" } }, /no column "valu"/],
    [{ columns: { name: "Name" } }, /draws the column "value", which is not among/],
    [{ title: ({ print }) => print("step.focs") }, /Unknown key "step.focs"/],
    [{ title: () => "word ".repeat(19) }, /95 characters/],
    [{ rows: (rows) => rows.map((row) => ({ ...row, value: 1 })) }, /only filter and sort/],
    [{ chart: (c) => plot(c, { x: "name", y: "value", layers: [points()] }) }, /needs numbers or dates/],
    [{ chart: () => ({ mark: "line", encoding: { text: { field: "name" } } }) }, /Vega: /],
  ])("case %#", async (more, message) => {
    const { message: said } = await ranking(more).catch((error) => error);
    expect(said).toContain("content/figures/toy.ts");
    expect(said).toMatch(message);
  });

  test("also where the file defines none", async () => {
    const files = {
      "content/figures/a.ts": "export const a = 1;",
      "content/figures/b.ts": 'export default { table: "t" };',
    };
    const project = { root: writeFiles(temporaryFolder(), files) };
    await expect(loadFigure(project, "a")).rejects.toThrow(/a\.ts: No figure/);
    await expect(loadFigure(project, "b")).rejects.toThrow(/b\.ts: The figure needs "title"/);
  });
});
