import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { STARTER } from "../../src/cli/scorecard/init.ts";
import { renderFigure } from "../../src/figure/render.ts";
import { readPages } from "../../src/prose/pages.ts";
import { plainText } from "../../src/prose/plain.ts";
import { descendants } from "../../src/prose/tree.ts";
import { readEvaluation } from "../../src/scorecard/folder.ts";
import { EXAMPLE_MODELS } from "../../src/scorecard/page/example.ts";
import { FIGURES } from "../../src/scorecard/page/figures.ts";
import { scorecardSite } from "../../src/scorecard/page/site.ts";
import { SHEET_NAMES } from "../../src/scorecard/sheets/columns.ts";
import { ROOT } from "../support/real-data.ts";
import { SMALL, score, withScores } from "./fixtures.ts";

function pageOf(sheets, findings = "") {
  const { values, tables, unavailable } = score(sheets);
  const results = { values, tables, manifest: { kind: "scorecard", settings: { interventionPoints: 1 }, unavailable } };
  const site = scorecardSite(results, findings);
  const { pages, prose, problems } = readPages(STARTER, results, {
    sources: site.sources,
    figures: Object.keys(FIGURES),
  });
  const sentences = Object.fromEntries(prose.claims.map(({ id, sentence }) => [id, sentence]));
  return { ...pages[0], results, site, problems, sentences, text: plainText(pages[0].tree.children) };
}

describe("the page's wording", () => {
  const TWO = { a: "X", b: "Y" };

  it.each([
    [
      { Ant: [90, 80], Bee: [20, 10] },
      "Ant ranks first with 85.0%, ahead of Bee with 15.0%.",
      /^The ranking is the same/,
    ],
    [{ Ant: [90, 20], Bee: [20, 90] }, "Ant and Bee share first place with 55.0%.", /^First place is not settled/],
    [{ Ant: [90, 90], Bee: [50, 10], Cow: [10, 40] }, /^Ant ranks first/, /hangs on one of the two tasks/],
    [{ Ant: [90, 80], Bee: [20, null] }, "Only Ant has a run of every task, and it scores 85.0%.", /^Fewer than two/],
    [{ Ant: [90, null], Bee: [null, 10] }, "No model has a run of every task, so none is ranked.", /^Fewer than two/],
  ])("fits the scores %j", async (scores, first, holds) => {
    const { problems, sentences, text, results, figures } = pageOf(withScores(TWO, scores));
    expect(problems).toEqual([]);
    expect(sentences["first-place"]).toMatch(first);
    expect(sentences["ranking-holds"] || text.slice(text.indexOf("Fewer than"))).toMatch(holds);
    expect(text).not.toMatch(/n\/a|does not hold|undefined|NaN/);
    for (const id of figures) expect(await renderFigure(id, FIGURES[id], results)).toMatchObject({ status: "drawn" });
  });

  it("states the four limits, and says why one task cannot be left out", () => {
    const { text, title } = pageOf(SMALL);
    expect(title).toBe("A scorecard of one AI agent on one task");
    for (const words of [
      "Few tasks, one run each",
      "Subjective grading",
      "One organisation’s work",
      "Harnesses that differ",
    ])
      expect(text).toContain(words);
    expect(text).toContain("There is only one task, so none can be left out.");
  });
});

describe("findings.md", () => {
  const headingsOf = ({ tree }) =>
    descendants(tree).flatMap((node) => (node.type === "heading" ? `${node.depth} ${plainText(node.children)}` : []));

  it("leads the page, under its own heading or ours, and is left out where there is none", () => {
    expect(headingsOf(pageOf(SMALL, "# Seen\n\n### Limits\n\nText.")).slice(1, 4)).toEqual([
      "2 Seen",
      "3 Limits",
      "2 Ranking",
    ]);
    expect(headingsOf(pageOf(SMALL, "# A\n\n# B")).slice(1, 5)).toEqual(["2 Findings", "3 A", "3 B", "2 Ranking"]);
    expect(headingsOf(pageOf(SMALL, "<!-- To do -->\n"))[1]).toBe("2 Ranking");
  });

  it("keeps numerals, prices, braces and HTML as text", () => {
    const written =
      "GPT 5.5 missed 3 of 12, cost $5 and $6, and wrote <b>{x}</b>, <br> and a<b. <script>alert(1)</script>";
    const { text, problems } = pageOf(SMALL, `${written}\n\n<div>\n\n\`<i>\` <Figure id=x> <https://example.org/a>`);
    expect(problems).toEqual([]);
    expect(text).toContain(`${written} <div> <i> <Figure id=x> https://example.org/a`);
  });

  it("prints values, tests claims, and gives the line of an unknown key", () => {
    const findings = [
      '<Claim id="weak" test="scorecard.ant.overall <50">Weak.<Otherwise>It has <V k="scorecard.ant.overall" />.</Otherwise></Claim>',
      "<!-- a\ncomment -->",
      '<V k="scorecard.bee.overall" />',
    ];
    const { sentences, problems } = pageOf(SMALL, findings.join("\n\n"));
    expect(sentences.weak).toBe("It has 90.0%.");
    expect(problems).toMatchObject([{ file: "findings.md", line: 6, message: 'Unknown key "scorecard.bee.overall".' }]);
  });

  it("takes the title, byline and address from its front matter", () => {
    const page = pageOf(SMALL, "---\ntitle: Round 2 <draft>\ndate: 2026-04-01\nurl: https://example.org/\n---\nText.");
    expect([page.title, page.frontMatter.date, page.site.siteUrl]).toEqual([
      "Round 2 <draft>",
      "2026-04-01",
      "https://example.org/",
    ]);
    expect(() => pageOf(SMALL, "---\ndate: soon\n---")).toThrow(/^findings.md:2: date/);
  });
});

describe("the starter", () => {
  it("gives the example in the docs its values and claim", () => {
    const [, findings] = /```md\n(.*?)```/s.exec(readFileSync(join(ROOT, "docs/scorecard.md"), "utf8"));
    const sheets = Object.fromEntries(
      SHEET_NAMES.map((name) => [name, readFileSync(join(STARTER, `${name}.csv`), "utf8")]),
    );
    const { text, problems } = pageOf(sheets, findings);
    expect(problems).toEqual([]);
    expect(text).toMatch(/Imaginary Ibis scores \d+\.\d%, and nothing beats it\./);
  });

  it("has eleven tasks in five categories, and only models that the page calls fictional", () => {
    const { sheets, notices } = readEvaluation(STARTER);
    expect([sheets.tasks.length, new Set(sheets.tasks.map(({ category }) => category)).size, notices]).toEqual([
      11,
      5,
      [],
    ]);
    expect([...new Set(sheets.runs.map(({ model }) => model))]).toEqual(EXAMPLE_MODELS);
  });

  it("is flagged for as long as any of it is left", () => {
    const titles = (scores, findings) =>
      pageOf(withScores({ a: "X" }, scores), findings).site.profile.banners.map(({ title }) => title);
    expect(titles({ "Pretend Puffin": [1] })).toEqual(["Fictional example."]);
    expect(titles({ "Pretend Puffin": [1], Ant: [2] })).toEqual(["Partly fictional."]);
    expect(titles({ Ant: [2] }, "Pretend\nPuffin did well.")).toEqual(["Partly fictional."]);
    expect(titles({ Ant: [2] }, "Ant did well.")).toEqual([]);
  });
});
