import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { cellsHash } from "../../analysis/core/hash.ts";
import { loadSnapshot } from "../../analysis/data/load.ts";
import { generateSample } from "../../analysis/data/sample.ts";
import { writeCsv } from "../../analysis/data/table/write.ts";
import {
  csv,
  epochFiles,
  epochTables,
  folderOf,
  HEADER,
  loadText,
  loadZipOf,
  mapFiles,
  shuffle,
  tableRows,
} from "./files.ts";

const tiny = (seed = 1, rawRows = true) =>
  generateSample({ models: 12, benchmarks: 6, seed, rawRows, noiseSd: 0.02 }).snapshot.cells;
const cells = tiny();
const settings = { outOfRange: "clip" };
/** fast-check would take what a matcher returns for a verdict. */
const holds =
  (test) =>
  async (...values) => {
    await test(...values);
  };
const runs = (numRuns) => ({ numRuns, seed: 7 });

const MONTHS = "January February March April May June July August September October November December".split(" ");
const DATES = [
  (y, m, d) => `${y}-${m}-${d}`,
  (y, m, d) => `${y}/${+m}/${+d}`,
  (y, m, d) => `${y}${m}${d}`,
  (y, m, d) => `${y}-${m}-${d}T00:00:00.000Z`,
  (y, m, d) => `${d}/${m}/${y}`,
  (y, m, d) => `${+m}/${+d}/${y} 12:00:00 AM`,
  (y, m, d) => `${+m}/${+d}/${y.slice(2)}`,
  (y, m, d) => `${d}.${m}.${y}`,
  (y, m, d) => `${d}-${MONTHS[m - 1].slice(0, 3)}-${y.slice(2)}`,
  (y, m, d) => `${MONTHS[m - 1]} ${+d}, ${y}`,
  (y, m, d) => `${Date.UTC(y, m - 1, d) / 86_400_000 + 25_569}`,
];
const NUMBERS = [
  (x) => `${x}`,
  (x) => x.toFixed(10),
  (x) => x.toExponential().toUpperCase(),
  (x) => `${+(100 * x).toFixed(8)}%`,
];
const HEADINGS = [
  (h) => h,
  (h) => h.toUpperCase(),
  (h) => h.replace(/_(.)/g, (_, c) => ` ${c.toUpperCase()}`),
  (h) => ` ${h} `,
];

const way = fc.record({
  delimiter: fc.constantFrom(",", ";", "\t"),
  lineEnd: fc.constantFrom("\n", "\r\n", "\r"),
  quoted: fc.boolean(),
  bom: fc.boolean(),
  date: fc.constantFrom(...DATES),
  number: fc.constantFrom(...NUMBERS),
  comma: fc.boolean(),
  heading: fc.constantFrom(...HEADINGS),
  reversed: fc.boolean(),
  padding: fc.constantFrom("", " ", "\u00a0", "\n"),
  top: fc.constantFrom("", "sep=", "Scores of models, by benchmark; draft", "\n"),
  emptyRows: fc.boolean(),
  extraColumn: fc.boolean(),
});

/** Saves rows in one of the ways in which people and spreadsheets do. */
const saveAs = (how) => (rows) => {
  const [header, ...body] = rows;
  const spell = (value, column) => {
    if (value === null || value === "") return "";
    if (typeof value === "number" && !/shots/i.test(header[column]))
      return how.number(value).replace(".", how.comma ? "," : ".");
    return /^\d{4}-\d\d-\d\d$/.test(value) ? how.date(...value.split("-")) : `${value}${how.padding}`;
  };
  let table = [header.map(how.heading), ...body.map((row) => row.map(spell))];
  if (how.extraColumn) table = table.map((row, index) => [...row, index ? 'see "notes", p. 2' : "Comment"]);
  if (how.reversed) table = table.map((row) => row.toReversed());
  if (how.emptyRows) table = table.flatMap((row, index) => (index % 5 ? [row] : [row, row.map(() => "")]));
  const top = how.top && `${how.top}${how.top === "sep=" ? how.delimiter : ""}${how.lineEnd}`;
  const text = csv(table, {
    delimiter: how.delimiter,
    record_delimiter: how.lineEnd,
    quoted: how.quoted,
    quoted_match: "\n",
  });
  return `${how.bom ? "\ufeff" : ""}${top}${text}`;
};

describe("every ordinary way of saving gives the clean file's snapshot", () => {
  it("for a table", async () => {
    const clean = await loadText(csv(tableRows(cells)), settings);
    const same = async (how) => expect(await loadText(saveAs(how)(tableRows(cells)), settings)).toEqual(clean);
    await fc.assert(fc.asyncProperty(way, holds(same)), runs(80));
  });

  it("for the files inside a zip", async () => {
    const clean = await loadZipOf(epochFiles(cells));
    const same = async (how) => expect(await loadZipOf(epochFiles(cells, saveAs(how)))).toEqual(clean);
    await fc.assert(fc.asyncProperty(way, holds(same)), runs(20));
  });

  it("for a spreadsheet's Unicode text", async () => {
    const text = `\ufeff${csv(tableRows(cells), { delimiter: "\t", record_delimiter: "\r\n" })}`;
    expect((await loadText(Buffer.from(text, "utf16le"), settings)).cells).toEqual(cells);
  });

  it.each([
    ["a top folder", (name) => `benchmark_data/${name}`],
    ["backslashes", (name) => `Downloads\\data (1)\\${name}`],
    ["capitals", (name) => name.toUpperCase()],
    ["results in a folder of their own", (name) => (name.includes("metadata") ? `./${name}` : `./results/${name}`)],
  ])("for a zip made again with %s", async (_, rename) => {
    const files = mapFiles(epochFiles(cells), (name, text) => [rename(name), text]);
    const clutter = { "__MACOSX/benchmark_metadata.csv": "\0\u0005", "._model_metadata.csv": "\0", ".DS_Store": "\0" };
    expect((await loadZipOf({ ...files, ...clutter })).cells).toEqual(cells);
  });
});

describe("properties", () => {
  const seed = fc.integer({ min: 1, max: 1000 });

  it("a round trip through each format returns the cells", async () => {
    const trip = async (number) => {
      const [raw, plain] = [tiny(number), tiny(number, false)];
      expect((await loadText(csv(tableRows(raw)), settings)).cells).toEqual(raw);
      expect((await loadSnapshot(folderOf({ "scores.csv": csv(tableRows(plain)) }))).cells).toEqual(plain);
      expect((await loadZipOf(epochFiles(raw))).cells).toEqual(raw);
      expect(cellsHash((await loadSnapshot(folderOf(epochFiles(raw)))).cells)).toBe(cellsHash(raw.toReversed()));
    };
    await fc.assert(fc.asyncProperty(seed, trip), runs(5));
  });

  it("row order leaves no trace, even where rows tie or disagree", async () => {
    const rows = tableRows(cells);
    const [model, lab, modelDate, ...rest] = rows[1];
    rows.push(
      [model.toUpperCase(), "Other lab", modelDate, ...rest.slice(0, 3), "developer", 3],
      [model, lab, "2026-01-01", ...rest],
    );
    const bytes = async (table) => JSON.stringify(await loadText(csv(table), settings));
    const clean = await bytes(rows);
    await fc.assert(
      fc.asyncProperty(
        seed,
        holds(async (by) => expect(await bytes(shuffle(rows, by))).toBe(clean)),
      ),
      runs(15),
    );
  });

  it("nor does the order of a zip's results", async () => {
    const bytes = async (order) =>
      JSON.stringify(await loadZipOf(mapFiles(epochTables(cells), (name, rows) => [name, csv(order(rows))])));
    const clean = await bytes((rows) => rows);
    await fc.assert(
      fc.asyncProperty(
        seed,
        holds(async (by) => expect(await bytes((rows) => shuffle(rows, by))).toBe(clean)),
      ),
      runs(5),
    );
  });

  it("any name survives being written and read", async () => {
    const odd = fc.constantFrom(
      "=1+1",
      "'=1+1",
      "-x",
      "@a",
      "<script>",
      'a "b", c; d',
      "__proto__",
      "constructor",
      "模型",
      "#1",
    );
    const name = fc.oneof(
      odd,
      fc.string({ minLength: 1 }).map((text) => `${text.trim().replace(/ +/g, " ")}x`),
    );
    const trip = async (model, benchmark, lab) => {
      const row = [model, lab, "2024-01-02", benchmark, "2023-01-01", 0.5];
      const text = writeCsv([Object.fromEntries(row.map((value, index) => [HEADER[index], value]))]);
      expect((await loadText(text, { minBenchmarks: 1 })).cells).toMatchObject([{ model, benchmark, lab }]);
    };
    await fc.assert(fc.asyncProperty(name, name, name, trip), runs(100));
  });
});
