import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { loadSnapshot } from "../../analysis/data/load.ts";
import { droppedBy, failure, fileOf, folderOf, loadText, zipOf } from "./files.ts";

const HEADER = "model,lab,model_date,benchmark,benchmark_date,score";
const ROWS = [
  "Ant,North,2022-03-01,Sums,2021-01-20,0.25",
  "Ant,North,2022-03-01,Maps,2024-06-15,0.1",
  "Bee,South,2025-04-02,Sums,2021-01-20,0.85",
  "Bee,South,2025-04-02,Maps,2024-06-15,0.6",
];
const CLEAN = [HEADER, ...ROWS, ""].join("\n");
const load = (text, options = {}) => loadText(text, { minBenchmarks: 2, ...options });
const message = async (text, options = {}) => (await failure(load(text, options))).message;
const scores = ({ cells }) => cells.map((cell) => cell.score);
const inPercents = (text) => text.replace(/0\.\d+/g, (score) => `${Math.round(100 * score)}`);

describe("columns", () => {
  it("names the file and every missing column, and the setting", async () => {
    const renamed = CLEAN.replace("score", "Scores").replace("lab", "Maker");
    expect(await message(renamed)).toMatch(
      /scores\.csv:1: There is no column "score".*Did you mean "Scores".*input\.columns\.score/s,
    );
    expect(await load(renamed, { columns: { score: "scores", lab: "Maker" } })).toEqual(await load(CLEAN));
  });

  it("takes dates from the settings where there is no such column", async () => {
    const undated = CLEAN.replace(/,(benchmark_date|2021-01-20|2024-06-15)/g, "");
    expect(await load(undated, { benchmarkDates: { Sums: "2021-01-20", Maps: "2024-06-15" } })).toEqual(
      await load(CLEAN),
    );
  });

  it("refuses a setting of the wrong form by its name", async () => {
    expect(await message(CLEAN, { benchmarkDates: { Sums: "1/2/21" } })).toContain("input.benchmarkDates.Sums");
  });
});

describe("scale", () => {
  it("names 85 where 0.85 belongs, unless told to drop or clip it", async () => {
    const slip = CLEAN.replace("0.85", "85");
    expect(await message(slip)).toMatch(
      /scores\.csv:4, column "score": The score "85" .*model "Bee", benchmark "Sums"/,
    );
    expect(droppedBy(await load(slip, { outOfRange: "drop" }))).toEqual({ "out-of-range": 1, "few-benchmarks": 1 });
    expect(scores(await load(slip, { outOfRange: "clip" }))).toEqual([0.1, 0.25, 0.6, 1]);
  });

  it("says once that a table is in percents, and reads it with the setting or a heading that says so", async () => {
    const { problems } = await failure(load(inPercents(CLEAN), { outOfRange: "clip" }));
    expect(problems).toMatchObject([{ hint: expect.stringContaining("input.scoreScale") }]);
    expect(await load(inPercents(CLEAN), { scoreScale: 100 })).toMatchObject(await load(CLEAN));
    expect(await load(inPercents(CLEAN).replace("score", "Score (%)"))).toMatchObject(await load(CLEAN));
  });

  it("takes full marks by benchmark", async () => {
    const mixed = CLEAN.replace("0.25", "2.5").replace("0.85", "8.5");
    expect(await message(mixed)).toContain('input.scoreScale: { "Sums"');
    expect(await load(mixed, { scoreScale: { Sums: 10 } })).toEqual({
      ...(await load(CLEAN)),
      scales: { Sums: { fullMarks: 10, baseline: 0, ceiling: 1 } },
    });
  });

  it("does not divide fractions by a scale left in the settings", async () => {
    expect(await message(CLEAN, { scoreScale: 100 })).toContain("no score is above 1");
  });

  it("clips a score just below chance, and says so", async () => {
    const snapshot = await load(CLEAN.replace("0.25", "-0.02"));
    expect(scores(snapshot)).toEqual([0.1, 0, 0.6, 0.85]);
    expect(snapshot.notices).toEqual([expect.stringMatching(/below chance.*"Sums"/)]);
  });
});

describe("names and dates", () => {
  it("makes no second model of stray spaces, line breaks or letter case", async () => {
    const clean = await load(CLEAN);
    expect(await load(CLEAN.replace("Ant,", '"Ant \n",').replace("Sums,", " Sums\u200b,"))).toEqual(clean);
    const shouted = await load(CLEAN.replace("Ant,North", "ant,north"));
    expect(shouted.cells).toEqual(clean.cells);
    expect(shouted.notices).toHaveLength(2);
  });

  it("keeps apart models that are spelled alike but dated differently", async () => {
    const { cells, notices } = await load(CLEAN.replaceAll("Bee", "ANT"));
    expect(new Set(cells.map(({ model }) => model))).toEqual(new Set(["ANT", "Ant"]));
    expect(notices).toEqual([expect.stringContaining("kept apart")]);
  });

  it("fills a blank lab or date from the other rows, and warns where labs disagree", async () => {
    expect(await load(CLEAN.replace("North,2022-03-01,Sums,2021-01-20", ",,Sums,"))).toEqual(await load(CLEAN));
    expect((await load(CLEAN.replace("North", "West"))).notices).toEqual([
      expect.stringMatching(/"Ant" disagree on its lab/),
    ]);
  });

  it("refuses two dates for a benchmark, until a setting picks one", async () => {
    const twice = CLEAN.replace("2021-01-20", "2021-02-20");
    expect(await message(twice)).toMatch(/:2, .*2021-02-20 here but 2021-01-20 on line 4.*"Sums"/);
    expect(await load(twice, { benchmarkDates: { Sums: "2021-01-20" } })).toEqual(await load(CLEAN));
  });

  it("names the setting that tells day from month", async () => {
    const short = CLEAN.replace("2022-03-01", "01/03/2022");
    expect(await message(short)).toContain('Set input.dateOrder to "day-first" or "month-first"');
    expect(await load(short, { dateOrder: "day-first" })).toEqual(await load(CLEAN));
  });

  it("uses a data set's known dates only for a table that it recognises", async () => {
    const [undated, knownDates] = [CLEAN.replaceAll("2021-01-20", ""), { Sums: "2021-01-20" }];
    expect(await message(undated, { knownDates })).toMatch(/"Sums" has no release date.*input\.exclude\.benchmarks/s);
    const { cells, notices } = await load(undated, { knownDates, recognises: () => true });
    expect(cells).toEqual((await load(CLEAN)).cells);
    expect(notices).toEqual([expect.stringMatching(/known dates.*"Sums"/)]);
  });

  it("reports all faults at once", async () => {
    const bad = CLEAN.replace("0.25", "high")
      .replace("2024-06-15", "June")
      .replace("0.85", "85")
      .replace(/Bee(?=.*Maps)/, "");
    const { problems } = await failure(load(bad));
    expect(problems.map(({ line, column }) => `${line} ${column}`)).toEqual([
      "2 score",
      "3 benchmark_date",
      "4 score",
      "5 model",
    ]);
  });
});

describe("rules", () => {
  it("keeps the best of several rows, under the latest date", async () => {
    const { cells, hasRawRows } = await load(`${CLEAN}Ant,North,2022-09-01,Sums,2021-01-20,0.2\n`);
    expect(hasRawRows).toBe(true);
    expect(cells[1]).toMatchObject({
      score: 0.25,
      modelDate: "2022-09-01",
      results: [{ score: 0.25 }, { score: 0.2 }],
    });
  });

  it("counts every dropped row, and cuts early models only when asked", async () => {
    const more = `${CLEAN}Cow,West,2025-01-01,Sums,,NA\nCow,West,2025-01-01,Maps,,0.3\nDoe,East,2025-01-01,Maps,,0.3\n`;
    expect((await load(more)).cells).toHaveLength(4);
    const snapshot = await load(more, { earliestModelDate: "2023-01-01", exclude: { labs: ["East"], models: ["Cw"] } });
    expect(droppedBy(snapshot)).toEqual({ "no-score": 1, excluded: 1, "too-early": 2, "few-benchmarks": 1 });
    expect([snapshot.rowsRead, snapshot.cells.length]).toEqual([7, 2]);
    expect(snapshot.notices.join()).toMatch(/input\.exclude\.models names "Cw".*Did you mean "Cow".*left out: "Cow"/);
  });

  it("names unconnected groups", async () => {
    const apart = CLEAN.replace(/(Bee.*)(Sums|Maps)/g, "$1More $2");
    expect(await message(apart)).toMatch(
      /2 unconnected groups.*Ant; benchmarks Maps, Sums.*Bee; benchmarks More Maps/s,
    );
  });

  it("says why nothing is left", async () => {
    expect(await message(CLEAN, { minBenchmarks: 4 })).toMatch(/None of its 4 rows.*input\.minBenchmarks/s);
    expect(await message(HEADER)).toContain("no rows");
    expect(await message("\n")).toContain("empty");
  });
});

describe("paths", () => {
  it("reads the published index beside a folder's table", async () => {
    const folder = folderOf({
      "Scores.CSV": CLEAN,
      "eci_scores.csv": "Model;eci;eci_ci_low;eci_ci_high\nBee;150;;\nAnt;99,5;90;110",
    });
    expect((await loadSnapshot(folder, { minBenchmarks: 2 })).published).toEqual([
      { model: "Ant", eci: 99.5, low: 90, high: 110 },
      { model: "Bee", eci: 150, low: null, high: null },
    ]);
  });

  it.each([
    ["does not exist", () => join(folderOf(), "nothing.csv")],
    ["no scores.csv", () => folderOf({ "a.csv": CLEAN, "b.csv": CLEAN })],
    ["not clear which", () => folderOf({ "a/scores.csv": CLEAN, "b/scores.csv": CLEAN })],
    ["workbook", () => fileOf(zipOf({ "xl/workbook.xml": "<x/>" }), "scores.xlsx")],
  ])("refuses with: %s", async (words, path) => {
    expect((await failure(loadSnapshot(path()))).message).toContain(words);
  });

  it.each([{ rows: 3 }, { models: 1 }, { benchmarks: 1 }, { megabytes: 0.0001 }])(
    "refuses past the limit %o",
    async (limits) => {
      expect(await message(CLEAN, { limits })).toContain(`input.limits.${Object.keys(limits)[0]}`);
    },
  );
});
