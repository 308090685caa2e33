import { copyFileSync, mkdirSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { parse as parseCsv } from "csv-parse/sync";
import { parse } from "node-html-parser";
import { expect, test } from "vitest";
import { FIGURE_FILES, figureFiles, undrawable } from "../../src/figure/files.ts";
import { forest } from "../../src/figure/index.ts";
import { createRasteriser } from "../../src/figure/png.ts";
import { renderFigure } from "../../src/figure/render.ts";
import { cardOf, cardSvg } from "../../src/site/card.ts";
import { imprintOf } from "../../src/site/imprint.ts";
import { temporaryFolder } from "../support/project.ts";
import { figureOf, gallery, results } from "./gallery.ts";

const site = {
  results,
  title: "Tiny",
  publisher: "The Institute",
  edition: "Edition autumn",
  banners: [],
  source: "Toy",
};
const context = { imprint: imprintOf(site), rasteriser: createRasteriser(), pathOfText: () => undefined };
const textsOf = (svg) => parse(svg).querySelectorAll("text");
const wordsOf = (svg) =>
  textsOf(svg)
    .map(({ textContent }) => textContent)
    .join(" ");
const ranking = (more, data = results) =>
  renderFigure(
    "toy",
    figureOf("days", (c) => forest(c, { label: "name", value: "value" }), more),
    data,
  );
const drawCard = (...given) => cardSvg(cardOf(...given));
const withVerdict = (named, tested) => ({
  ...results,
  values: { ...results.values, "verdict.named": { value: named }, "verdict.tested": { value: tested } },
});

test("a CSV has the table's rows under the headings that readers see, each once", async () => {
  const figure = await ranking({ columns: { name: "Name", date: "Error", value: "Value", se: "Error" } });
  const csv = parseCsv(FIGURE_FILES.csv(figure), { columns: true });
  expect(csv[2]).toEqual({ Name: "'=1+1", "Name: Error": "2023-01-05", Value: "4", "Value: Error": "1" });
  const { data, usermeta } = JSON.parse(FIGURE_FILES["vl.json"](figure, context));
  expect([data.values, usermeta.columns.value]).toEqual([results.tables.days.rows, "Value"]);
});

test("an image gives the title, caveat, publisher and edition, and then whose data it shows", async () => {
  const figure = await renderFigure("forest", { ...gallery.forest, caveat: "Take care." }, results);
  expect(wordsOf(await FIGURE_FILES.svg(figure, context))).toMatch(
    /^Gryphon gains 1\.50 ± 0\.25 points.*Take care\. Analysis by The Institute, in “Tiny”\. Edition autumn\. Data source: Testers, Test Hub.*29 September 2026.*CC BY 4\.0/,
  );
  const [png, other] = await Promise.all(
    [figure, { ...figure, caveat: "x" }].map((one) => FIGURE_FILES.png(one, context)),
  );
  expect(png.equals(other), "the PNG draws text").toBe(false);
});

test("each line of a downloaded SVG has a fixed length, which keeps it inside the image in any font", async () => {
  const svg = await FIGURE_FILES.svg(await renderFigure("forest", gallery.forest, results), context);
  expect(svg).not.toContain("<tspan");
  expect(wordsOf(svg)).toContain("Measurement");
  for (const text of textsOf(svg)) {
    const [length, size] = [Number(text.getAttribute("textLength")), [...text.textContent].length];
    expect(length > 2 * size && length < 680, text.textContent).toBe(true);
  }
});

test.each([
  [[], ["Gryphon"], "no lab stands out. That does not show that there is no effect"],
  [["Other"], ["Gryphon", "Other"], "only Other stands out"],
  [[], [], "too few to test any lab"],
])("where the rule names %o of %o, a figure of labs and its card say so", async (named, tested, words) => {
  const data = withVerdict(named, tested);
  const figure = await ranking({}, data);
  expect(figure.caveat).toContain(words);
  const card = drawCard(
    { title: "A page", figures: ["toy"] },
    { ...site, results: data, figures: { toy: figure } },
    context.rasteriser,
  );
  expect(wordsOf(card)).toContain(words);
});

test("a name that no font has is never drawn as boxes, and a project's own font can supply it", async () => {
  // Inter lacks this letter, as it lacks Chinese.
  const figure = await ranking({ title: () => "ℵ leads" });
  expect(undrawable(await ranking({ title: () => "通义 leads" }), context)).toEqual(["通", "义"]);
  expect(Object.keys(figureFiles(figure, context))).toEqual(
    ["csv", "svg", "vl.json", "json"].map((end) => `figures/toy.${end}`),
  );
  expect(drawCard({ title: figure.title }, site, context.rasteriser)).not.toContain("ℵ");

  const root = temporaryFolder();
  mkdirSync(join(root, "content/fonts"), { recursive: true });
  copyFileSync(
    createRequire(import.meta.url).resolve("katex/dist/fonts/KaTeX_Main-Regular.ttf"),
    join(root, "content/fonts/a.ttf"),
  );
  const png = await figureFiles(figure, { ...context, rasteriser: createRasteriser(root) })["figures/toy.png"]();
  expect(png.equals(await FIGURE_FILES.png(figure, context))).toBe(false);
});
