import { parse as parseCsv } from "csv-parse/sync";
import { parse } from "node-html-parser";
import { describe, expect, it } from "vitest";
import { readArtifacts } from "../../../analysis/artifacts/read.ts";
import { drawSpec, measureVegaText } from "../../../src/figure/draw-measured.ts";
import { useThemeVariables } from "../../../src/figure/theme.ts";
import { checkPrintedNumbers } from "../../../src/prose/printed.ts";
import { documentsOf, figuresOf, linkFaults, readRoute } from "../file-checks.ts";
import { pageFaults, scriptBytes } from "../page-checks.ts";
import { describeTrails } from "./trails.ts";

const SCRIPT_BUDGET = 30_000;

/** Whether a table's text is the CSV's value, rounded. It does not use the site's formatter. */
function isRoundingOf(text, value) {
  if (value === null) return text === "–";
  if (typeof value === "boolean") return text === (value ? "yes" : "no");
  if (typeof value === "string") return text === value || /∞$|^\d+ \w+ \d{4}$/.test(text);
  const digits = text.replace("−", "-").replace(/[^-\d.]/g, "");
  const scaled = text.endsWith("%") ? 100 * value : value;
  if (text.startsWith("<")) return scaled < Number(digits);
  return Math.abs(Number(digits) - scaled) <= 0.500001 * 10 ** -(digits.split(".")[1]?.length ?? 0);
}

function csvText(value) {
  return typeof value === "string" && /^[=+\-@]/.test(value) ? `'${value}` : String(value ?? "");
}

async function checkFigure({ id, element, read }, tables) {
  const { title, description, usermeta, ...spec } = JSON.parse(read("vl.json"));
  const rows = spec.data.values;
  const fields = Object.keys(rows[0]);
  const lineOf = (row) => fields.map((field) => csvText(row[field]));

  const recorded = new Set(tables[usermeta.table].rows.map((row) => JSON.stringify(lineOf(row))));
  const csv = parseCsv(read("csv"), { bom: true });
  expect(csv.slice(1), `${id}: the CSV against the specification`).toEqual(rows.map(lineOf));
  for (const [i, field] of fields.entries()) expect(csv[0][i], `${id}: a heading`).toContain(usermeta.columns[field]);
  const strangers = csv.slice(1).filter((line) => !recorded.has(JSON.stringify(line)));
  expect(strangers, `${id}: rows that are not in the artifact`).toEqual([]);

  const shown = element.querySelectorAll("tbody tr").map((row) => row.querySelectorAll("td").map((cell) => cell.text));
  const { cells, spots } = JSON.parse(read("json"));
  expect(cells, `${id}: tooltips`).toHaveLength(rows.length);
  const [, first = cells.length] = /first (\d+)/.exec(element.querySelector(".figure-more")?.text) ?? [];
  expect(shown, `${id}: the table`).toEqual(cells.slice(0, Number(first)));
  const wrong = cells.flatMap((texts, i) => texts.filter((text, j) => !isRoundingOf(text, rows[i][fields[j]])));
  expect(wrong, `${id}: cells that are not the CSV's`).toEqual([]);

  measureVegaText();
  const drawn = await drawSpec(spec, `chart-${id}-wide`);
  const inPage = element.querySelector('[data-size="wide"]').innerHTML;
  expect(inPage === parse(useThemeVariables(drawn.svg)).innerHTML, `${id}: the chart is its specification's`).toBe(
    true,
  );
  expect(Math.min(spots.wide.length, spots.narrow.length), `${id}: rows drawn`).toBeGreaterThan(0);

  expect(element.querySelector(".figure-title").text).toBe(title.text);
  expect([...title.text].length, `${id}: title`).toBeLessThanOrEqual(90);
  expect(element.querySelector(".chart").getAttribute("aria-label")).toBe(description);
  expect(`${title.text} ${title.subtitle ?? ""} ${description}`, id).not.toMatch(/undefined|NaN|\[object/);
  const alone = String(read("svg"));
  // The download sets each line of a label as a text of its own.
  const labelsOf = (svg) =>
    parse(svg)
      .querySelectorAll("text")
      .flatMap((label) => (label.children.length > 0 ? label.children : label))
      .map(({ text }) => text);
  expect(labelsOf(alone), `${id}: the SVG holds the chart`).toEqual(expect.arrayContaining(labelsOf(drawn.svg)));
  expect(parse(alone).querySelector("title").text).toBe(title.text);
  expect(read("png").readUInt32BE(16), `${id}: PNG width`).toBe(2 * Number(/ width="(\d+)"/.exec(alone)[1]));
}

/** What every kind of report must pass. `site` comes from `useSite`. */
export function describePages(site) {
  describe("every page", () => {
    it("is light on scripts, accessible, within a phone's width and on our own host, light and dark", async () => {
      const faults = [];
      for (const route of site.kinds) {
        const page = await site.open(route);
        const bytes = route === "explore/" ? 0 : await scriptBytes(page);
        if (bytes >= SCRIPT_BUDGET) faults.push(`/${route}: ${bytes} bytes of JavaScript before any interaction`);
        faults.push(...(await pageFaults(page)).map((fault) => `/${route}: ${fault}`));
        await page.close();
      }
      expect(site.routes).toContain("");
      expect(faults).toEqual([]);
    }, 900_000);

    describeTrails(site);

    it("links only to what is there, under the base path", async () => {
      expect(await linkFaults(site)).toEqual([]);
    });

    it("prints each number as its artifact holds it", async () => {
      const results = await readArtifacts(site.folder);
      const outcomes = site.routes.map((route) => checkPrintedNumbers(readRoute(site, route), results));
      expect(outcomes.flatMap(({ mismatches }) => mismatches)).toEqual([]);
      expect(outcomes.reduce((sum, { checked }) => sum + checked, 0)).toBeGreaterThan(0);

      // That check shares the site's formatter, so the estimates are also read back without it.
      const wrong = [...documentsOf(site).values()]
        .flatMap((document) => document.querySelectorAll("[data-key][data-format]"))
        .filter(({ attrs }) => /^((pm|signed|bare|plain|percent|\ds?) ?)*$/.test(attrs["data-format"]))
        .map(({ attrs, text }) => ({ key: attrs["data-key"], text, ...results.values[attrs["data-key"]] }))
        .filter(({ value }) => typeof value === "number")
        .filter(
          ({ text, value, unit }) => !isRoundingOf(text.split("±")[0].trim(), unit === "percent" ? value / 100 : value),
        );
      expect(wrong).toEqual([]);
    });

    it("has figures whose chart, table, CSV and images agree with the artifact", async () => {
      const { tables } = await readArtifacts(site.folder);
      const figures = figuresOf(site).filter(({ element }) => element.querySelector('[href$=".vl.json"]'));
      expect(figures.length).toBeGreaterThan(0);
      for (const figure of figures) await checkFigure(figure, tables);
    });
  });
}
