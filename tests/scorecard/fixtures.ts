import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { describeProblem, isReportError } from "../../analysis/core/errors.ts";
import scoreSheets from "../../src/scorecard/results.ts";
import { readSheets } from "../../src/scorecard/sheets/read.ts";

const HEADERS = {
  tasks: "task,category",
  rubric: "task,criterion,points,rule",
  runs: "model,task,harness,reasoning,notes",
  grades: "model,task,criterion,earned,notes",
  events: "model,task,kind,notes",
};

/** One model with 3 of 4 and 6 of 6 points on one task. */
export const SMALL = {
  tasks: ["Chart,Design"],
  rubric: ["Chart,Message,4,", "Chart,Layout,6,"],
  runs: ["Ant,Chart,Shell,high"],
  grades: ["Ant,Chart,Message,3", "Ant,Chart,Layout,6"],
};

/** Each sheet is its lines below the header, or else its whole text. */
export function textsOf(sheets) {
  const textOf = (name, rows) => (typeof rows === "string" ? rows : `${[HEADERS[name], ...rows].join("\n")}\n`);
  return Object.fromEntries(Object.entries(sheets).map(([name, rows]) => [name, textOf(name, rows)]));
}

export function read(sheets) {
  const files = Object.entries(textsOf(sheets)).map(([name, text]) => [
    name,
    { name: `${name}.csv`, bytes: Buffer.from(text) },
  ]);
  return readSheets(Object.fromEntries(files));
}

export function score(sheets, interventionPoints = 1) {
  const results = scoreSheets(read(sheets).sheets, { interventionPoints });
  return { ...results, of: (key) => results.values[key]?.value };
}

/** The faults that a step throws, a line each and without their hints. */
export function faultsOf(step) {
  try {
    step();
  } catch (error) {
    if (!isReportError(error)) throw error;
    return error.problems.map((problem) => describeProblem({ ...problem, hint: undefined }));
  }
  return [];
}

/** Sheets in which every task is one criterion of 100 points. `scores` has each model's points by task; null is no run. */
export function withScores(categories, scores) {
  const tasks = Object.keys(categories);
  const runs = Object.entries(scores).flatMap(([model, own]) =>
    own.flatMap((points, index) => (points === null ? [] : [{ model, task: tasks[index], points }])),
  );
  return {
    tasks: Object.entries(categories).map((pair) => pair.join(",")),
    rubric: tasks.map((task) => `${task},All,100,`),
    runs: runs.map(({ model, task }) => `${model},${task},Shell,high`),
    grades: runs.map(({ model, task, points }) => `${model},${task},All,${points}`),
  };
}

/** A folder of sheets and other files that lasts as long as the running test. */
export function folderOf(sheets, others = {}) {
  const folder = mkdtempSync(join(tmpdir(), "eci-scorecard-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const files = Object.entries(textsOf(sheets)).map(([name, text]) => [`${name}.csv`, text]);
  for (const [path, text] of [...files, ...Object.entries(others)]) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}
