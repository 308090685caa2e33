import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import fc from "fast-check";
import { expect, it } from "vitest";
import { readArtifacts } from "../../analysis/artifacts/read.ts";
import { roundNumber } from "../../analysis/artifacts/round.ts";
import { writeFiles as makeFiles, writeArtifacts } from "../../analysis/artifacts/write.ts";
import { decode, encode } from "../../analysis/pipeline/json.ts";
import { readFiles, temporaryFolder, writeFiles } from "../support/project.ts";

const manifest = {
  formatVersion: 1,
  kind: "scorecard",
  version: "1.0.0",
  inputHash: "abc",
  settings: {},
  studies: {},
  unavailable: {},
  notices: ["A notice."],
};
const artifacts = {
  manifest,
  values: { "a.names": { value: ['"x"\n', "<b>"], study: "a" }, "a.x": { value: 1.5, se: 0.25, study: "a" } },
  tables: {
    "a.cells": { study: "a", cellLevel: true, rows: [{ score: 0.5 }] },
    "a.labs": { study: "a", cellLevel: false, rows: [{ lab: "B", step: null }] },
  },
  prose: { claims: [], printed: [] },
};

async function written(options) {
  const folder = join(temporaryFolder(), "results");
  await writeArtifacts(folder, artifacts, { files: { "inputs/rows.json": [1] }, ...options });
  return folder;
}

it("reads back what it wrote, from the folder or from the site around it", async () => {
  const folder = await written();
  expect(await readArtifacts(folder)).toEqual({ ...artifacts, folder });
  expect(await readArtifacts(join(folder, ".."))).toEqual({ ...artifacts, folder });
});

it("writes one key a line", async () => {
  expect(readFiles(await written())["values.json"].split("\n")[2]).toBe('  "a.x": {"value":1.5,"se":0.25,"study":"a"}');
});

it("can leave out whatever is cell-level", async () => {
  const folder = await written({ cellLevel: false });
  expect(Object.keys(readFiles(folder))).toEqual(["claims.json", "manifest.json", "tables/a.labs.json", "values.json"]);
  expect(Object.keys((await readArtifacts(folder)).tables)).toEqual(["a.labs"]);
});

it.each([
  [{ "manifest.json": '{ "formatVersion": 2 }' }, /format version 2, and eci-report .* reads only version 1/],
  [{ "manifest.json": '{ "name": "A web app" }' }, /eci-report did not write it/],
  [{ "values.json": '{ "a.x": {' }, /values\.json: It is not valid JSON/],
  [{ "values.json": '{ "a.x": { "value": null, "study": "a" } }' }, /values\.json: \["a\.x"\]\.value must be/],
  [{ "tables/a.labs.json": '{ "study": "a", "cellLevel": false }' }, /a\.labs\.json: rows is missing/],
])("says what is wrong with artifacts that it cannot read (%#)", async (files, message) => {
  await expect(readArtifacts(writeFiles(await written(), files))).rejects.toThrow(message);
});

it("says when a folder holds no artifacts", async () => {
  await expect(readArtifacts(temporaryFolder())).rejects.toThrow(/holds no artifacts/);
});

it("rounds to within half a unit of the sixth digit, once and for all", () => {
  const property = fc.property(fc.double({ min: -1e300, max: 1e300, noNaN: true }), (number) => {
    const rounded = roundNumber(number);
    expect(Math.abs(rounded - number)).toBeLessThanOrEqual(5.0001e-6 * Math.abs(number));
    expect(JSON.parse(JSON.stringify(roundNumber(rounded)))).toBe(rounded);
  });
  fc.assert(property, { seed: 1 });
});

it("carries every number of a study's result through the cache", () => {
  const property = fc.property(fc.array(fc.double().map((number) => number + 0)), (numbers) => {
    expect(decode(encode({ numbers }))).toEqual({ numbers });
  });
  fc.assert(property, { seed: 1 });
});

it("reports a file that cannot be made only once the others have been written", async () => {
  const folder = temporaryFolder();
  const files = { slow: () => setTimeout(20, "Late"), bad: () => Promise.reject(new Error("No ink.")) };
  await expect(makeFiles(folder, files)).rejects.toThrow("No ink.");
  expect(Object.keys(readFiles(folder))).toEqual(["slow"]);
});
