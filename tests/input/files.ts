import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import { zipSync } from "fflate";
import { expect } from "vitest";
import writeWorkbook from "write-excel-file/node";
import { workFolder } from "../../analysis/artifacts/work-folder.ts";
import { loadSnapshot } from "../../analysis/data/load.ts";

const scratch = workFolder(tmpdir(), "eci-input").path;

/** A new folder that holds these files. */
export function folderOf(files = {}) {
  const folder = mkdtempSync(join(scratch, "case-"));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

export const fileOf = (content, name = "scores.csv") => join(folderOf({ [name]: content }), name);

export const mapFiles = (files, change) => Object.fromEntries(Object.entries(files).map(([n, c]) => change(n, c)));

export const zipOf = (files, options = {}) =>
  Buffer.from(
    zipSync(
      mapFiles(files, (name, content) => [name, Buffer.from(content)]),
      options,
    ),
  );

export const loadText = (text, options = {}) => loadSnapshot(fileOf(text), options);
export const loadZipOf = (files, options = {}) => loadSnapshot(fileOf(zipOf(files), "data.zip"), options);

/** The error of a load that must fail in an expected way. */
export async function failure(promise) {
  const error = await promise.then(
    () => null,
    (thrown) => thrown,
  );
  expect(error?.name, error?.stack).toBe("ReportError");
  return error;
}

export const csv = (rows, options = {}) => stringify(rows, options);

/** The rows below the header, in an order that the seed decides. */
export const shuffle = ([header, ...rows], seed) => [
  header,
  ...fc.sample(fc.shuffledSubarray(rows, { minLength: rows.length }), { seed, numRuns: 1 })[0],
];

export const droppedBy = ({ dropped }) => Object.fromEntries(dropped.map(({ reason, rows }) => [reason, rows]));

export const HEADER = ["model", "lab", "model_date", "benchmark", "benchmark_date", "score", "source_kind", "shots"];

/** Cells as the rows of a table, with the header first. */
export function tableRows(cells) {
  const rows = cells.flatMap((cell) =>
    (cell.results ?? [cell]).map((result) => [
      cell.model,
      cell.lab === "unknown" ? "" : cell.lab,
      cell.modelDate,
      cell.benchmark,
      cell.benchmarkDate,
      result.score,
      result.sourceKind,
      result.shots ?? null,
    ]),
  );
  return [HEADER, ...rows];
}

/** Cells as a row for each model, with the two side tables. */
export function wideTables(cells) {
  const [models, benchmarks] = ["model", "benchmark"].map((key) => [
    ...new Map(cells.map((cell) => [cell[key], cell])).values(),
  ]);
  const scores = new Map(cells.map(({ model, benchmark, score }) => [`${model}\n${benchmark}`, score]));
  const names = benchmarks.map(({ benchmark }) => benchmark);
  return {
    scores: [
      ["model", ...names],
      ...models.map(({ model }) => [model, ...names.map((name) => scores.get(`${model}\n${name}`) ?? null)]),
    ],
    models: [
      ["model", "lab", "date"],
      ...models.map(({ model, lab, modelDate }) => [model, lab === "unknown" ? null : lab, modelDate]),
    ],
    benchmarks: [
      ["benchmark", "date"],
      ...benchmarks.map(({ benchmark, benchmarkDate }) => [benchmark, benchmarkDate]),
    ],
  };
}

export const csvFiles = (tables, save = csv) => mapFiles(tables, (name, rows) => [`${name}.csv`, save(rows)]);

export const recordsOf = ([header, ...rows]) =>
  rows.map((row) => Object.fromEntries(header.map((key, at) => [key, row[at]])));

export const jsonLines = (rows) =>
  recordsOf(rows)
    .map((record) => `${JSON.stringify(record)}\n`)
    .join("");

/** Tables as the sheets of a workbook, with dates as a spreadsheet keeps them. */
export function workbookOf(tables) {
  const cellOf = (value) =>
    /^\d{4}-\d\d-\d\d$/.test(value) ? { value: new Date(value), format: "dd/mm/yyyy" } : value;
  const sheets = Object.entries(tables).map(([sheet, rows]) => ({ sheet, data: rows.map((row) => row.map(cellOf)) }));
  return writeWorkbook(sheets).toBuffer();
}

/** Cells with raw rows as the tables of Epoch's zip, by file name. Every other benchmark is in percents above chance. */
export function epochTables(cells) {
  const benchmarks = [...new Map(cells.map((cell) => [cell.benchmark, cell])).values()];
  const models = [...new Map(cells.map((cell) => [cell.model, cell])).values()];
  const tables = {
    "benchmark_metadata.csv": [
      "benchmark,in_eci,source_file,score_column,scale,random_baseline,score_ceiling,release_date,superseded_by".split(
        ",",
      ),
    ],
    "model_metadata.csv": [
      ["model_version", "model_group", "date", "organization"],
      ...models.map(({ model, modelDate, lab }) => [`${model}_v1`, model, modelDate, lab === "unknown" ? "" : lab]),
    ],
  };
  benchmarks.forEach(({ benchmark, benchmarkDate, sourceKind }, index) => {
    const [file, scale, baseline] = [`b${index}_external.csv`, index % 2 ? 0.01 : 1, index % 2 ? 0.25 : 0];
    tables["benchmark_metadata.csv"].push([
      benchmark,
      "True",
      file,
      "Best score",
      scale,
      baseline,
      1,
      benchmarkDate,
      "",
    ]);
    tables[file] = [
      ["Model version", "Best score", "Shots", sourceKind === "epoch" ? "Log viewer" : "Source"],
      ...cells
        .filter((cell) => cell.benchmark === benchmark)
        .flatMap(({ model, results }) =>
          results.map((result) => [
            `${model}_v1`,
            Number(((baseline + result.score * (1 - baseline)) / scale).toFixed(9)),
            result.shots,
            result.sourceKind === "developer" ? "Technical report" : "A leaderboard",
          ]),
        ),
    ];
  });
  return tables;
}

export const epochFiles = (cells, save = csv) => mapFiles(epochTables(cells), (name, rows) => [name, save(rows)]);
