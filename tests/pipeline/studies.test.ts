import { describe, expect, it } from "vitest";
import { matchStudies, orderStudies, rankStudies } from "../../analysis/pipeline/plan.ts";
import { configFile, makeProject } from "../support/project.ts";
import { drawingStudy, run, studyFile } from "./fixtures.ts";

const info = (id, fields = {}) => ({ id, source: `${id}.ts`, prefixes: [id], needs: [], replicates: {}, ...fields });
const ids = (studies) => studies.map(({ id }) => id);

describe("planning", () => {
  const studies = [
    info("step", { needs: ["base"] }),
    info("loo", { prefixes: ["step.loo"], needs: ["step"] }),
    info("steps"),
    info("base"),
    info("boot", { replicates: { pairs: 999 } }),
  ];
  const select = (...only) => ids(orderStudies(matchStudies(studies, only), studies));

  it("runs just what the keys with a prefix need", () => {
    expect(select("step")).toEqual(["base", "step", "loo"]);
    expect(select("step.lab.google")).toEqual(["base", "step"]);
    expect(select("steps", "boot")).toEqual(["boot", "steps"]);
    expect(() => select("bsae")).toThrow(/start with "bsae".*Did you mean "base"/s);
  });

  it("starts with what others wait for, and ends on what can be shared out", () => {
    expect(ids(rankStudies(orderStudies(studies, studies), {}))).toEqual(["base", "step", "loo", "steps", "boot"]);
  });

  it.each([
    [[info("a", { needs: ["b"] }), info("b", { needs: ["a"] })], /circle: a needs b needs a/],
    [[info("a", { needs: ["bsae"] }), info("base")], /needs "bsae".*Did you mean "base"/s],
    [[info("a"), info("b", { prefixes: ["a"] })], /^b.ts: It has the prefix "a", and so has a.ts.\n[^\n]*$/],
    [[info("a"), info("a", { source: "copy.ts" })], /copy.ts: It has the id "a"/],
  ])("refuses studies that do not fit together (%#)", (given, message) => {
    expect(() => orderStudies(given, given)).toThrow(message);
  });
});

describe("loading", () => {
  const files = {
    "content/studies/good.ts": studyFile("good", 'c.value("good.rows", text.split("\\n"));', {
      head: 'import text from "./labels.csv";',
    }),
    "content/studies/labels.csv": "\uFEFFa\r\nb",
    "content/studies/unfinished.ts": "\nexport default {",
    "content/studies/helper.ts": "export const one = 1;",
    "content/studies/reads.ts": studyFile("reads", 'readFileSync("x");', {
      head: 'import { readFileSync } from "node:fs";',
    }),
    "content/studies/typo.ts": studyFile("typo", "", { fields: 'need: ["good"],' }),
  };

  it("lists every study that cannot be loaded", async () => {
    const { problems } = await run(makeProject(files)).catch((error) => error);
    expect(problems.toSorted((a, b) => a.file.localeCompare(b.file))).toMatchObject([
      { file: "content/studies/helper.ts", message: expect.stringContaining("no default export") },
      { file: "content/studies/reads.ts", line: 1, hint: expect.stringContaining("cannot use Node's modules") },
      { file: "content/studies/typo.ts", hint: 'Did you mean "needs"?' },
      { file: "content/studies/unfinished.ts", line: 2 },
    ]);
  });

  it("passes over them when they are not asked for", async () => {
    const { values, notes } = await run(makeProject(files), { only: ["good"] });
    expect(values["good.rows"].value).toEqual(["a", "b"]);
    expect(notes.filter((note) => note.startsWith("Going on without"))).toHaveLength(4);
  });

  it.each([
    [{ studies: ["./content/studies/aa.ts"] }, /report.config.ts:3: There is no study.*"\.\/content\/studies\/a\.ts"/s],
    [{ replicates: { "a.drawz": 5 } }, /report.config.ts:7: replicates.a.drawz.*Did you mean "a.draws"/s],
  ])("checks the config against the studies (%#)", async (config, message) => {
    const root = makeProject({ "content/studies/a.ts": drawingStudy("a"), "report.config.ts": configFile(config) });
    await expect(run(root)).rejects.toThrow(message);
  });
});
