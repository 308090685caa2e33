import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { readArtifacts } from "../../../analysis/artifacts/read.ts";
import { thingPages } from "../../../src/things/addresses.ts";
import { eventually } from "../../support/browser.ts";
import { documentOf, longFiguresOf, readRoute } from "../file-checks.ts";
import { accessibilityFaults } from "../page-checks.ts";

/** Every hit's address. The count that the box states must be the number that it lists. */
async function search(page, query) {
  if (!(await page.locator("dialog.search").isVisible())) await page.keyboard.press("/");
  const [input, status] = [page.getByLabel("Search this report"), page.locator("dialog.search [role=status]")];
  await input.fill("");
  await eventually(status).toBeEmpty();
  await input.fill(query);
  await eventually(status).toHaveText(/results?$/);
  const hits = await page.$$eval("dialog.search li a", (links) => links.map((link) => link.href));
  expect(await status.textContent()).toMatch(new RegExp(`^${hits.length || "No"} result`));
  return hits.map((hit) => new URL(hit));
}

export function describeSearch(site) {
  const routeOf = (hit) => hit.href.slice(site.url.length).replace(/[?#].*/, "");

  /** All that stands at a hit's address, read from the page and not from the index. */
  function textAt(hit) {
    const [html, id] = [readRoute(site, routeOf(hit)), decodeURIComponent(hit.hash.slice(1))];
    const [start, tag] = new RegExp(id ? `<(\\w+) id="${id}"` : "<(main)").exec(html);
    const [part] = html.slice(html.indexOf(start) + 1).split(/figure|li/.test(tag) ? `</${tag}>` : /<h[2-4] id/, 1);
    const files = part.includes("figure-more") ? part.match(/figures\/[^"]*\.csv/g) : [];
    const rows = files.map((file) => readFileSync(join(site.folder, file))).join("");
    return part.replace(/<[^>]*>/g, "") + rows;
  }

  describe("search", () => {
    it("gives only places that hold the words, and lists as many as it counts", async () => {
      const page = await site.open("");
      let [checked, most] = [0, 0];
      for (const word of ["Mistral", "contamination", "bootstrap", "ridge", "GPT-5", "model", "Wu", "xylophone"]) {
        const hits = await search(page, word);
        const untrue = hits.filter((hit) => !new RegExp(word.replace("-", ".?"), "i").test(textAt(hit)));
        expect(untrue.map(String), word).toEqual([]);
        [checked, most] = [checked + hits.length, Math.max(most, hits.length)];
      }
      expect([checked > 100, most > 30]).toEqual([true, true]);
      await search(page, "ridge");
      expect(await accessibilityFaults(page, { within: "dialog.search" })).toEqual([]);
    });

    it("leads from the name of a model, a lab or a benchmark to its page first", async () => {
      const { directory, pathOfText } = thingPages(await readArtifacts(site.folder));
      const page = await site.open("");
      const names = Object.values(directory).flatMap((all) =>
        all.filter((_, i) => i % Math.ceil(all.length / 4) === 0),
      );
      for (const [name] of names.filter(([name]) => pathOfText(name))) {
        const [first] = await search(page, name.toLowerCase());
        expect(`/${routeOf(first)}`).toBe(pathOfText(name));
      }
      expect(names.length).toBeGreaterThan(6);
    });

    const KINDS = {
      "a section": () => ["jackknife", /part-2/],
      "a chart's label": (post) => textIn(post, '[data-size="wide"] text', "figure"),
      "a closed table": (post) => textIn(post, "figure.table details td", "figure"),
      "a figure's table": (post) => textIn(post, ".figure-table th", "figure"),
      "a reference": (post) => textIn(post, ".references cite", "li"),
      "a note": (post) => [post.querySelector('[id="note:5"]').text.match(/[a-z]{6,}/)[0], /part-2.*#note:5$/],
      "a row that a long table leaves out": () => {
        const long = longFiguresOf(site);
        for (const { id, element, read } of long) {
          const name = JSON.parse(read("json"))
            .cells.flat()
            .findLast((text) => /^\p{L}{4}/u.test(text) && !element.text.includes(text));
          if (name) return [name, new RegExp(`#${id}$`)];
        }
      },
    };
    function textIn(post, selector, holder) {
      const found = post.querySelectorAll(selector).findLast(({ text }) => /^[A-Za-z ]{12,}$/.test(text));
      return [found.text, new RegExp(`part-2.*#${found.closest(holder).id}$`)];
    }

    it.each(Object.keys(KINDS))("finds %s, and shows the hit highlighted on the screen", async (kind) => {
      const [query, address] = KINDS[kind](documentOf(site, "part-2/"));
      const page = await site.open("");
      const index = (await search(page, query)).findIndex((hit) => address.test(hit));
      expect(index, `${query} at ${address}`).toBeGreaterThanOrEqual(0);
      await page.locator("dialog.search li a").nth(index).click();
      const found = page.locator(".found:visible").first();
      await eventually(found).toBeInViewport();
      expect((await found.textContent()).toLowerCase()).toContain(query.toLowerCase().slice(0, 4));
      expect(page.faults).toEqual([]);
    });

    it.each([
      ["is missing", { status: 404 }],
      ["is not an index", { body: "<!doctype html>" }],
    ])("says that it failed when its index %s, and tries again", async (_, response) => {
      const page = await site.open("");
      await page.route("**/search.json", (request) => request.fulfill(response));
      await page.keyboard.press("/");
      await page.keyboard.type("jackknife");
      await eventually(page.getByRole("dialog")).toContainText("could not be loaded");
      await page.unroute("**/search.json");
      await page.keyboard.press("Enter");
      await eventually(page.locator("dialog.search li").first()).toBeVisible();
      await page.keyboard.press("ArrowDown");
      await eventually(page.locator("dialog.search li a").first()).toBeFocused();
    });
  });
}
