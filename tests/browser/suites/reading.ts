import { readFileSync } from "node:fs";
import { parse as parseCsv } from "csv-parse/sync";
import { describe, expect, it } from "vitest";
import { readArtifacts } from "../../../analysis/artifacts/read.ts";
import { thingPages } from "../../../src/things/addresses.ts";
import { eventually, PHONE } from "../../support/browser.ts";
import { documentOf, figuresOf, longFiguresOf } from "../file-checks.ts";
import { accessibilityFaults, chooseView } from "../page-checks.ts";

const POSTS = ["part-1/", "part-2/"];

export function describeReading(site) {
  it("the front page has its finding and its chart on a laptop's first screen", async () => {
    const page = await site.open("", { viewport: { width: 1366, height: 768 } });
    expect((await page.textContent("h1")).trim().length).toBeLessThanOrEqual(90);
    await eventually(page.locator(".chart")).toBeInViewport({ ratio: 1 });
    for (const route of POSTS) await eventually(page.locator(`main a[href$="${route}"]`).first()).toBeVisible();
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
      const chart = page.locator('[data-size="narrow"] svg');
      await chart.scrollIntoViewIfNeeded();
      const [spot] = JSON.parse(
        figuresOf(site)
          .find(({ route }) => route === "")
          .read("json"),
      ).spots.narrow;
      const { x, y } = await chart.evaluate(
        (svg, at) => new DOMPoint(at[0], at[1]).matrixTransform(svg.getScreenCTM()).toJSON(),
        spot,
      );
      await page.touchscreen.tap(x, y);
      await eventually(page.locator(".chart-tooltip dl")).toBeInViewport({ ratio: 1 });
      const ring = await page.locator(".chart-ring").boundingBox();
      expect(Math.hypot(ring.x + ring.width / 2 - x, ring.y + ring.height / 2 - y)).toBeLessThan(2);
    });

    it("follows a name to its page from a tooltip, by pointer or by keyboard, and from a chart's label", async () => {
      const page = await site.open("");
      const [chart, link] = [page.locator(".chart"), page.locator(".chart-tooltip a").first()];
      const follow = async (name, act) => {
        await act();
        await eventually(page.locator("h1")).toHaveText(name);
        await page.goto(site.url);
      };
      await chart.press("Home");
      const name = await link.textContent();
      await page.keyboard.press("Tab");
      await follow(name, () => page.keyboard.press("Enter"));

      const [[x, y]] = JSON.parse(
        figuresOf(site)
          .find(({ route }) => route === "")
          .read("json"),
      ).spots.wide;
      await chart.hover({ position: { x, y } });
      await eventually(link).toBeVisible();
      await chart.click({ position: { x, y } });
      await follow(name, () => link.click());

      await chart.hover();
      await follow(name, () => chart.locator("a:visible", { hasText: name }).click());
    });

    it("finds every name in a post's tables linked to its page", async () => {
      const { pathOfText } = thingPages(await readArtifacts(site.folder));
      const cells = POSTS.flatMap((route) => documentOf(site, route).querySelectorAll("td, th"));
      const named = cells.filter(({ text }) => pathOfText(text));
      const unlinked = named.filter((cell) => !cell.querySelector("a")?.attrs.href.endsWith(pathOfText(cell.text)));
      expect([...new Set(unlinked.map((cell) => `${cell.closest("figure").id}: ${cell.text}`))]).toEqual([]);
      expect(named.length).toBeGreaterThan(100);
    });

    it("gets the rest of a long table, and a chart in the colours of the scheme", async () => {
      const { id, route, read } = longFiguresOf(site)[0];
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
