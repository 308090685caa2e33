import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { renderFigure } from "../../src/figure/render.ts";
import { gallery, results } from "../figure/gallery.ts";
import { BASE, DESKTOP, eventually, PHONE, settle, useSite } from "../support/browser.ts";
import { startCli } from "../support/cli.ts";
import { configFile, readFiles, tinyTable, writeFiles } from "../support/project.ts";
import { chartTextFaults, duplicateIds } from "./page-checks.ts";
import { downloadCells, tableOf } from "./suites/explorer.ts";
import { describePages } from "./suites/pages.ts";

const FORMULA = "=1+1";
const SCRIPT = "<script>alert(1)</script>";
const IMAGE = "<img src=x onerror=alert(2)>";
const MATH = "A$B {x} <b>";
const LONG = "WorldwideInstituteForMachineWisdomAndMeasurementOfMindsWMWMW";
const NAMES = {
  "Model 1": FORMULA,
  "Model 2": SCRIPT,
  "Model 3": `${LONG.slice(0, 58)} 3`,
  "Test 2": IMAGE,
  Acorn: LONG,
  "Birch Labs": MATH,
  Cedar: SCRIPT,
};

async function build(folder, root, TZ) {
  cpSync(join(import.meta.dirname, "fixture"), root, { recursive: true });
  writeFiles(root, {
    "scores.csv": tinyTable().replace(/[^,\n]+/g, (field) => NAMES[field] ?? field),
    "report.config.ts": configFile({ focus: LONG, studies: ["eci-report/studies/step", "./content/studies/*"] }),
  });
  const { status, output } = await startCli(["build", "--base", BASE, "--out", folder], { cwd: root, env: { TZ } })
    .ended;
  expect(status, output).toBe(0);
}

const site = useSite((folder, scratch) => build(folder, join(scratch, "west"), "America/Los_Angeles"));

describePages(site);

describe("names from the data", () => {
  it("stay text in charts, tables, tooltips and CSV", async () => {
    const page = await site.open("");
    await eventually(page.locator("h1")).toHaveText(`The step of ${LONG}`);
    await eventually(page.locator("#labs figcaption")).toHaveText("A price of $5 and {braces} stay text.");
    const labels = await page.locator('#labs [data-size="wide"] text').allTextContents();
    expect(labels).toEqual(expect.arrayContaining([SCRIPT, MATH]));
    const models = (await tableOf(page, "scores")).map(([model]) => model);
    expect(models).toEqual(expect.arrayContaining([FORMULA, SCRIPT]));
    for (const model of models) {
      await page.locator("#scores .chart").press("ArrowRight");
      await eventually(page.locator("#scores .chart-tooltip dd").first()).toHaveText(model);
    }
    const csv = readFileSync(join(site.folder, "figures/scores.csv"), "utf8");
    expect(csv).toContain(`\n'${FORMULA},${MATH},2024-01-15,`);
    expect(csv).toContain(`\n${SCRIPT},`);
    await page.goto(`${site.url}figures/scores.svg`);
    expect(await page.locator("parsererror, script").count()).toBe(0);
    expect(page.faults).toEqual([]);
  });

  it("stay text in the explorer, its address and its download", async () => {
    const query = new URLSearchParams({ benchmark: IMAGE, focus: SCRIPT, "without-model": IMAGE });
    const page = await site.open(`explore/?${query}`, { viewport: PHONE });
    await eventually(page.locator("#explore-notice")).toContainText(IMAGE);
    await eventually(page.locator("#curve-chart .figure-title")).toContainText(IMAGE);
    await eventually(page.locator("#refit-summary")).toContainText(`Step of ${SCRIPT}`);
    expect((await downloadCells(page)).map(({ model }) => model)).toEqual(
      expect.arrayContaining([`'${FORMULA}`, SCRIPT]),
    );
    await page.locator("#cell-table .model").getByRole("button", { name: SCRIPT }).click();
    await settle(page);
    await page.locator("#residual-chart .chart").press("Home");
    await eventually(page.locator("#residual-chart .chart-tooltip dd").first()).toHaveText(SCRIPT);
    expect(await page.locator("main img, main b:empty").count()).toBe(0);
    expect([...(await chartTextFaults(page)), ...page.faults]).toEqual([]);
  });
});

it("every kind of chart keeps awkward names inside it and apart, on a desktop and a phone", async () => {
  const figures = await Promise.all(Object.entries(gallery).map(([id, figure]) => renderFigure(id, figure, results)));
  const html = figures.map(({ id, charts }) => {
    const sizes = Object.entries(charts).map(([size, { svg }]) => `<div data-size="${size}">${svg}</div>`);
    return `<figure id="${id}" class="figure"><div class="chart">${sizes.join("")}</div></figure>`;
  });
  const page = await site.open("");
  await page.$eval("main", (main, innerHTML) => Object.assign(main, { innerHTML }), html.join(""));
  for (const viewport of [DESKTOP, PHONE]) {
    await page.setViewportSize(viewport);
    await settle(page);
    expect(await page.locator(".chart svg:visible").count()).toBe(Object.keys(gallery).length);
    expect([...(await chartTextFaults(page)), ...(await duplicateIds(page))]).toEqual([]);
  }
});

it("shows the reason in place of a figure that the data cannot give", async () => {
  const page = await site.open("");
  await eventually(page.locator("#raw")).toContainText("This input has no raw rows.");
  await eventually(page.locator("#raw .chart")).toHaveCount(0);
});

describe("time zones", () => {
  it("do not change a byte of the pages, the figures or the results", async () => {
    const east = join(site.scratch, "east-site");
    await build(east, join(site.scratch, "east"), "Pacific/Auckland");
    const [a, b] = [site.folder, east].map(readFiles);
    const paths = Object.keys(a).filter((path) => /^(figures|results)|\.html$/.test(path));
    expect(paths.filter((path) => a[path] !== b[path])).toEqual([]);
    expect(a["figures/scores.svg"]).toMatch(/>15 Jan<.*>15 Dec</);
  });

  it("do not change what the explorer shows", async () => {
    const texts = [];
    for (const timezoneId of ["America/Los_Angeles", "Pacific/Auckland"]) {
      const page = await site.open("explore/?from=2024-03-15&to=2024-03-15", { timezoneId });
      await eventually(page.locator("#cell-count")).toHaveText("6 of 72 cells");
      texts.push((await page.locator("main").innerText()).replace(/in \d+ ms/, ""));
    }
    expect(texts[0]).toContain("2024-03-15");
    expect(texts[1]).toBe(texts[0]);
  });
});
