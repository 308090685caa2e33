import fc from "fast-check";
import { expect, it } from "vitest";
import { generateSample } from "../../analysis/data/sample.ts";
import base from "../../analysis/studies/base.ts";
import drift from "../../analysis/studies/drift.ts";
import benchmarkClusters from "../../analysis/studies/objections/benchmark-clusters.ts";
import jackknife from "../../analysis/studies/objections/jackknife.ts";
import step from "../../analysis/studies/step.ts";
import { runStudies } from "../support/run-study.ts";
import { csv, epochFiles, fileOf, folderOf, shuffle, tableRows, zipOf } from "./files.ts";

const DRAWLESS = [base, step, drift, jackknife];
const seed = fc.integer({ min: 1, max: 1000 });
const sampleOf = (number) => generateSample({ models: 24, benchmarks: 8, seed: number, noiseSd: 0.03 });
const input = { outOfRange: "clip" };

/** From a file to every unrounded value and table, with the focus lab and the anchors chosen from the data. */
async function estimates(data, studies, config = {}) {
  const { outcomes, values } = await runStudies(studies, { data, quick: true, config: { input, ...config } });
  expect(values["step.focus"].se).toBeGreaterThan(0);
  return outcomes;
}

it("gives the same estimates, to the last bit, from each format and in any order of rows", async () => {
  const studies = [...DRAWLESS, benchmarkClusters];
  const check = async (number, order) => {
    const { cells } = sampleOf(number).snapshot;
    const clean = await estimates(fileOf(csv(tableRows(cells))), studies);
    const reordered = (rows) => csv(shuffle(rows, order));
    const paths = [
      fileOf(reordered(tableRows(cells))),
      folderOf({ "scores.csv": csv(tableRows(cells), { delimiter: ";" }) }),
      fileOf(zipOf({ "scores.csv": reordered(tableRows(cells)) }), "table.zip"),
      fileOf(zipOf(epochFiles(cells, reordered)), "benchmark_data.zip"),
      folderOf(epochFiles(cells)),
    ];
    for (const path of paths) expect(await estimates(path, studies)).toEqual(clean);
  };
  await fc.assert(fc.asyncProperty(seed, seed, check), { numRuns: 3, seed: 7 });
});

it("gives renamed models the same estimates, where those draw no random numbers", async () => {
  const check = async (number, order) => {
    const { cells } = sampleOf(number).snapshot;
    const [, ...reordered] = shuffle(["", ...new Set(cells.map(({ model }) => model))], order);
    const renamed = cells.map((cell) => ({ ...cell, model: `Système ${reordered.indexOf(cell.model)}` }));
    const before = await runStudies(DRAWLESS, { data: fileOf(csv(tableRows(cells))), config: { input } });
    const after = await runStudies(DRAWLESS, { data: fileOf(csv(tableRows(renamed))), config: { input } });
    const numbers = Object.entries(before.values).filter(([, { value }]) => typeof value === "number");
    expect(numbers.length).toBeGreaterThan(50);
    for (const [key, { value, se = 0 }] of numbers) {
      const { value: newValue, se: newSe = 0 } = after.values[key] ?? {};
      const moved = Math.max(Math.abs(newValue - value), Math.abs(newSe - se));
      expect(moved, key).toBeLessThan(1e-4 * Math.max(1, Math.abs(value), se));
    }
  };
  await fc.assert(fc.asyncProperty(seed, seed, check), { numRuns: 5, seed: 7 });
});
