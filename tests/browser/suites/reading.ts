import { readFileSync } from "node:fs";
import { parse as parseCsv } from "csv-parse/sync";
import { describe, expect, it } from "vitest";
import { readArtifacts } from "../../../analysis/artifacts/read.ts";
import { eventually, PHONE } from "../../support/browser.ts";
import { figuresOf } from "../file-checks.ts";
import { accessibilityFaults, chooseView, openFolds, overflowFaults } from "../page-checks.ts";

const POSTS = ["part-1/", "part-2/"];
/** A4 inside the print style's margins. */
const PAPER = { width: 680, height: 986 };

export function describeReading(site) {
  it("the front page is one screen of a laptop, under a title of at most 90 characters", async () => {
    const page = await site.open("", { viewport: { width: 1366, height: 768 } });
    expect((await page.textContent("h1")).trim().length).toBeLessThanOrEqual(90);
    for (const part of [".chart", ...POSTS.map((route) => `main a[href$="${route}"]`)]) {
      await eventually(page.locator(part)).toBeInViewport({ ratio: 1 });
    }
  });

  it("paper gets every chart and table of a post, within its margins, and none of the controls", async () => {
    const page = await site.open("part-2/", { viewport: PAPER });
    await chooseView(page, "download");
    await page.emulateMedia({ media: "print" });
    const count = (selector) => page.$$eval(selector, (all) => all.filter((one) => one.checkVisibility()).length);
    expect(await count(".chart svg")).toBe(await page.locator("[data-details]").count());
    expect(await count("figure.table table")).toBe(await page.locator("figure.table table").count());
    expect(await count("button, input, summary, .figure-downloads, .bar")).toBe(0);
    expect(await overflowFaults(page)).toEqual([]);
  });

  describe("a reader without JavaScript", () => {
    it.each(POSTS)("gets the whole of %s", async (route) => {
      const texts = [];
      for (const javaScriptEnabled of [true, false]) {
        const page = await site.open(route, { javaScriptEnabled });
        texts.push(await page.locator("main").innerText());
        expect(await page.locator(".chart svg:visible").count()).toBe(await page.locator("[data-details]").count());
        expect(await page.locator(".katex-error").count()).toBe(0);
        expect(await page.locator(".katex-display math").count()).toBeGreaterThan(3);
        await page.close();
      }
      expect(texts[1].split(/\s+/).length).toBeGreaterThan(2000);
      expect(texts[1]).toBe(texts[0]);
    });

    it("switches a figure's views, downloads its CSV, and follows a number to its facts", async () => {
      const page = await site.open("", { javaScriptEnabled: false });
      const figure = page.locator("[data-details]").first();
      await eventually(figure.locator("table")).toBeHidden();
      await figure.getByRole("radio", { name: "Table" }).check();
      await eventually(figure.locator("table")).toBeVisible();
      await eventually(figure.locator(".chart")).toBeHidden();
      await page.keyboard.press("ArrowRight");
      const [download] = await Promise.all([
        page.waitForEvent("download"),
        figure.getByText("CSV", { exact: true }).click(),
      ]);
      expect(parseCsv(readFileSync(await download.path()))).toHaveLength(await figure.locator("tr").count());

      const number = page.locator("a.value[data-key]").first();
      const key = await number.getAttribute("data-key");
      await number.click();
      await eventually(page.locator(":target")).toContainText(key);
    });
  });

  describe("a reader with JavaScript", () => {
    it("opens a number by keyboard, and gets the focus back", async () => {
      const { values, manifest } = await readArtifacts(site.folder);
      const page = await site.open("");
      const keys = await page.$$eval("a.value[data-key]", (links) => links.map((link) => link.dataset.key));
      const key = keys.find((name) => values[name]?.se !== undefined);
      const number = page.locator(`a.value[data-key="${key}"]`).first();
      await number.press("Enter");
      const facts = page.getByRole("dialog", { name: key });
      const { value, se, study } = values[key];
      for (const part of [Math.abs(value), se, key, manifest.studies[study].source]) {
        await eventually(facts).toContainText(String(part));
      }
      expect(await accessibilityFaults(page, { within: ".facts" })).toEqual([]);
      await page.keyboard.press("Escape");
      await eventually(facts).toBeHidden();
      await eventually(number).toBeFocused();
    });

    it("opens a number in a formula, and a cell of a recorded table", async () => {
      const { values, tables, manifest } = await readArtifacts(site.folder);
      const page = await site.open("part-2/");
      const facts = page.locator(".facts[popover]");
      const inFormula = page.locator(".katex [data-key]:visible").first();
      const key = await inFormula.getAttribute("data-key");
      await inFormula.click();
      await eventually(facts).toContainText(String(Math.abs(values[key].value)));
      await facts.getByRole("button", { name: "Close" }).click();

      await openFolds(page);
      const cell = page.locator("figure.table .right [data-se]").first();
      const { table, row, field, se } = await cell.evaluate(({ dataset }) => ({ ...dataset }));
      const { rows, study } = tables[table];
      await cell.click();
      for (const part of [Math.abs(rows[row][field]), rows[row][se], table, manifest.studies[study].source]) {
        await eventually(facts).toContainText(String(part));
      }
      await eventually(facts).toBeInViewport({ ratio: 1 });
      expect(page.faults).toEqual([]);
    });

    it("loads tooltips on demand, and steps through the table's rows by keyboard", async () => {
      const page = await site.open("");
      const figure = page.locator("[data-details]").first();
      const requested = () => page.loaded.some((response) => response.url().includes("/figures/"));
      expect(requested()).toBe(false);
      const rows = await figure
        .locator("tbody tr")
        .evaluateAll((all) => all.map((row) => [...row.cells].map((cell) => cell.textContent)));
      await figure.locator(".chart").press("ArrowRight");
      await eventually(figure.locator(".chart-tooltip dd")).toHaveText(rows[0]);
      await page.keyboard.press("End");
      await eventually(figure.locator(".chart-tooltip dd")).toHaveText(rows.at(-1));
      expect(requested()).toBe(true);
      expect(await accessibilityFaults(page, { within: "[data-details]" })).toEqual([]);
      await page.keyboard.press("Escape");
      await eventually(figure.locator(".chart-tooltip")).toBeEmpty();
      for (const view of ["table", "download"]) {
        await chooseView(page, view);
        expect(await accessibilityFaults(page, { within: "[data-details]" })).toEqual([]);
      }
    });

    it("taps a mark on a phone, and its tooltip stays on the screen", async () => {
      const page = await site.open("", { viewport: PHONE, hasTouch: true });
      const mark = page.locator('[data-size="narrow"] .mark-symbol path').last();
      await mark.scrollIntoViewIfNeeded();
      const { x, y, width, height } = await mark.boundingBox();
      await page.touchscreen.tap(x + width / 2, y + height / 2);
      await eventually(page.locator(".chart-tooltip dl")).toBeInViewport({ ratio: 1 });
      const ring = await page.locator(".chart-ring").boundingBox();
      expect(
        Math.hypot(ring.x + ring.width / 2 - x - width / 2, ring.y + ring.height / 2 - y - height / 2),
      ).toBeLessThan(2);
    });

    it("gets the rest of a long table, and a chart in the colours of the scheme", async () => {
      const { id, route, read } = figuresOf(site).find(({ element }) => element.querySelector(".figure-more"));
      const page = await site.open(route);
      const figure = page.locator(`[data-figure="${id}"]`);
      const ink = () =>
        figure
          .locator("svg text")
          .first()
          .evaluate((text) => getComputedStyle(text).fill);
      const light = await ink();
      await page.emulateMedia({ colorScheme: "dark" });
      expect(await ink()).not.toBe(light);
      await page.emulateMedia({ media: "print" });
      expect(await ink()).toBe(light);
      await page.emulateMedia({ media: "screen" });

      await figure.locator('[value="table"]').check();
      await figure.locator(".figure-more button").click();
      await eventually(figure.locator("tr")).toHaveCount(parseCsv(read("csv")).length);
    });

    it("searches the posts, and follows a hit", async () => {
      const page = await site.open("");
      await page.keyboard.press("/");
      await page.keyboard.type("jackknife");
      const hit = page.locator('dialog.search a[href*="/a/b/part-2/#"]').first();
      await eventually(hit).toBeVisible();
      expect(await accessibilityFaults(page, { within: "dialog.search" })).toEqual([]);
      await hit.click();
      await eventually(page.locator(":target")).toBeVisible();
      expect(page.faults).toEqual([]);
    });
  });
}
