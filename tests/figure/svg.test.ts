import { Resvg } from "@resvg/resvg-js";
import fc from "fast-check";
import { parse, View } from "vega";
import { compile } from "vega-lite";
import { expect, test } from "vitest";
import { FONT_FILES } from "../../src/figure/fonts.ts";
import { renderFigure } from "../../src/figure/render.ts";
import { compactSvg } from "../../src/figure/svg/compact.ts";
import { readPath, writePath } from "../../src/figure/svg/path.ts";
import { gallery, results } from "./gallery.ts";

function pixelsOf(svg) {
  const font = { fontFiles: FONT_FILES, loadSystemFonts: false, defaultFontFamily: "Inter" };
  return new Resvg(svg.replace(/^<svg (?!xmlns)/, '<svg xmlns="http://www.w3.org/2000/svg" '), {
    font,
    background: "white",
  }).render().pixels;
}

test.each(Object.keys(gallery))("the compact %s chart looks like Vega's own, in under half the bytes", async (id) => {
  const { spec } = await renderFigure(id, gallery[id], results);
  const svg = await new View(parse(compile({ ...structuredClone(spec), background: "transparent" }).spec), {
    renderer: "none",
  }).toSVG();
  const compact = compactSvg(svg, id);
  const [own, theirs] = [compact, svg].map(pixelsOf);
  let apart = 0;
  for (let i = 0; i < theirs.length; i++) if (Math.abs(own[i] - theirs[i]) > 100) apart++;
  expect(apart / theirs.length).toBeLessThan(0.0005);
  expect(compact.length).toBeLessThan(svg.length / 2);
});

test("a long line ends where it should, however its steps are rounded", () => {
  const coordinate = fc.double({ min: -500, max: 500, noNaN: true });
  fc.assert(
    fc.property(fc.array(fc.tuple(coordinate, coordinate), { minLength: 2, maxLength: 200, size: "max" }), (points) => {
      const written = writePath(readPath(`M${points.join("L")}`, [3, 4]));
      const spelt = written.replace(/l([^a-z]*)/g, (_, steps) => steps.replace(/\s*-?[\d.]+\s*-?[\d.]+/g, "l$&"));
      const [x, y] = readPath(spelt, [0, 0]).at(-1).points[0];
      expect(Math.hypot(x - 3 - points.at(-1)[0], y - 4 - points.at(-1)[1])).toBeLessThan(0.08);
    }),
    { seed: 1, numRuns: 50 },
  );
});

test.each(["__proto__", "constructor", "if"])("a lab called %s is drawn like any other", async (name) => {
  const renamed = (text) => JSON.parse(JSON.stringify(results).replaceAll("Gryphon", text));
  for (const id of ["forest", "ranking", "panels", "lines", "heatmap"]) {
    const [odd, usual] = await Promise.all(
      [name, `x${name.slice(1)}`].map((text) => renderFigure(id, gallery[id], renamed(text))),
    );
    const marks = ({ charts: { wide } }) => [wide.spots.map(([, y, row]) => [y, row]), wide.svg.match(/ d="/g).length];
    expect(marks(odd), id).toEqual(marks(usual));
    expect(odd.charts.wide.svg, id).toContain(name);
  }
});
