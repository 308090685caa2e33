import { join } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { folderOf } from "../input/files.ts";
import { runCli } from "../support/cli.ts";
import { configFile, readFiles, tinyTable, writeFiles } from "../support/project.ts";

const CONFIG = {
  studies: ["eci-report/studies/step"],
  scale: { low: { model: "Model 2", value: 100 }, high: { model: "Model 11", value: 150 } },
};
const GOOD = { "report.config.ts": configFile(CONFIG), "scores.csv": tinyTable() };
const table = (edit) => ({ "scores.csv": edit(tinyTable()) });

const root = folderOf(GOOD);
let lastGood;
beforeAll(() => {
  expect(runCli(["analyse"], { cwd: root }).status).toBe(0);
  lastGood = readFiles(join(root, "artifacts"));
  expect(JSON.parse(lastGood["values.json"])["step.focus"].se).toBeGreaterThan(0);
});

it.each([
  ["a missing column", table((text) => text.replace("score", "result")), /scores\.csv:1: There is no column "score"/],
  [
    "an unknown focus lab",
    { "report.config.ts": configFile({ ...CONFIG, focus: "Cedr" }) },
    /report\.config\.ts:\d+: focus: the data have no lab "Cedr".\n {2}Did you mean "Cedar"/,
  ],
  [
    "a missing anchor model",
    table((text) => text.replace(/^Model 11,.*\n/gm, "")),
    /report\.config\.ts:\d+: scale\.high: the data have no anchor model "Model 11"/,
  ],
  [
    "unconnected groups",
    table((text) => text.replace(/^(Model [1-4],.*)Test/gm, "$1Exam")),
    /2 unconnected groups.*Model 1, .*Exam 1/s,
  ],
  [
    "a fit that does not converge",
    { "report.config.ts": configFile({ ...CONFIG, solver: { maxIterations: 1 } }) },
    /did not converge: it ran out of iterations.*Raise solver\.maxIterations/s,
  ],
])("explains %s, and leaves the last good output whole", (_, files, message) => {
  writeFiles(root, { ...GOOD, ...files });
  const { status, stderr } = runCli(["analyse"], { cwd: root });
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect(status).toBe(1);
  expect(readFiles(join(root, "artifacts"))).toEqual(lastGood);
});
