// The examples of docs/scripts.md, as they stand there.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { walkThroughFiles } from "../../scripts/walk-through.js";
import { run } from "../pipeline/fixtures.ts";
import { runCli } from "../support/cli.ts";
import { configFile, makeProject, readFiles, tinyTable, writeFiles } from "../support/project.ts";
import { describeWith } from "./interpreters.ts";

const EXAMPLES = walkThroughFiles("scripts");
const config = configFile({ studies: ["eci-report/studies/base", "./content/studies/*"] });

describeWith(["Python", "R"], "the studies in the docs", () => {
  it("reach the page, the diff and verify, and a failure leaves the last good site", () => {
    const cwd = makeProject({ ...EXAMPLES, "report.config.ts": config });
    const cli = (...args) => runCli(args, { cwd });
    const read = (path) => readFileSync(join(cwd, path), "utf8");
    expect(cli("analyse", "--out", "before")).toMatchObject({ status: 0 });
    writeFiles(cwd, { "content/studies/weights.csv": "model,weight\nModel 1,13\n" });
    expect(cli("build")).toMatchObject({ status: 0, stderr: expect.stringContaining("1 computed, 2 from the cache") });

    const values = JSON.parse(read("dist/results/values.json"));
    const models = JSON.parse(read("dist/results/tables/base.models.json")).rows;
    const total = models.reduce((sum, { model, index }) => sum + (model === "Model 1" ? 13 : 1) * index, 0);
    expect(values["lab-index.all"].value).toBeCloseTo(total / 24, 2);
    expect(values["trend.slope"].value).toBeGreaterThan(5 * values["trend.slope"].se);
    expect(read("dist/trend/index.html")).toContain(`>${values["lab-index.all"].value.toFixed(2)}<`);
    expect(read("dist/trend/index.html")).toMatch(/data-claim="index-rises"[^>]*data-outcome="holds"/);
    expect(cli("diff", "before", "dist/results").stdout).toContain("lab-index.all");
    expect(cli("verify", "dist")).toMatchObject({ status: 0 });

    const site = readFiles(join(cwd, "dist"));
    writeFiles(cwd, { "content/studies/weights.csv": "model,weight\nModel 1,heavy\n" });
    const stderr = expect.stringMatching(/error: content\/studies\/lab_index.py:12: ValueError: .*'heavy'/);
    expect(cli("build")).toMatchObject({ status: 1, stderr });
    expect(readFiles(join(cwd, "dist"))).toEqual(site);
  });
});

for (const [needs, script] of [
  [["Python"], "data/matrix.py"],
  [["R"], "data/matrix.R"],
  [[], "data/matrix.ts"],
]) {
  describeWith(needs, `${script} in the docs`, () => {
    it("gives the cells of the table that the matrix was made from", async () => {
      const [, gap, ...rows] = tinyTable()
        .trim()
        .split("\n")
        .map((line) => line.split(","));
      const models = [...new Map(rows.map(([name, lab]) => [name, { name, lab }])).values()];
      const benchmarks = [...new Set([gap, ...rows].map((row) => row[3]))];
      const scores = models.map(({ name }) =>
        benchmarks.map((test) => Number(rows.find((row) => row[0] === name && row[3] === test)?.[5]) || null),
      );
      const root = makeProject({
        "report.config.ts": configFile({ data: script }),
        [script]: EXAMPLES[script],
        "data/matrix.json": JSON.stringify({ models, benchmarks, scores }),
      });
      const { cells } = (await run(root)).inputs.snapshot;
      expect(cells.map(({ model, lab, benchmark, score }) => [model, lab, benchmark, score]).sort()).toEqual(
        rows.map(([model, lab, , benchmark, , score]) => [model, lab, benchmark, Number(score)]).sort(),
      );
    });
  });
}
