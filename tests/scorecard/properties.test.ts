import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { writeCsv } from "../../analysis/data/table/write.ts";
import { compareScorecards } from "../../src/scorecard/diff/changes.ts";
import { hashSheets } from "../../src/scorecard/evaluate.ts";
import scoreSheets from "../../src/scorecard/results.ts";
import { COLUMNS } from "../../src/scorecard/sheets/columns.ts";
import { read } from "./fixtures.ts";

const NOTES = [null, null, "<b>bold</b>", '=1+1, "quoted"; too', "Two\nlines", "- a list", "'@home"];
const RULES = [null, null, "optional", "excluded"];
const SETTINGS = { interventionPoints: 0.5 };

/** Valid sheets, in which a few runs are missing. `pick(n)` draws a whole number below n. */
function makeSheets(pick) {
  const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
  const note = () => NOTES[pick(NOTES.length)];
  const tasks = times(1 + pick(5), (i) => ({ task: `t${i}`, category: `c${pick(3)}` }));
  const rubric = tasks.flatMap(({ task }) =>
    times(1 + pick(4), (i) => ({ task, criterion: `k${i}`, points: 1 + pick(5), rule: i ? RULES[pick(4)] : null })),
  );
  const runs = times(1 + pick(4), (i) => `m${i}`).flatMap((model) =>
    tasks
      .filter(() => model === "m0" || pick(12) > 0)
      .map(({ task }) => ({ model, task, harness: `h${pick(2)}`, reasoning: "high", notes: note() })),
  );
  const grades = runs.flatMap(({ model, task }) =>
    rubric
      .filter((row) => row.task === task && (row.rule === null || pick(2)))
      .map(({ criterion, points }) => ({ model, task, criterion, earned: pick(4 * points + 1) / 4, notes: note() })),
  );
  const events = runs.flatMap(({ model, task }) =>
    times(pick(3), () => ({ model, task, kind: pick(2) ? "intervention" : "approval", notes: note() })),
  );
  return { tasks, rubric, runs, grades, events };
}

function forAllSheets(check) {
  const property = fc.property(fc.gen(), (draw) => {
    const pick = (below) => draw(fc.nat, below - 1);
    check(makeSheets(pick), pick);
  });
  fc.assert(property, { seed: 8, numRuns: 60 });
}

function throughCsv(sheets) {
  const texts = Object.entries(sheets).map(([name, rows]) => [name, writeCsv(rows, Object.keys(COLUMNS[name]))]);
  return read(Object.fromEntries(texts)).sheets;
}

function scoresOf(sheets, settings = SETTINGS) {
  const scores = Object.entries(scoreSheets(sheets, settings).values).filter(([key]) => key.startsWith("scorecard."));
  return Object.fromEntries(scores.map(([key, { value }]) => [key, value]));
}

function expectClose(found, expected) {
  const close = Object.entries(expected).map(([key, value]) => [key, expect.closeTo(value, 3)]);
  expect(found).toEqual(Object.fromEntries(close));
}

/** The rules once more, in the plainest way. */
function plainScores({ tasks, rubric, runs, grades, events }) {
  const scores = {};
  for (const { model, task } of runs) {
    const own = (row) => row.model === model && row.task === task;
    let [earned, possible] = [0, 0];
    for (const grade of grades.filter(own)) {
      const { rule, points } = rubric.find((row) => row.task === task && row.criterion === grade.criterion);
      if (rule !== "excluded") [earned, possible] = [earned + grade.earned, possible + points];
    }
    earned -= SETTINGS.interventionPoints * events.filter(own).filter(({ kind }) => kind === "intervention").length;
    scores[`scorecard.${model}.task.${task}`] = (100 * Math.max(0, earned)) / possible;
  }
  const average = (key, parts) => {
    if (parts.every((part) => part in scores))
      scores[key] = parts.reduce((sum, part) => sum + scores[part], 0) / parts.length;
    return key;
  };
  for (const { model } of runs) {
    const categories = [...new Set(tasks.map(({ category }) => category))].map((category) =>
      average(
        `scorecard.${model}.category.${category}`,
        tasks.filter((row) => row.category === category).map(({ task }) => `scorecard.${model}.task.${task}`),
      ),
    );
    average(`scorecard.${model}.overall`, categories);
  }
  return scores;
}

describe("on any sheets", () => {
  it("the scores are those of a plain reading of the rules", () => {
    forAllSheets((sheets) => expectClose(scoresOf(throughCsv(sheets)), plainScores(sheets)));
  });

  it("the order of rows changes no score and no hash, and every note survives being written and read", () => {
    forAllSheets((sheets) => {
      const reversed = Object.fromEntries(Object.entries(sheets).map(([name, rows]) => [name, rows.toReversed()]));
      expect(hashSheets(throughCsv(reversed))).toBe(hashSheets(sheets));
      expectClose(scoresOf(throughCsv(reversed)), scoresOf(sheets));
      expect(throughCsv({ ...reversed, tasks: sheets.tasks, rubric: sheets.rubric })).toEqual(throughCsv(sheets));
    });
  });

  it("the size of a point does not matter", () => {
    forAllSheets((sheets) => {
      const rubric = sheets.rubric.map((row) => ({ ...row, points: row.points * 0.3 }));
      const grades = sheets.grades.map((row) => ({ ...row, earned: row.earned * 0.3 }));
      expectClose(scoresOf({ ...sheets, rubric, grades }, { interventionPoints: 0.15 }), scoresOf(sheets));
    });
  });

  it("an intervention raises no score, and lowers none of another model", () => {
    forAllSheets((sheets, pick) => {
      const { model, task } = sheets.runs[pick(sheets.runs.length)];
      const before = scoresOf(sheets);
      const after = scoresOf({
        ...sheets,
        events: [...sheets.events, { model, task, kind: "intervention", notes: null }],
      });
      for (const [key, score] of Object.entries(after)) {
        if (key.startsWith(`scorecard.${model}.`)) expect(score).toBeLessThanOrEqual(before[key]);
        else expect(score).toBe(before[key]);
      }
    });
  });

  it("the effects that a diff lists add up to the move in each overall score", () => {
    forAllSheets((sheets, pick) => {
      const grades = sheets.grades.map((row) => (pick(3) ? row : { ...row, earned: row.earned / 2 }));
      const [before, after] = [sheets, { ...sheets, grades }].map((side) => scoreSheets(side, SETTINGS));
      const { runs } = compareScorecards(before, after);
      for (const { model, overall } of before.tables.ranking.rows.filter(({ rank }) => rank !== null)) {
        const total = runs.filter((run) => run.model === model).reduce((sum, { effect }) => sum + effect, 0);
        expect(overall + total).toBeCloseTo(after.values[`scorecard.${model}.overall`].value, 3);
      }
    });
  });
});
