import { describe, expect, it } from "vitest";
import { readArtifacts } from "../../../analysis/artifacts/read.ts";
import { findValue } from "../../../src/prose/lookup.ts";
import { spreadMarks } from "../../../src/prose/printed.ts";
import { eventually, PHONE } from "../../support/browser.ts";
import { longFiguresOf, parseRoute } from "../file-checks.ts";
import { accessibilityFaults, chooseView, openFolds, overflowFaults } from "../page-checks.ts";

const MARKED = "[data-key][data-format], [data-table][data-format]";
const PARTS = { ci: /95% interval/, ci90: /90% interval/, z: /its z/, se: /its standard error/, neg: /reversed/ };

const bare = (text) => text.replace(/[\s\u200b=]/g, "");

/** One printed number of each kind in a page: each element, place, format and sort of source. */
function sampleOf(html, results) {
  const main = spreadMarks(html).querySelector("main");
  const kinds = new Map();
  for (const element of main?.querySelectorAll(MARKED) ?? []) {
    const {
      "data-key": key,
      "data-table": table,
      "data-row": row,
      "data-field": field,
      "data-format": format,
    } = element.attrs;
    const value = key ? findValue(results, key).value : results.tables[table].rows[row][field];
    const isNumber =
      typeof value === "number" || /\bcount\b/.test(format) || (!key && /^[−+<]? ?\d/.test(element.text));
    if (!isNumber || element.closest("summary, a:not(.value)") || element.querySelector("a")) continue;
    const place = element.closest(".katex, .margin-note, .endnotes, figcaption, h1, h2, table, .figure");
    const kind = [
      element.tagName,
      place?.tagName,
      place?.classNames,
      format,
      typeof value,
      key?.startsWith("manifest"),
    ];
    kinds.set(String(kind), { element, value, format, name: key ?? field });
  }
  return [...kinds.values()].map(({ element, ...rest }) => {
    const selector = selectorOf(element);
    return { ...rest, at: [selector, main.querySelectorAll(selector).indexOf(element)], text: element.text };
  });
}

/** Finds an element by its marks, since a page's script may add or move others. */
function selectorOf(element) {
  const marks = (...names) => names.map((name) => `[data-${name}="${element.attrs[`data-${name}`]}"]`).join("");
  if (element.hasAttribute("data-key")) return marks("key", "format");
  if (!element.parentNode.hasAttribute("data-row")) return marks("table", "row", "field");
  return `table${marks("table")} tr${marks("row")} > :nth-child(${element.parentNode.children.indexOf(element) + 1})`;
}

/** Selects each of these elements, and reads its panel. */
function readPanels(page, places) {
  return page.evaluate(async (all) => {
    const panels = [];
    for (const [selector, index] of all) {
      document.querySelector("main").querySelectorAll(selector)[index].click();
      const panel = await new Promise((done) => {
        const look = (tries) => {
          const open = document.querySelector(".facts");
          return open || tries === 0 ? done(open) : setTimeout(look, 10, tries - 1);
        };
        look(2000);
      });
      const textOf = (selector) => panel?.querySelector(selector)?.textContent ?? "";
      panels.push([".facts-label", ".facts-selected b", ".facts-selected", "dd"].map(textOf));
      panel?.remove();
    }
    return panels;
  }, places);
}

/** What every kind of report must pass. */
export function describeTrails(site) {
  it("a sample of every kind of printed number, on every kind of page, opens a panel that shows it", async () => {
    const results = await readArtifacts(site.folder);
    const faults = [];
    let checked = 0;
    // In a frame on another site, a number is a plain link to its entry.
    for (const route of site.kinds.filter((one) => !one.startsWith("embed/"))) {
      const sample = sampleOf(parseRoute(site, route), results);
      if (sample.length === 0) continue;
      const page = await site.open(route);
      const panels = await readPanels(
        page,
        sample.map(({ at }) => at),
      );
      for (const [i, { text, value, format, name }] of sample.entries()) {
        const [label, selected, meaning, full] = panels[i];
        const say = (fault) => faults.push(`/${route} ${name} "${text}": ${fault}`);
        if (bare(selected) !== bare(text)) say(`the panel shows "${selected}"`);
        if (typeof value === "number" && Number(full.replace("−", "-").split(" ")[0]) !== value)
          say(`its value is ${full}`);
        if (!/\p{L}/u.test(label) || /^[a-z0-9_-]+([._][a-z0-9_-]+)+$/.test(label)) say(`its label is "${label}"`);
        if (format.split(" ").some((word) => PARTS[word]?.test(meaning) === false)) say(`it says only "${meaning}"`);
      }
      checked += sample.length;
      faults.push(...page.faults);
      await page.close();
    }
    expect(faults).toEqual([]);
    expect(checked).toBeGreaterThan(3);
  }, 900_000);
}

/** What needs the report's own posts. */
export function describeTracing(site) {
  const panelOf = (page) => page.locator(".facts");

  describe("tracing a number", () => {
    it("opens one by keyboard, and gives the focus back", async () => {
      const { values, manifest } = await readArtifacts(site.folder);
      const page = await site.open("");
      const keys = await page.$$eval("a.value[data-key]", (links) => links.map((link) => link.dataset.key));
      const key = keys.find((name) => values[name]?.se !== undefined);
      const number = page.locator(`a.value[data-key="${key}"]`).first();
      await number.press("Enter");
      const { value, se, study, label } = values[key];
      const facts = page.getByRole("dialog", { name: label });
      for (const part of [Math.abs(value), se, key, manifest.studies[study].source, manifest.cellsHash.slice(0, 8)]) {
        await eventually(facts).toContainText(String(part));
      }
      expect(await accessibilityFaults(page, { within: ".facts" })).toEqual([]);
      await page.keyboard.press("Escape");
      await eventually(facts).toBeHidden();
      await eventually(number).toBeFocused();
    });

    it("reaches each number of a formula by the link beside it", async () => {
      const page = await site.open("part-1/");
      const links = await page.locator(".beside-formula:not(.margin-note *, .endnotes *)").all();
      for (const link of links.slice(0, 5)) {
        await link.evaluate((one) => one.focus());
        await page.keyboard.press("Enter");
        const text = (await link.getAttribute("aria-label")).replace(/^About (= )?/, "");
        await eventually(panelOf(page).locator("b")).toHaveText(text);
        await page.keyboard.press("Escape");
      }
      expect(links.length).toBeGreaterThan(0);
    });

    it.each(["figure.table:has([data-se])", "figure.figure"])(
      "walks every number of a %s by keyboard",
      async (kind) => {
        const page = await site.open("part-1/", { viewport: PHONE });
        await openFolds(page);
        await chooseView(page, "table");
        const scroller = page.locator(`${kind} .scroll:has(table)`).first();
        await scroller.focus();
        const focused = page.locator(":focus");
        do await page.keyboard.press("Tab");
        while (await focused.evaluate((one) => one.matches("a")));
        const reached = await scroller.evaluate((table) => {
          const seen = new Set();
          while (seen.size < seen.add(document.activeElement.closest("td")).size)
            document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight", bubbles: true }));
          const numbers = [...table.querySelectorAll("td")].filter((cell) => /^[−+]?\d/.test(cell.textContent));
          return { missed: numbers.filter((cell) => !seen.has(cell)).length, all: numbers.length };
        });
        expect(reached).toEqual({ missed: 0, all: expect.toSatisfy((all) => all > 5) });
        await page.keyboard.press("ArrowUp");
        const text = await focused.textContent();
        await page.keyboard.press("Enter");
        await eventually(panelOf(page).locator("b")).toHaveText(text);
        await eventually(panelOf(page)).toBeInViewport({ ratio: 1 });
        await page.keyboard.press("Escape");
        await eventually(focused).toHaveText(text);
        expect(await scroller.locator('[tabindex="0"]').count()).toBe(1);
      },
    );

    it("opens the numbers behind “Show all rows”, and those of a tooltip", async () => {
      const { tables } = await readArtifacts(site.folder);
      const { id, route, read } = longFiguresOf(site)[0];
      const { data, usermeta } = JSON.parse(read("vl.json"));
      const page = await site.open(route);
      const figure = page.locator(`[data-figure="${id}"]`);
      await figure.locator(".chart").press("Home");
      await figure.locator(".chart-tooltip .result").last().click();
      const lastNumber = (row) => String(Math.abs(Object.values(row).findLast((value) => typeof value === "number")));
      await eventually(panelOf(page).locator("dd").first()).toContainText(lastNumber(data.values[0]));
      await page.keyboard.press("Escape");

      await figure.locator('[value="table"]').check();
      await figure.locator(".figure-more button").click();
      await eventually(figure.locator("tbody tr")).toHaveCount(data.values.length);
      await figure.locator("tr:last-child td:not(.text, :has(a))").last().click();
      await eventually(panelOf(page).locator("dd").first()).toContainText(lastNumber(data.values.at(-1)));
      const [, row] = /row (\d+)/.exec(await panelOf(page).textContent());
      expect(tables[usermeta.table].rows[row - 1]).toMatchObject(data.values.at(-1));
      expect(page.faults).toEqual([]);
    });

    it("leads to the number's entry where the artifacts cannot be loaded", async () => {
      const page = await site.open("");
      await page.route("**/results/**", (request) => request.abort());
      const number = page.locator("a.value[data-key]").first();
      const key = await number.getAttribute("data-key");
      await number.click();
      await eventually(page.locator("tr:target")).toContainText(key);
    });
  });

  describe("the page of numbers", () => {
    it.each([true, false])("is short, and lands on an entry or a study (JavaScript: %s)", async (javaScriptEnabled) => {
      const page = await site.open("numbers/", { javaScriptEnabled });
      expect((await page.locator("main").boundingBox()).height).toBeLessThan(4000);
      await page.getByRole("link", { name: "The base model and its scale" }).click();
      await eventually(page.getByRole("heading", { level: 2 })).toHaveText(["The base model and its scale"]);
      for (const anchor of ["step.focus", "table:step.labs", "not:available"]) {
        await page.goto("about:blank");
        await page.goto(`${site.url}numbers/#${anchor}`);
        await eventually(page.locator(`[id="${anchor}"]`)).toBeInViewport();
      }
    });

    it("filters by words, by key and by a number as a post prints it", async () => {
      const { value, label } = (await readArtifacts(site.folder)).values["step.contrast"];
      const page = await site.open("numbers/", { viewport: PHONE });
      const [input, rows] = [page.getByLabel("Filter the numbers"), page.locator("tbody tr:visible")];
      for (const query of [label.toUpperCase(), "step.contrast", value.toFixed(2)]) {
        await input.fill(query);
        await eventually(page.locator('[id="step.contrast"]')).toBeVisible();
        await eventually(page.locator("output")).toContainText(`${await rows.count()} entr`);
        expect(await rows.count()).toBeLessThan(100);
      }
      expect([...(await accessibilityFaults(page)), ...(await overflowFaults(page))]).toEqual([]);
      await input.fill("zzzz");
      await eventually(page.locator("output")).toHaveText("No entries");
    });
  });
}
