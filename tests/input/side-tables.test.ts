import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { coverageOf } from "../../analysis/core/coverage.ts";
import { loadSnapshot } from "../../analysis/data/load.ts";
import { droppedBy, failure, folderOf } from "./files.ts";

const FILES = {
  "scores.csv": "model,Sums,Maps\nAnt,0.25,0.1\nBee,0.85,0.6\nCow,0.5,0.4\n",
  "models.csv": "model,lab,date\nAnt,North,2022-03-01\nBee,South,2025-04-02\nCow,North,2024-06-20\n",
  "benchmarks.csv": "benchmark,date\nSums,2021-01-20\nMaps,2024-06-15\n",
};
const load = (changes = {}, options = {}) => {
  const files = Object.entries({ ...FILES, ...changes }).filter(([, text]) => text !== null);
  return loadSnapshot(folderOf(Object.fromEntries(files)), { minBenchmarks: 1, ...options });
};
const edit = (name, from, to) => ({ [name]: FILES[name].replace(from, to) });
const message = async (changes, options) => (await failure(load(changes, options))).message;
const scoresOn = ({ cells }, name) => cells.filter(({ benchmark }) => benchmark === name).map(({ score }) => score);
const scoring = (sums) => ({
  "benchmarks.csv": `benchmark,date,scale,baseline,lower_is_better\nSums,2021-01-20,${sums}\nMaps,2024-06-15`,
});
const IN_PERCENTS = {
  "scores.csv": FILES["scores.csv"].replace("0.25", "25").replace("0.85", "85").replace("0.5", "50"),
};

describe("side tables", () => {
  it("give labs and dates without a word, under any usual heading and spelling", async () => {
    const clean = await load();
    expect(clean.cells[0]).toMatchObject({
      model: "Ant",
      lab: "North",
      modelDate: "2022-03-01",
      benchmarkDate: "2024-06-15",
    });
    expect(clean.notices).toEqual([]);
    expect(await load(edit("models.csv", "model,lab,date\nAnt", "Name,Organization,Release date\nANT"))).toEqual(clean);
  });

  it("may lie in a folder of their own, or stand in the settings", async () => {
    const { "scores.csv": scores, ...sides } = FILES;
    const path = join(folderOf({ "scores.csv": scores }), "scores.csv");
    expect(await loadSnapshot(path, { minBenchmarks: 1, sideTables: folderOf(sides) })).toEqual(await load());
    const settings = {
      columns: { benchmarks: ["Sums", "Maps"] },
      benchmarkDates: { Sums: "2021-01-20", Maps: "2024-06-15" },
    };
    expect(await load({ "benchmarks.csv": null }, settings)).toEqual(await load());
  });

  it("cannot stop a table that needs none", async () => {
    const scores = "model,lab,model_date,benchmark,benchmark_date,score\nAnt,West,2024-01-02,Sums,2021-01-20,0.5\n";
    const { cells, notices } = await load({
      "scores.csv": scores,
      "models.csv": "model,date\nAnt,spring\n",
      "benchmarks.csv": "",
    });
    expect([cells.length, notices]).toEqual([
      1,
      [expect.stringContaining("empty"), expect.stringContaining('"spring"')],
    ]);
  });

  it("yield to the table of scores, with a notice", async () => {
    const { cells, notices } = await load({ "scores.csv": "model,lab,Sums,Maps\nAnt,West,0.25,0.1\nBee,,0.85,0.6\n" });
    expect([cells[0].lab, cells[2].lab]).toEqual(["West", "South"]);
    expect(notices).toEqual([expect.stringMatching(/differ on the lab.*"Ant"/)]);
  });

  it.each([
    [edit("scores.csv", "Cow", "Cows"), /"Cows" has no date, as models\.csv does not list it.*Did you mean "Cow"/s],
    [edit("models.csv", "2022-03-01", ""), /models\.csv:2, column "date".*"Ant".*input\.undated/s],
    [edit("benchmarks.csv", "2024-06-15", ""), /benchmarks\.csv:3, column "date".*"Maps"/],
    [edit("models.csv", "Cow", "Ant"), /models\.csv:4.*"Ant" is listed on line 2 too/],
    [edit("models.csv", "Ant,North", "Ant"), /models\.csv:2, column "lab": This is a date/],
    [scoring(",,maybe"), /"maybe" is neither true nor false/],
    [scoring("0.01,,"), /Full marks cannot be 0\.01/],
    [{ ...IN_PERCENTS, ...scoring("100,0.25,") }, /could be a share.*"25%" for the first/s],
    [scoring(",25,"), /baseline of 25 does not fit a scale from 0 to 1/],
  ])("name the fault in case %#", async (changes, words) => {
    expect(await message(changes)).toMatch(words);
  });

  it("rescale by scale, baseline and direction, as the settings do", async () => {
    const rescaled = await load({ ...IN_PERCENTS, ...scoring("100,25,") });
    expect(scoresOn(rescaled, "Sums")).toEqual([0, 0.8, 0.333333333333]);
    expect(rescaled.scales).toEqual({ Sums: { fullMarks: 100, baseline: 0.25, ceiling: 1 } });
    expect(await load({ ...IN_PERCENTS, ...scoring("100,25%,no") })).toEqual(rescaled);
    expect(await load(IN_PERCENTS, { scoreScale: { Sums: 100 }, baselines: { Sums: 25 } })).toEqual(rescaled);

    const turned = await load(scoring(",,yes"));
    expect(scoresOn(turned, "Sums")).toEqual([0.75, 0.15, 0.5]);
    expect(await load({}, { lowerIsBetter: ["Sums"] })).toEqual(turned);
    expect(scoresOn(await load(scoring(",0.5,yes")), "Sums")).toEqual([0.5, 0, 0]);
  });
});

describe("a month alone", () => {
  it.each(["2024-06", "2024/6", "06/2024", "June 2024", "Jun-24"])("is a date when written %s", async (month) => {
    const { cells, notices } = await load(edit("benchmarks.csv", "2024-06-15", month));
    expect(cells[0].benchmarkDate).toBe("2024-06-15");
    expect(notices).toEqual([expect.stringMatching(/1 benchmark is a month alone.*leaves 1 cell in doubt/)]);
  });

  it("may be a setting, but a year alone is no date", async () => {
    expect((await load({}, { modelDates: { Ant: "2022-05" } })).notices).toEqual([
      expect.stringContaining("no cell in doubt"),
    ]);
    expect(await message(edit("models.csv", "2022-03-01", "2022"))).toContain('"2022" is not a date');
  });
});

describe("data without labs or dates", () => {
  const has = async (changes, options) => coverageOf((await load(changes, options)).cells);

  it("load with what they have", async () => {
    expect(await has({ "models.csv": null, "benchmarks.csv": null })).toEqual({
      modelDates: false,
      benchmarkDates: false,
      dates: false,
      labs: false,
    });
    expect(await has({ "benchmarks.csv": "benchmark,date\nSums,\nMaps," })).toMatchObject({
      modelDates: true,
      dates: false,
      labs: true,
    });
  });

  it("are told of a column that may hold them", async () => {
    const scores = "model,Organization,Release date,benchmark,score\nAnt,North,2024-01-02,Sums,0.5\n";
    const { notices } = await load({ "scores.csv": scores, "models.csv": null, "benchmarks.csv": null });
    expect(notices).toEqual([
      expect.stringMatching(/"Organization".*input\.columns\.lab/),
      expect.stringMatching(/"Release date".*input\.columns\.modelDate/),
    ]);
  });

  it("take labs from the models' names on request", async () => {
    const { cells } = await load(
      { "scores.csv": "model,Sums,Maps\nnorth/ant,0.2,\nbee,0.3,0.1\n", "models.csv": null },
      { labBefore: "/" },
    );
    expect(cells.map(({ lab }) => lab)).toEqual(["unknown", "unknown", "north"]);
  });

  it("count a lab column beside Epoch's processed headings", async () => {
    const scores =
      "model,lab,date,benchmark,benchmark_release_date,performance\nAnt,West,2024-01-02,Sums,2021-01-20,0.5\n";
    expect((await load({ "scores.csv": scores, "models.csv": null })).cells[0].lab).toBe("West");
  });
});

describe("a bad corner", () => {
  const undated = { ...edit("models.csv", "2022-03-01", ""), ...edit("benchmarks.csv", "2024-06-15", "") };

  it("of undated rows is dropped and counted, or costs that kind of date", async () => {
    const dropped = await load(undated, { undated: "drop" });
    expect(droppedBy(dropped)).toEqual({ "no-date": 2, "no-benchmark-date": 2 });
    const kept = await load(undated, { undated: "keep" });
    expect([kept.cells.length, coverageOf(kept.cells)]).toMatchObject([
      6,
      { modelDates: false, benchmarkDates: false },
    ]);
  });

  const BARE = { "models.csv": null, "benchmarks.csv": null };

  it("that no benchmark links to the rest is dropped and counted", async () => {
    const apart = { ...BARE, "scores.csv": "model,Sums,Maps\nAnt,0.2,\nBee,0.8,\nCow,,0.4\n" };
    expect(await message(apart)).toContain('input.unconnected: "largest"');
    expect(droppedBy(await load(apart, { unconnected: "largest" }))).toEqual({ unconnected: 1 });
  });

  it("of thin benchmarks is dropped until both minimums hold", async () => {
    const scores = "model,A,B,C,D\nAnt,0.1,0.2,,\nBee,0.3,0.4,0.5,\nCow,,,0.6,0.7\n";
    const snapshot = await load({ ...BARE, "scores.csv": scores }, { minModels: 2, minBenchmarks: 2 });
    expect(droppedBy(snapshot)).toEqual({ "few-benchmarks": 1, "few-models": 2 });
    expect(snapshot.cells.map(({ benchmark }) => benchmark).join("")).toBe("ABAB");
  });
});
