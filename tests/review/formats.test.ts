import fc from "fast-check";
import { toString as textOf } from "mdast-util-to-string";
import { parse } from "node-html-parser";
import remarkGfm from "remark-gfm";
import remarkMath from "remark-math";
import remarkParse from "remark-parse";
import { unified } from "unified";
import { visit } from "unist-util-visit";
import { describe, expect, it } from "vitest";
import { withoutFolds } from "../../src/review/write/fold.ts";
import { writeHtml } from "../../src/review/write/html.ts";
import { writeJson } from "../../src/review/write/json.ts";
import { writeMarkdown } from "../../src/review/write/markdown.ts";
import { writeText } from "../../src/review/write/text.ts";
import { claim, diffOf, FLIPPED, outlineOf, PLACE } from "./fixtures.ts";

const parser = unified().use(remarkParse).use(remarkGfm).use(remarkMath).freeze();

function nodesOf(markdown) {
  const nodes = [];
  visit(parser.parse(markdown), (node) => void nodes.push(node));
  return nodes;
}

const PIECES = [
  ...[
    "<script>",
    "</details>",
    "<!--",
    "|",
    "\\",
    "`",
    "``",
    "*",
    "**",
    "_",
    "~~",
    "&amp;",
    "[a](b)",
    "![",
    "]",
    "[^1]",
    "[ ]",
  ],
  ...[
    "@octocat",
    "#12",
    "GH-7",
    "a/b#3",
    "https://example.com",
    "www.example.com",
    "a@example.com",
    ":tada:",
    "deadbeef1",
  ],
  ...["$x$", "$$", "1.", "2)", "-", "---", "+", "=", "#", ">", " ", "\n\n", "    ", "GPT-5", "é", "模型", "(", "."],
];
const awkwardName = fc
  .array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 5 })
  .map((pieces) => pieces.join(""))
  .filter((name) => name.trim() !== "");

const everywhere = (name) => [
  { type: "paragraph", line: name },
  { type: "list", items: [{ line: name, below: [name] }] },
  { type: "table", headings: ["A", "B"], labels: 1, rows: [[name, { code: name }]] },
  { type: "paragraph", line: [{ strong: name }, " and ", { code: name }] },
];

describe("Markdown", () => {
  it("keeps any name as text", () => {
    const structure = [
      "root",
      "paragraph",
      "list",
      "listItem",
      "table",
      "tableRow",
      "tableCell",
      "strong",
      "text",
      "inlineCode",
    ];
    fc.assert(
      fc.property(awkwardName, (name) => {
        const nodes = nodesOf(writeMarkdown(everywhere(name)));
        const ofType = (...types) => nodes.filter(({ type }) => types.includes(type));
        const shown = name.replace(/\s+/g, " ").trim();
        expect(nodes.filter(({ type }) => !structure.includes(type))).toEqual([]);
        const texts = ofType("paragraph", "tableCell").map((node) => textOf(node).replace(/\s+/g, " ").trim());
        expect(texts).toEqual([shown, shown, shown, "A", "B", shown, shown, `${shown} and ${shown}`]);
        // GitHub looks for these in all text that is not code.
        for (const { value } of ofType("text")) expect(value).not.toMatch(/[@$]|#\d|\bGH-\d|:tada:|\bdeadbeef1\b/);
      }),
      { seed: 1, numRuns: 150 },
    );
  });

  it("lets no control character reach a terminal", () => {
    expect(writeMarkdown([{ type: "paragraph", line: "a\u001b[2Jb\u202ec" }])).toBe("a\ufffd\\[2Jb\ufffdc\n");
  });

  it("is one line where nothing changed, even if the posts print more", async () => {
    const values = { a: { value: 1 }, b: { value: 2 } };
    const blocks = await outlineOf({ values, printed: { a: "" } }, { values, printed: { a: "2", b: "" } });
    expect(writeMarkdown(blocks)).toBe("**No change in the findings.**\n");
  });

  it("gives its parts in order, and a flip with both sentences, its place and the values behind it", async () => {
    const text = writeMarkdown(
      await outlineOf(
        {
          values: { gap: { value: 1.54, se: 0.5 } },
          claims: [claim("lead"), claim("weak")],
          settings: { ridge: 1 },
          drawings: { plot: { title: "Up" } },
        },
        {
          values: { gap: { value: -0.2, se: 0.5 } },
          claims: [claim("lead", FLIPPED), claim("weak", { tests: ["gap > -9", null] })],
          settings: { ridge: 2 },
          drawings: { plot: { title: "Down" } },
        },
      ),
    );
    expect(text.match(/(?<=^### ).*/gm)).toEqual([
      "Claims that flipped",
      "Claims that were added, removed or edited",
      "Numbers that moved",
      "Cause",
      "Figures that changed",
    ]);
    expect(text).toMatch(/^\*\*1 claim flipped, 1 claim edited\.\*\* .* Cause: settings\.\n/);
    expect(text).toContain("`content/posts/post.mdx:7`\n  - Before: It is 1.54 ahead.\n  - After: It is not ahead.");
    expect(text).toContain("Why: `gap > 0` now fails (1.54 ± 0.50 → −0.20 ± 0.50)");
    expect(text).toContain("Test before: `gap > 0`\n  - Test after: `gap > -9`");
    expect(text).toContain("ridge from 1 to 2");
  });

  it("gives one line to the claims that can no longer be tested for one reason", async () => {
    const lapsed = { outcome: "unavailable", wording: null, sentence: "No raw rows." };
    const sides = [{}, lapsed].map((fields) => ({ claims: [claim("a", fields), claim("b", fields)] }));
    const text = writeMarkdown(await outlineOf(...sides));
    expect(text).toMatch(/^\*\*2 claims no longer tested\.\*\*/);
    expect(text).toContain("- **a, b**: No raw rows.");
  });

  it("gives the length of a long list that a claim's test reads, and not its names", async () => {
    const tests = ["includes(labs, 'a')", null];
    const sides = [
      { values: { labs: { value: [..."abcdefgh"] } }, claims: [claim("lead", { tests })] },
      { values: { labs: { value: ["b"] } }, claims: [claim("lead", { ...FLIPPED, tests })] },
    ];
    expect(writeMarkdown(await outlineOf(...sides))).toContain("now fails (8 names → 1 name)");
  });

  it("ranks flips: the front page's, then one with no true wording, verdicts, sentences and context", async () => {
    const front = { ...PLACE, file: "content/pages/index.mdx" };
    const fields = {
      context: { ...FLIPPED, context: true, sentence: "Context." },
      a: FLIPPED,
      verdict: { ...FLIPPED, verdict: true },
      untrue: { outcome: "fails", wording: null },
      front: { ...FLIPPED, place: front },
      title: { ...FLIPPED, place: front, verdict: true },
    };
    const ids = Object.keys(fields);
    const text = writeMarkdown(
      await outlineOf({ claims: ids.map((id) => claim(id)) }, { claims: ids.map((id) => claim(id, fields[id])) }),
    );
    expect(text).toMatch(/^\*\*6 claims flipped \(2 of them verdicts\), 1 now has no true wording/);
    expect(text.match(/(?<=· `)\w+(?=`)|Context/g)).toEqual(["title", "front", "untrue", "verdict", "a", "Context"]);
  });

  it("shows the words of a passage that were edited, though no finding changed", async () => {
    const sideOf = (word) => ({
      passages: [{ text: `One two three four five six seven eight ${word} nine ten.`, place: PLACE }],
    });
    const text = writeMarkdown(await outlineOf(sideOf("might"), sideOf("will")));
    expect(text).toMatch(/^\*\*No change in the findings\.\*\* 1 passage of prose was edited\./);
    expect(text).toContain(
      "- Before: … four five six seven eight **might** nine ten.\n  - After: … four five six seven eight **will** nine",
    );
  });

  it.each([
    [true, false, "The old report was"],
    [false, true, "The new report was"],
    [true, true, "Both reports were"],
  ])("says which side was --quick, though nothing changed (%s, %s)", async (old, now, subject) => {
    const blocks = await outlineOf({ quick: old }, { quick: now });
    for (const text of [writeMarkdown(blocks), writeText(blocks), writeHtml("", blocks)])
      expect(text).toContain(`${subject} built with --quick`);
  });

  it("lists an estimate once under its shortest key, and what the text prints before what it does not", async () => {
    const sideOf = (at) => {
      const moves = { step: 1, "copy.of.step": 1, unprinted: 9, a: 0.1, b: 0.11, c: 0.12, d: 0.13 };
      const values = Object.entries(moves).map(([key, move]) => [key, { value: at * move, se: 1 }]);
      return { values: Object.fromEntries(values), printed: { "copy.of.step": "", step: "", a: "" } };
    };
    const text = writeMarkdown(await outlineOf(sideOf(0), sideOf(1)));
    expect(text.match(/(?<=^\| `)[\w.]+|<details>/gm)).toEqual(["step", "<details>", "unprinted"]);
    expect(text).toContain("Folded away: 5 moves that are small, repeated or not in the text.");
  });

  it.each([
    [1001, 20],
    [30, 1600],
  ])("fits a comment with %i changes of each kind, %i characters long", async (number, length) => {
    const names = Array.from({ length: number }, (_, at) => `${at} ${"<|@".repeat(length / 3)}`);
    const byName = (make) => Object.fromEntries(names.map((name) => [name, make(name)]));
    const sideOf = (at) => ({
      values: byName((label) => ({ value: at * 9, se: 1, label })),
      claims: names.flatMap((name) => [
        claim(name, { ...(at && FLIPPED), sentence: name }),
        claim(`${name}${at}`, { sentence: name }),
      ]),
      settings: byName(() => at),
      drawings: byName((name) => ({ title: name + at })),
    });
    const text = writeMarkdown(await outlineOf(sideOf(0), sideOf(1)));
    expect(text.length).toBeLessThan(65_536 - 500);
    expect(text).toContain(`${number.toLocaleString("en")} claims flipped`);
    expect(text).toMatch(/more are in the HTML and JSON reports/);
    expect(text).toContain("<summary>Figures that changed");
    expect(text.match(/<details>/g)).toHaveLength(text.match(/<\/details>/g).length);
  });
});

describe("the part that is shown", () => {
  const words = (text) => text.match(/\S+/g)?.length ?? 0;
  const sizes = fc.record({ claims: fc.nat(30), values: fc.nat(20), passages: fc.nat(20), length: fc.nat(200) });

  function sideOf({ claims, values, passages, length }, at) {
    const some = (number, make) => Array.from({ length: number }, (_, index) => make(index));
    const text = (name) => `${name} ${"word ".repeat(length)}`;
    return {
      claims: some(claims, (index) =>
        claim(`c${index}`, { ...(at && FLIPPED), sentence: text(`claim-${index}-${at}`) }),
      ),
      values: Object.fromEntries(some(values, (index) => [`v${index}`, { value: at * (9 + index), se: 1 }])),
      passages: some(passages, (index) => ({ text: text(`passage-${index}-${at}`), place: { ...PLACE, line: index } })),
      quick: true,
    };
  }

  it("has at most 600 words in every format, and the HTML still holds every change once", async () => {
    const property = fc.asyncProperty(sizes, async (size) => {
      const blocks = await outlineOf(sideOf(size, 0), sideOf(size, 1));
      const page = parse(writeHtml("Changes from old to new", blocks)).querySelector("main");
      expect(page.textContent.match(/(claim|passage)-\d+-1/g) ?? []).toHaveLength(size.claims + size.passages);
      for (const fold of page.querySelectorAll("details")) fold.set_content(fold.querySelector("summary").textContent);
      const comment = writeMarkdown(
        blocks.map((block) => (block.type === "fold" ? { type: "paragraph", line: block.summary } : block)),
      );
      for (const text of [page.structuredText, comment, writeMarkdown(withoutFolds(blocks)), writeText(blocks)])
        expect(words(text)).toBeLessThanOrEqual(600);
    });
    await fc.assert(property, { seed: 1, numRuns: 25 });
  });

  it("fits a terminal's width, and names what is not shown", async () => {
    const size = { claims: 30, values: 3, passages: 0, length: 30 };
    const text = writeText(await outlineOf(sideOf(size, 0), sideOf(size, 1)), { columns: 60 });
    expect(Math.max(...text.split("\n").map(({ length }) => length))).toBeLessThanOrEqual(60);
    expect(text.replace(/\s+/g, " ")).toMatch(/Not shown: Claims that flipped: \d+ more; Numbers that moved.*--out/);
  });
});

describe("HTML", () => {
  it("keeps any name as text", () => {
    fc.assert(
      fc.property(awkwardName, (name) => {
        const page = parse(writeHtml(name, [...everywhere(name), { type: "fold", summary: name, blocks: [] }]));
        expect(page.querySelectorAll("script, a, img")).toEqual([]);
        const texts = page
          .querySelectorAll("title, h1, li li, td, summary, strong")
          .map(({ textContent }) => textContent.trim());
        expect(texts).toEqual(Array(7).fill(name.replace(/\s+/g, " ").trim()));
      }),
      { seed: 1, numRuns: 100 },
    );
  });

  it("holds what a comment only counts, and a changed figure before and after", async () => {
    const sideOf = (x) => ({
      values: { hidden: { value: x, se: 1 } },
      drawings: { plot: { title: "Plot", alt: "", svg: `<svg><text>${x}</text></svg>` } },
    });
    const blocks = await outlineOf(sideOf(1.541), sideOf(1.543));
    const page = parse(writeHtml("Changes", blocks));
    expect(writeMarkdown(blocks)).not.toContain("hidden");
    expect(page.querySelector("details tbody").textContent).toContain("1.541 ± 1\n1.543 ± 1");
    expect(page.querySelectorAll(".pair svg").map(({ textContent }) => textContent)).toEqual(["1.541", "1.543"]);
  });
});

it("JSON holds names as they are, and no drawings", async () => {
  const name = "<b>|@x";
  const sideOf = (at) => ({
    values: { leader: { value: name + at } },
    drawings: { plot: { title: name + at, svg: "<svg/>" } },
  });
  const report = JSON.parse(writeJson(await diffOf(sideOf(0), sideOf(1))));
  expect(report).toMatchObject({
    formatVersion: 1,
    changed: true,
    numbers: { moved: [{ new: { value: `${name}1` } }] },
  });
  expect(report.figures.changed).toEqual([{ id: "plot", old: { title: `${name}0` }, new: { title: `${name}1` } }]);
});
