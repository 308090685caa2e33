import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { INDEX_PATH } from "../../src/client/search/words.ts";
import { memoIn, noMemo } from "../../src/figure/memo.ts";
import { indexSite } from "../../src/integration/search.ts";
import { prepareSite } from "../../src/site/prepare.ts";
import { showSite } from "../../src/site/site.ts";
import { results } from "../figure/gallery.ts";
import { temporaryFolder, writeFiles } from "../support/project.ts";

const FIGURE = `import { forest } from "eci-report/figure";
import { word } from "./shared/word.ts";
export default {
  table: "days", columns: { name: "Name", value: "Value" }, title: () => word, alt: () => "A chart.",
  rows: (rows, { parameter }) => rows.filter(({ name }) => name !== parameter),
  chart: (c) => forest(c, { label: "name", value: "value" }),
};`;

test("a cached site is the same as a fresh one, after a change to anything that a figure reads", async () => {
  const entries = new Map();
  const cache = { read: (key) => entries.get(key), write: (key, text) => entries.set(key, text) };
  const root = writeFiles(temporaryFolder(), {
    "content/pages/index.mdx": '# Home\n\n<Figure id="toy" />\n',
    "content/figures/toy.ts": FIGURE,
    "content/figures/shared/word.ts": 'export const word = "First";',
  });
  const content = { root, carried: {}, results: structuredClone(results), profile: { routes: [] } };
  Object.assign(content.results.manifest, { studies: {} });
  const shown = async (more) => {
    const { site, problems } = await prepareSite({ ...content, ...more }, "/", { bundled: Promise.resolve({}) });
    expect(problems).toEqual([]);
    return JSON.stringify([site.figures, site.pages[0].body, await site.files["figures/toy.svg"]()]);
  };
  const edits = [
    () => writeFiles(root, { "content/figures/shared/word.ts": 'export const word = "Second";' }),
    () => writeFiles(root, { "content/pages/index.mdx": '# Home\n\n<Figure id="toy" of="Gryphon" />\n' }),
    () =>
      Object.assign(content, {
        results: JSON.parse(JSON.stringify(content.results).replace('"value":9', '"value":8')),
      }),
    () => Object.assign(content.profile, { publisher: "The Institute" }),
  ];
  const seen = new Set([await shown({ cache })]);
  for (const edit of edits) {
    edit();
    const fresh = await shown({});
    expect(await shown({ cache })).toBe(fresh);
    const { size } = entries;
    expect([await shown({ cache }), entries.size]).toEqual([fresh, size]);
    seen.add(fresh);
  }
  expect(seen.size).toBe(edits.length + 1);
});

test("a cached search index follows a page's text, and the rows of a figure that the page leaves out", async () => {
  const entries = new Map();
  const memo = memoIn({ read: (key) => entries.get(key), write: (key, text) => entries.set(key, text) });
  const folder = temporaryFolder();
  const indexed = async (word, row, by) => {
    const html = `<main data-searched><h1>${word}</h1><figure id="toy" data-figure="toy"></figure></main>`;
    writeFiles(folder, { "index.html": html, [INDEX_PATH]: "" });
    showSite({ pages: [], routes: [], figures: { toy: { status: "drawn", cells: [[row]] } } });
    await indexSite(folder, by);
    return readFileSync(join(folder, INDEX_PATH), "utf8");
  };
  for (const [word, row] of [
    ["Tea", "Hatter"],
    ["Croquet", "Hatter"],
    ["Croquet", "Gryphon"],
    ["Tea", "Hatter"],
  ]) {
    const cached = await indexed(word, row, memo);
    expect(cached).toMatch(new RegExp(`${word}.*${row}`));
    expect(cached).toBe(await indexed(word, row, noMemo));
  }
  expect(entries.size).toBe(3);
});
