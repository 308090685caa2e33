import katex from "katex";
import { describe, expect, it } from "vitest";
import { katexOptions } from "../../../src/prose/katex.ts";
import { shorten } from "../../../src/site/html/shorten-formula.ts";
import { DESKTOP, eventually, PHONE, settle } from "../../support/browser.ts";
import { readRoute } from "../file-checks.ts";
import { chooseView, openFolds, overflowFaults, smallTextFaults } from "../page-checks.ts";

const POSTS = ["", "part-1/", "part-2/"];
/** A4 inside the print style's margins. */
const PAPER = { width: 680, height: 986 };
const SMALL_PHONE = { width: 320, height: 640 };
/** Bytes of HTML. */
const BUDGETS = { "part-1/": 432_000, "part-2/": 730_000 };

function equationFaults(page) {
  return page.$$eval(".equation .scroll", (all) =>
    all
      .filter(({ scrollWidth, clientWidth }) => scrollWidth > clientWidth + 1)
      .map(
        (one) =>
          `${one.ariaLabel} is ${one.scrollWidth} px wide in ${one.clientWidth}: ${one.querySelector("annotation").textContent}`,
      ),
  );
}

/** The posts on a slow line, on a phone, on paper and in an old browser. */
export function describeMedia(site) {
  it.each(Object.entries(BUDGETS))("%s is within its budget of %i bytes", (route, budget) => {
    expect(Buffer.byteLength(readRoute(site, route))).toBeLessThan(budget);
  });

  it.each(Object.keys(BUDGETS))("each symbol of %s stands where KaTeX's own markup puts it", async (route) => {
    const page = await site.open(route);
    const sources = await page.$$eval(".katex annotation", (all) =>
      all.map((one) => [one.textContent, one.closest("math").hasAttribute("display")]),
    );
    const whole = sources.map(([tex, displayMode]) => katex.renderToString(tex, { ...katexOptions(), displayMode }));
    const places = (formulas) =>
      page.$eval(
        "main",
        async (main, all) => {
          main.innerHTML = all.map((html) => `<div>${html}</div>`).join("");
          main.getBoundingClientRect();
          await document.fonts.ready;
          return [...main.children].map((line) => {
            const [frame, range, found] = [line.getBoundingClientRect(), new Range(), []];
            const walker = document.createTreeWalker(line.querySelector(".katex-html"), NodeFilter.SHOW_TEXT);
            for (let node = walker.nextNode(); node; node = walker.nextNode()) {
              for (const { index } of node.data.matchAll(/[^\s\u200b]/g)) {
                range.setStart(node, index);
                range.setEnd(node, index + 1);
                const { x, y, height } = range.getBoundingClientRect();
                found.push(x - frame.x, y - frame.y, height);
              }
            }
            return found;
          });
        },
        formulas,
      );
    const [before, after] = [await places(whole), await places(whole.map(shorten))];
    const moves = before.map((found, i) => Math.max(...found.map((at, j) => Math.abs(at - after[i][j]))));
    expect(sources.map(([tex], i) => [tex, moves[i]]).filter(([, move]) => !(move <= 1.5))).toEqual([]);
    expect(whole.map(shorten).join("").length).toBeLessThan(0.7 * whole.join("").length);
  });

  it.each(POSTS)("no equation of /%s overflows and no label is under 10 px, on phones or on paper", async (route) => {
    const page = await site.open(route);
    await openFolds(page);
    const faults = [];
    for (const viewport of [PHONE, SMALL_PHONE, PAPER]) {
      await page.setViewportSize(viewport);
      await page.emulateMedia({ media: viewport === PAPER ? "print" : "screen" });
      await settle(page);
      const found = await Promise.all([equationFaults, smallTextFaults, overflowFaults].map((check) => check(page)));
      faults.push(...found.flat().map((fault) => `at ${viewport.width} px: ${fault}`));
    }
    expect(faults).toEqual([]);
  });

  describe("paper", () => {
    it("gets every chart and table of a post, and none of the controls", async () => {
      const page = await site.open("part-2/", { viewport: PAPER });
      await chooseView(page, "download");
      await page.emulateMedia({ media: "print" });
      const count = (selector) => page.$$eval(selector, (all) => all.filter((one) => one.checkVisibility()).length);
      expect(await count(".chart svg")).toBe(await page.locator("[data-details]").count());
      expect(await count("figure.table table")).toBe(await page.locator("figure.table table").count());
      expect(await count("button, input, summary, .figure-downloads, .bar")).toBe(0);
    });

    it("keeps the focus lab's colour in charts and tables, from the dark theme too", async () => {
      const page = await site.open("part-2/", { viewport: PAPER, colorScheme: "dark" });
      await page.emulateMedia({ media: "print" });
      await eventually(page.locator('.chart [fill="var(--chart-focus)"]').first()).toHaveCSS("fill", "rgb(196, 78, 0)");
      const row = page.locator("tr.highlight").first();
      await eventually(row).toHaveCSS("background-color", "rgb(253, 243, 234)");
      await eventually(row).toHaveCSS("print-color-adjust", "exact");
    });
  });

  it.each([true, false])("no mark stands beside a formula on paper (JavaScript: %s)", async (javaScriptEnabled) => {
    const page = await site.open("part-1/", { javaScriptEnabled, viewport: PHONE });
    const marks = () =>
      page.$$eval(".beside-formula", (all) => all.map((one) => getComputedStyle(one, "::after").content));
    expect(new Set(await marks())).toEqual(new Set([javaScriptEnabled ? "none" : '"source"']));
    await page.emulateMedia({ media: "print" });
    expect(new Set(await marks())).toEqual(new Set(["none"]));
  });

  it.each([DESKTOP, { width: 1600, height: 900 }, PHONE])(
    "a link to a note lands on it at $width px",
    async (viewport) => {
      for (const route of ["part-1/", "part-2/"]) {
        const page = await site.open(`${route}#note:5`, { viewport });
        await eventually(page.locator('[id="note:5"]')).toBeInViewport({ ratio: 0.9 });
        await page.locator('[id="note:5"] .back a').first().click();
        await eventually(page.locator('[id="mark:5"]')).toBeInViewport();
        await page.close();
      }
    },
  );

  it("a browser that is too old is told so, and no other", async () => {
    const page = await site.open("");
    await eventually(page.locator(".old-browser")).toBeHidden();
    // To an old browser, a new feature is a word that it does not know.
    await page.route("**/*.css", async (request) => {
      const response = await request.fetch();
      await request.fulfill({ response, body: (await response.text()).replaceAll("light-dark(", "unknown(") });
    });
    await page.reload();
    await eventually(page.locator(".old-browser")).toBeVisible();
    await eventually(page.locator(".old-browser")).toContainText(/Chrome.*Firefox.*Safari/s);
  });
}
