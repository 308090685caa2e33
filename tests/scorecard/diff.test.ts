import { parse } from "node-html-parser";
import { describe, expect, it } from "vitest";
import { compareReports } from "../../src/review/diff/compare.ts";
import { writeHtml } from "../../src/review/write/html.ts";
import { writeJson } from "../../src/review/write/json.ts";
import { writeMarkdown } from "../../src/review/write/markdown.ts";
import { outlineDiff } from "../../src/review/write/outline.ts";
import { hashSheets } from "../../src/scorecard/evaluate.ts";
import { scorecardKind } from "../../src/scorecard/review.ts";
import { read, score, withScores } from "./fixtures.ts";

const TASKS = { a: "X", b: "X", c: "Y" };
// Ant has (80 + 60) / 2 = 70, Bee 65 and Cow 10.
const SCORES = { Ant: [80, 80, 60], Bee: [70, 70, 60], Cow: [10, 10, 10] };
const BASE = withScores(TASKS, SCORES);

function sideOf(sheets, interventionPoints = 1) {
  const { values, tables, unavailable } = score(sheets, interventionPoints);
  const inputHash = hashSheets(read(sheets).sheets);
  const manifest = { kind: "scorecard", inputHash, settings: { interventionPoints }, studies: {}, unavailable };
  return { name: "side", manifest, values, tables, prose: { claims: [], printed: [] }, drawings: {} };
}

async function diffOf(after, before = sideOf(BASE)) {
  const diff = await compareReports(before, after, scorecardKind, {});
  const blocks = outlineDiff(diff);
  return { markdown: writeMarkdown(blocks), html: writeHtml("Diff", blocks, ""), json: JSON.parse(writeJson(diff)) };
}

describe("a diff of two scorecards", () => {
  it("opens with the ranks that changed and the grades behind them, and keeps other grades apart", async () => {
    const after = withScores(TASKS, { ...SCORES, Ant: [80, 40, 60], Cow: [10, 10, 20] });
    const { markdown, html, json } = await diffOf(sideOf(after));
    const [ranks, cause] = markdown.split("### Cause");
    expect(ranks).toMatch(/^\*\*2 ranks changed/);
    expect(ranks).toContain("| **Bee**, now ahead of Ant | 2 | 1 | 65.0% | 65.0% |");
    // Forty points of one of two tasks in one of two categories.
    expect(ranks).toContain("- **Ant** on “b”: 80.0% → 40.0% (−10.00 overall)\n  - All: 80 of 100 → 40 of 100.");
    expect([ranks.includes("**Cow** on"), cause.includes("**Cow** on “c”")]).toEqual([false, true]);
    expect(parse(html).text).toContain("All: 80 of 100 → 40 of 100.");
    expect(json.highlight).toMatchObject({
      ranks: [
        { model: "Bee", old: { rank: 2 }, new: { rank: 1 }, passed: ["Ant"] },
        { model: "Ant", old: { rank: 1 }, new: { rank: 2 }, passedBy: ["Bee"] },
      ],
      runs: [{ model: "Ant", task: "b", effect: -10, grades: [{ old: { earned: 80 }, new: { earned: 40 } }] }],
    });
  });

  it("finds the grade behind a broken tie in the model whose rank stayed", async () => {
    const tied = sideOf(withScores(TASKS, { ...SCORES, Ant: SCORES.Bee }));
    const { json } = await diffOf(sideOf(BASE), tied);
    expect(json.highlight.ranks.map(({ model }) => model)).toEqual(["Bee"]);
    expect(json.highlight.runs.map(({ model, task }) => `${model} ${task}`)).toEqual(["Ant a", "Ant b"]);
  });

  it("shows models that come, and that become incomplete", async () => {
    const { markdown } = await diffOf(sideOf(withScores(TASKS, { ...SCORES, Ant: [80, null, 60], Doe: [0, 0, 0] })));
    expect(markdown).toContain("| **Ant** | 1 | incomplete | 70.0% | – |");
    expect(markdown).toContain("| **Doe** | absent | 3 | – | 0.0% |");
    expect(markdown).toContain("- **Ant**: 1 run removed, of “b” (80.0%)");
  });

  it("puts a move down to the rubric, a task's category or the setting", async () => {
    const extra = (rule) => ({
      ...BASE,
      rubric: [...BASE.rubric, `c,More,100,${rule}`],
      grades: [...BASE.grades, "Ant,c,More,0"],
    });
    const rubric = await diffOf(sideOf(extra("optional")), sideOf(extra("excluded")));
    expect(rubric.markdown).toContain("“More”: 100 points, excluded → 100 points, optional.");
    expect(rubric.markdown).toContain("More: excluded (graded 0) → 0 of 100.");

    const moved = await diffOf(sideOf(withScores({ ...TASKS, b: "Y" }, SCORES)));
    expect(moved.markdown).toContain("The task “b” moved from X to Y.");

    const helped = { ...BASE, events: ["Ant,c,intervention"] };
    const setting = await diffOf(sideOf(helped, 20), sideOf(helped));
    expect(setting.json.cause.kinds).toEqual(["settings"]);
    expect(setting.markdown).toContain("Points deducted: 1 → 20");
  });

  it("is empty for the same sheets in another order", async () => {
    const { json } = await diffOf(sideOf({ ...BASE, grades: BASE.grades.toReversed() }));
    expect(json).toMatchObject({ changed: false, verdict: "No change in the findings." });
  });

  it("keeps a grader's note as text in every format", async () => {
    const note = "<img src=x onerror=alert(1)> **loud** | [a](b)";
    const { markdown, html, json } = await diffOf(
      sideOf({ ...BASE, grades: BASE.grades.with(0, `Ant,a,All,80,${note}`) }),
    );
    expect(markdown).toContain("\\<img src=x onerror=alert(1)> \\*\\*loud\\*\\* | \\[a]\\(b)");
    expect([parse(html).querySelector("img"), parse(html).text.includes(note)]).toEqual([null, true]);
    expect(json.cause.data.runs[0].grades[0].new.notes).toBe(note);
  });
});
