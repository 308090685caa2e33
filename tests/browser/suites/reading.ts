import { readFileSync } from "node:fs";
import { parse as parseCsv } from "csv-parse/sync";
import { describe, expect, it } from "vitest";
import { eventually, PHONE } from "../../support/browser.ts";
import { figuresOf } from "../file-checks.ts";
import { accessibilityFaults, chooseView } from "../page-checks.ts";

const POSTS = ["part-1/", "part-2/"];

export function describeReading(site) {
  it("the front page is one screen of a laptop, under a title of at most 90 characters", async () => {
    const page = await site.open("", { viewport: { width: 1366, height: 768 } });
    expect((await page.textContent("h1")).trim().length).toBeLessThanOrEqual(90);
    for (const part of [".chart", ...POSTS.map((route) => `main a[href$="${route}"]`)]) {
      await eventually(page.locator(part)).toBeInViewport({ ratio: 1 });
    }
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
  });
}
