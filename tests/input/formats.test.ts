import { join } from "node:path";
import fc from "fast-check";
import { unzipSync } from "fflate";
import { describe, expect, it } from "vitest";
import { loadBytes, loadSnapshot } from "../../analysis/data/load.ts";
import { generateSample } from "../../analysis/data/sample.ts";
import {
  csv,
  csvFiles,
  failure,
  fileOf,
  folderOf,
  jsonLines,
  mapFiles,
  recordsOf,
  shuffle,
  tableRows,
  wideTables,
  workbookOf,
  zipOf,
} from "./files.ts";

const tiny = (seed = 1) =>
  generateSample({ models: 12, benchmarks: 6, seed, rawRows: false, noiseSd: 0.02 }).snapshot.cells.map((cell) => ({
    ...cell,
    sourceKind: null,
  }));
const cells = tiny();
const cellsOf = async (path, options) => (await loadSnapshot(path, options)).cells;
const message = async (path, options) => (await failure(loadSnapshot(path, options))).message;
const one = { minBenchmarks: 1 };

it("gives the same cells from every format and shape, in any order of rows", async () => {
  const check = async (seed, order) => {
    const wanted = tiny(seed);
    const long = shuffle(tableRows(wanted), order);
    const wide = mapFiles(wideTables(wanted), (name, rows) => [name, shuffle(rows, order)]);
    const { scores, ...sides } = wide;
    const paths = [
      folderOf(csvFiles(wide)),
      join(folderOf({ "board.csv": csv(scores), ...csvFiles(sides) }), "board.csv"),
      fileOf(zipOf(csvFiles(wide)), "board.zip"),
      fileOf(await workbookOf(wide), "board.xlsx"),
      fileOf(await workbookOf({ Sheet1: long }), "board.xlsx"),
      folderOf({ "scores.xlsx": await workbookOf({ Sheet1: scores }), ...csvFiles(sides) }),
      fileOf(JSON.stringify(recordsOf(long), null, 2), "board.json"),
      fileOf(JSON.stringify({ version: 2, data: recordsOf(long) }), "board.json"),
      fileOf(JSON.stringify(mapFiles(wide, (name, rows) => [name, recordsOf(rows)])), "board.json"),
      fileOf(jsonLines(long), "board.jsonl"),
      fileOf(jsonLines(long), "board.json"),
      folderOf(mapFiles(wide, (name, rows) => [`${name}.jsonl`, jsonLines(rows)])),
    ];
    for (const path of paths) expect(await cellsOf(path), path).toEqual(wanted);
    expect((await loadBytes(join(folderOf(), "printed"), Buffer.from(jsonLines(long)))).cells).toEqual(wanted);
  };
  await fc.assert(fc.asyncProperty(fc.integer({ min: 1, max: 1000 }), fc.nat(1000), check), { numRuns: 3, seed: 7 });
});

describe("a wide table", () => {
  const WIDE =
    "Model,Date,Average,Sums (%),Maps (%),Maps Raw,Params (B),Notes\nAnt,2024-01-20,30,40,20,0.4,7,new\nBee,2025-01-20,70,80,,0.7,70,\n";

  it("takes its columns of numbers for benchmarks, less summaries and sizes, and says which", async () => {
    const { cells, notices } = await loadSnapshot(fileOf(WIDE.replace("Maps Raw", "Maps stderr")), one);
    expect(cells.map(({ model, modelDate, benchmark, score }) => [model, modelDate, benchmark, score])).toEqual([
      ["Ant", "2024-01-20", "Maps", 0.2],
      ["Ant", "2024-01-20", "Sums", 0.4],
      ["Bee", "2025-01-20", "Sums", 0.8],
    ]);
    expect(notices.join()).toMatch(
      /not taken for benchmarks: "Average", "Maps stderr", "Notes", "Params \(B\)".*list: "Maps", "Sums"/,
    );
  });

  it("reads just the listed columns, and names a listed one that is missing", async () => {
    const { cells, notices } = await loadSnapshot(fileOf(WIDE), {
      ...one,
      columns: { benchmarks: ["sums", "Maps Rw"] },
    });
    expect(cells.map(({ benchmark, score }) => [benchmark, score])).toEqual([
      ["sums", 0.4],
      ["sums", 0.8],
    ]);
    expect(notices.join()).toMatch(/lists "Maps Rw", but the table has no such column. Did you mean "Maps Raw"/);
  });

  it("takes an unheaded first column for the models, and an average under them for none", async () => {
    const { cells, notices } = await loadSnapshot(fileOf('"","Sums","Maps"\n"Ant",0.5,0.2\n"Average",0.5,0.2\n'), one);
    expect(cells.map(({ model }) => model)).toEqual(["Ant", "Ant"]);
    expect(notices.join()).toContain('not read as models: "Average"');
  });

  it("is not read into a long table with several measures, nor has a flag for a benchmark", async () => {
    expect(await message(fileOf("model,task,acc,f1\nAnt,Sums,0.1,0.2\n"), one)).toMatch(
      /no column "benchmark".*"task"/s,
    );
    const flagged = await cellsOf(fileOf("model,Sums,Maps,Open\nAnt,0.1,0.2,1\nBee,0.3,0.4,0\n"), one);
    expect(flagged.map(({ benchmark }) => benchmark)).not.toContain("Open");
  });

  it("does not take MBPP for MBPP+", async () => {
    const { cells } = await loadSnapshot(fileOf("model,MBPP,Sums\nAnt,0.5,0.2\n"), {
      ...one,
      columns: { benchmarks: ["MBPP+", "Sums"] },
    });
    expect(cells.map(({ benchmark }) => benchmark)).toEqual(["Sums"]);
  });

  it("names the line and the column of a fault, once", async () => {
    const { problems } = await failure(
      loadSnapshot(fileOf("model,Sums,Maps\nAnt,0.5,0.2*\n,0.1,0.2\nCow,0.3,0.4\nDoe,0.5\n"), one),
    );
    expect(problems.map(({ line, column }) => [line, column])).toEqual([
      [2, "Maps"],
      [3, "model"],
      [5, undefined],
    ]);
  });
});

describe("a workbook", () => {
  it("finds the header under a title, and names the sheet and the row of a fault", async () => {
    const rows = [
      ["Our scores"],
      [null],
      ["model", "benchmark", "score"],
      ["Ant", "Sums", 0.5],
      ["Bee", "Sums", "high"],
    ];
    const path = fileOf(await workbookOf({ Notes: [["Draft"]], Run: rows }), "board.xlsx");
    expect(await message(path, one)).toMatch(/board\.xlsx\[Run\]:5, column "score": "high" is not a number/);
  });

  it("asks which sheet holds the scores", async () => {
    const path = fileOf(await workbookOf({ Old: tableRows(tiny(2)), New: tableRows(cells) }), "board.xlsx");
    expect(await message(path)).toMatch(/It has "Old", "New".*input\.sheet/s);
    expect(await cellsOf(path, { sheet: "new" })).toEqual(cells);
  });

  it("keeps a number with three decimals whatever the decimal mark of its text", async () => {
    const path = fileOf(
      await workbookOf({
        scores: [
          ["model", "Sums", "Maps"],
          ["Ant", 1.234, "12,5"],
        ],
      }),
      "board.xlsx",
    );
    expect((await cellsOf(path, { ...one, scoreScale: 100 })).map(({ score }) => score)).toEqual([0.125, 0.01234]);
  });

  it("says when cells hold errors or formulas without values", async () => {
    const parts = unzipSync(
      await workbookOf({
        scores: [
          ["model", "Sums", "Maps", "Tales"],
          ["Ant", 0.25, 0.5, 0.75],
        ],
      }),
    );
    const sheet = Buffer.from(parts["xl/worksheets/sheet1.xml"]).toString();
    const broken = sheet
      .replace("<v>0.25</v>", "<f>1/4</f><v></v>")
      .replace(/<c r="C2"[^>]*><v>0.5/, '<c r="C2" t="e"><v>#DIV/0!');
    const path = fileOf(zipOf({ ...parts, "xl/worksheets/sheet1.xml": broken }), "board.xlsx");
    const { notices } = await loadSnapshot(path, { ...one, columns: { benchmarks: ["Sums", "Maps", "Tales"] } });
    expect(notices.join()).toContain("2 cells with an error or with a formula");
  });

  it("refuses the old format by name", async () => {
    expect(await message(fileOf(Buffer.from("d0cf11e0a1b11ae1", "hex"), "board.xls"))).toContain("Save it as .xlsx");
  });
});

describe("JSON", () => {
  const json = (text) => fileOf(text, "board.json");

  it("reads what Python writes: NaN, dates in milliseconds, and records inside records", async () => {
    const text =
      '[{"model": "NaN 1", "date": 1718409600000, "scores": {"Sums": 0.5, "Maps": NaN}},\n{"Model": "Bee", "date": "2024-01-02", "scores": {"Maps": 1, "Sums": 0.75}}]';
    expect(
      (await cellsOf(json(text), one)).map(({ model, modelDate, benchmark }) => [model, modelDate, benchmark]),
    ).toEqual([
      ["Bee", "2024-01-02", "scores.Maps"],
      ["Bee", "2024-01-02", "scores.Sums"],
      ["NaN 1", "2024-06-15", "scores.Sums"],
    ]);
  });

  const RECORD = '{"model": "Ant", "benchmark": "Sums", "score": 0.5}';
  it.each([
    [`[\n${RECORD}\n${RECORD}]`, /json:3: This is not valid JSON: comma expected/],
    [`${RECORD}\n\n${RECORD.slice(0, -1)}`, /json:3: This is not valid JSON/],
    [`[\n${RECORD},\n${RECORD.replace("0.5", "true")}]`, /json:3, column "score": "true" is not a number/],
    [`[${RECORD.replace("}", ', "score": 0.7}')}]`, /Two columns are headed "score", and differ/],
    ['{"model": {"0": "Ant"}, "score": {"0": 0.5}}', /no list of records.*orient="records"/s],
    ["[[1, 2]]", /not a record/],
    ["[".repeat(100_000), /nested too deeply/],
    ["", /empty/],
  ])("names the fault in case %#", async (text, words) => {
    expect(await message(json(text), one)).toMatch(words);
  });
});

it("reads the table in text where a folder has both, and says so", async () => {
  const folder = folderOf({ "scores.csv": csv(tableRows(cells)), "scores.json": "[]", "models.json": "not ours" });
  expect(await loadSnapshot(folder)).toMatchObject({
    cells,
    notices: ["scores.csv was read, and scores.json was not."],
  });
});
