import { describe, expect, it } from "vitest";
import { loadSnapshot } from "../../analysis/data/load.ts";
import { droppedBy, failure, fileOf, loadZipOf, zipOf } from "./files.ts";

const FILES = {
  "benchmark_metadata.csv": `benchmark,in_eci,source_file,score_column,scale,random_baseline,score_ceiling,release_date,superseded_by
Quiz,True,quiz.csv,Accuracy,1,0.25,1,2020-01-15,
Proofs,,proofs.csv,Percent,0.01,0,0.5,2024-01-15,Proofs v2
Proofs v2,True,proofs_v2.csv,Best,1,0,1,2025-01-15,
Lost,True,lost.csv,Best,1,0,1,2025-01-15,
Spare,False,,,1,0,1,,`,
  "model_metadata.csv": `model_version,model_group,date,organization
,,,
,Bee,2025-01-01,
ant-1,"Ant
",2024-02-01,North
ant-2 ,Ant,2024-08-01,North
bee,Bee,2025-03-01,South
old,Old,2022-12-31,North
undated,Undated,,North
rare,Rare,2024-01-01,North`,
  "quiz.csv": `Model version,Accuracy,Source,Shots
ant-1,0.625,Ant technical report,5-shot
ant-2,0.1,HELM Leaderboard,few
bee,0.85,,0
,0.5,,
bee,None,,
bee,withdrawn,,
stranger,0.5,,
old,0.5,,
undated,0.5,,
rare,0.5,,`,
  "proofs.csv": "Model version,Percent,Log viewer\nant-1,55,\nbee,20,",
  "proofs_v2.csv": "Model version,Best,Log viewer\nbee,0.3,",
  "epoch_capabilities_index/quiz.csv": "not,results",
  "epoch_capabilities_index/eci_scores.csv": "Model,eci,eci_ci_low,eci_ci_high\nAnt,120,118,122",
};
const load = (changes = {}, options = {}) => loadZipOf({ ...FILES, ...changes }, { minBenchmarks: 2, ...options });
const edit = (name, from, to) => ({ [name]: FILES[name].replace(from, to) });
const refusal = async (zip) => (await failure(loadSnapshot(fileOf(zip, "data.zip")))).message;

describe("Epoch's layout", () => {
  it("follows the index's rules, as worked out by hand", async () => {
    const snapshot = await load();
    const rows = snapshot.cells.map((cell) => [
      cell.model,
      cell.lab,
      cell.modelDate,
      cell.benchmark,
      cell.score,
      cell.sourceKind,
    ]);
    expect(rows).toEqual([
      ["Ant", "North", "2024-02-01", "Proofs", 1, "epoch"],
      ["Ant", "North", "2024-08-01", "Quiz", 0.5, "developer"],
      ["Bee", "unknown", "2025-03-01", "Proofs v2", 0.3, "epoch"],
      ["Bee", "unknown", "2025-03-01", "Quiz", 0.8, "third-party"],
    ]);
    expect(snapshot.cells[0].results[0].score).toBe(1.1);
    expect(snapshot.cells[1].results).toEqual([
      { score: 0.5, sourceKind: "developer", shots: 5 },
      { score: -0.2, sourceKind: "third-party", shots: null },
    ]);
    expect(snapshot.published).toEqual([{ model: "Ant", eci: 120, low: 118, high: 122 }]);
  });

  it("accounts for every row, and says what a reader should know", async () => {
    const snapshot = await load();
    const reasons = "no-model no-score not-a-number unlisted-model no-date too-early superseded few-benchmarks".split(
      " ",
    );
    expect(droppedBy(snapshot)).toEqual(Object.fromEntries(reasons.map((reason) => [reason, 1])));
    expect(snapshot.rowsRead).toBe(reasons.length + 5);
    for (const words of [
      'missing: "Lost"',
      '"Bee" counts as "unknown", not "South"',
      '"withdrawn"',
      "above the ceiling",
    ]) {
      expect(snapshot.notices.join()).toContain(words);
    }
  });

  it("lets the settings lift the cut-off and date a model", async () => {
    const { cells } = await load(
      {},
      { minBenchmarks: 1, earliestModelDate: null, modelDates: { Undated: "2024-05-05" } },
    );
    expect(cells.map(({ model }) => model)).toEqual(expect.arrayContaining(["Old", "Undated"]));
  });

  it("fills a blank release date from the known ones", async () => {
    const blank = edit("benchmark_metadata.csv", "2020-01-15", "");
    expect((await failure(load(blank))).message).toMatch(/benchmark_metadata\.csv:2, column "release_date".*"Quiz"/);
    expect((await load(blank, { knownDates: { Quiz: "2020-01-15" } })).cells).toEqual((await load()).cells);
  });

  it("names a renamed column and a mis-scaled score in one error", async () => {
    const { message } = await failure(
      load({ ...edit("proofs.csv", "Percent", "Share"), ...edit("quiz.csv", "0.85", "85") }),
    );
    expect(message).toMatch(
      /proofs\.csv:1: There is no column "Percent".*quiz\.csv:4, column "Accuracy": The score "85".*"bee"/s,
    );
  });

  it("reads a percent sign on scores that were percents already", async () => {
    expect(await load(edit("proofs.csv", /(55|20)/g, "$1%"))).toEqual(await load());
  });

  it("notices fractions where the list promises percents", async () => {
    const fractions = { "proofs.csv": `Model version,Percent\n${"ant-1,0.4\n".repeat(5)}` };
    expect((await failure(load(fractions))).message).toContain('input.scoreScale: { "Proofs": 1 }');
    expect((await load(fractions, { scoreScale: { Proofs: 1 } })).cells[0].score).toBe(0.8);
  });

  it("refuses the old layout by name", async () => {
    expect(await refusal(zipOf({ "mmlu_external.csv": "a,b" }))).toMatch(
      /benchmark_metadata\.csv is missing.*old layout/,
    );
  });
});

describe("broken and outsize zips", () => {
  it("refuses a bomb by its stated size", async () => {
    const bomb = loadZipOf({ "scores.csv": Buffer.alloc(2 ** 21) }, { limits: { megabytes: 1 } });
    expect((await failure(bomb)).message).toContain("Unpacked, it is larger than the limit of 1 MB");
  });

  it("stops unpacking a bomb that understates its size", async () => {
    const zip = zipOf({ "scores.csv": Buffer.alloc(2 ** 21) });
    zip.writeUInt32LE(100, zip.lastIndexOf("PK\x01\x02") + 24);
    expect(await refusal(zip)).toContain("too many bytes");
  });

  it("refuses one endless line, and endless empty ones", async () => {
    expect(await refusal(zipOf({ "scores.csv": Buffer.alloc(2 ** 21, "x") }))).toContain("over a megabyte long");
    expect(await refusal(zipOf({ "scores.csv": `model,score${"\n".repeat(2 ** 21)}` }))).toContain("input.limits.rows");
  });

  it("refuses a zip that is cut short, or has one digit damaged", async () => {
    const zip = zipOf(FILES, { level: 0 });
    expect(await refusal(zip.subarray(0, -100))).toContain("damaged, incomplete");
    zip.write("0.95", zip.indexOf("0.85"));
    expect(await refusal(zip)).toContain("quiz.csv fails its checksum");
  });
});
