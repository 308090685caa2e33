import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { runCli } from "../support/cli.ts";
import { configFile, makeProject, readFiles, temporaryFolder, tinyTable, writeFiles } from "../support/project.ts";
import { boostedTable, CONFIG, POST, REPORT, STUDY } from "./fixtures.ts";

// Vega is slow to load, so only the tests that are about figures have one.
const { "content/figures/labs.ts": _, ...withoutFigure } = REPORT;
const PLAIN = { ...withoutFigure, "content/posts/post.mdx": POST.replace(/<Figure.*/, "") };

function analysed(files) {
  const cwd = makeProject(files);
  const cli = (...args) => runCli(args, { cwd });
  expect(cli("analyse", "--out", "old", "--threads", "1").status).toBe(0);
  return { cwd, cli, diff: (...args) => cli("diff", ...args, "--threads", "1") };
}

describe("diff", () => {
  it("reports a prose edit as no change in the findings, and CRLF line ends as none at all", () => {
    const { cwd, diff } = analysed(PLAIN);
    const post = PLAIN["content/posts/post.mdx"].replace(
      "We fit",
      'A new line, on <V k="step.contrast" f="1" />.\n\nWe use',
    );
    const edited = Object.entries({ ...PLAIN, "content/posts/post.mdx": post });
    writeFiles(cwd, Object.fromEntries(edited.map(([path, text]) => [path, text.replaceAll("\n", "\r\n")])));
    const { status, stdout } = diff("old", ".", "--fail-on", "any");
    expect(status).toBe(0);
    expect(stdout).toMatch(/^\*\*No change in the findings\.\*\* 2 passages of prose were edited\./);
    expect(stdout).toMatch(/Added: A new line, on \{step\.contrast 1\}[\s\S]*After: We \*\*use\*\* \{step\.cells\}/);
  });

  it("puts a changed ridge down to settings, and an edited study to code", () => {
    const { cwd, diff } = analysed(PLAIN);
    writeFiles(cwd, { "report.config.ts": configFile({ ...CONFIG, ridges: { step: 0.05 } }) });
    const ridge = diff("old", ".", "--fail-on", "claims");
    expect(ridge.stdout).toMatch(/Cause: settings\.\n[\s\S]*ridges\.step from 0\.001 to 0\.05/);
    expect(ridge.status).toBe(0);

    writeFiles(cwd, { ...PLAIN, "content/studies/step.ts": STUDY.replace("cells.length", "cells.length + 1") });
    const code = diff("old", ".", "--fail-on", "any", "--format", "json");
    expect(JSON.parse(code.stdout).cause).toMatchObject({ kinds: ["code"], code: { changed: ["step"] } });
    expect(code.status).toBe(1);
  });

  it("writes every format in one run, and says when a side's cells cannot be found", () => {
    const { cwd, diff } = analysed(REPORT);
    writeFiles(cwd, { "scores.csv": boostedTable() });
    const { status, stdout } = diff(
      join(cwd, "old"),
      cwd,
      "--fail-on",
      "claims",
      ...["md", "html", "json"].flatMap((ending) => ["--out", `out/diff.${ending}`]),
    );
    const files = readFiles(join(cwd, "out"));
    expect([status, stdout]).toEqual([1, ""]);
    expect(files["diff.md"]).toMatch(/^\*\*1 claim flipped\.\*\*.*Cause: data \(4 cells rescored\)/);
    expect(Object.values(files).join()).not.toContain(cwd);
    expect(files["diff.html"].match(/<figure>/g)).toHaveLength(2);
    expect(files["diff.html"]).not.toMatch(/<script|<link| src=/);
    expect(JSON.parse(files["diff.json"]).cause.data.parts).toMatchObject([
      { kind: "cells-rescored", names: ["Test 1"] },
    ]);

    rmSync(join(cwd, "old/cells.json"));
    rmSync(join(cwd, "content/figures"), { recursive: true });
    writeFiles(cwd, { "content/posts/post.mdx": PLAIN["content/posts/post.mdx"] });
    expect(diff("old", ".").stdout).toContain("The cause is unavailable: the cells of the old side");
  });

  it("exits 2 with a clear message for an unknown format version or an unknown side", () => {
    const cwd = makeProject({ "future/manifest.json": '{ "formatVersion": 99 }' });
    const future = runCli(["diff", "future", "future"], { cwd });
    expect(future.stderr).toMatch(/^error: .*format version 99.*reads only version 1/);
    const unknown = runCli(["diff", "no-such", "."], { cwd });
    expect(unknown.stderr).toMatch(/^error: no-such is neither a folder nor a git ref/);
    expect([future.status, unknown.status]).toEqual([2, 2]);
  });

  it("builds a git ref with its own code and config, on data outside git, and leaves the work tree alone", () => {
    const top = writeFiles(temporaryFolder(), { "private/scores.csv": tinyTable() });
    const { "scores.csv": _, ...tracked } = PLAIN;
    const config = { ...CONFIG, data: "../../private/scores.csv" };
    const cwd = writeFiles(join(top, "repository/report"), { ...tracked, "report.config.ts": configFile(config) });
    const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"];
    const git = (...args) => execFileSync("git", [...identity, ...args], { cwd, encoding: "utf8" });
    git("init", "--quiet", "..");
    git("add", ".");
    git("commit", "--quiet", "--message", "First");
    writeFiles(cwd, {
      "report.config.ts": configFile({ ...config, seed: 2 }),
      "content/studies/step.ts": STUDY.replace("cells.length", "cells.length + 1"),
    });
    git("add", "report.config.ts");
    const before = git("status", "--porcelain");

    const { stdout } = runCli(["diff", "HEAD", ".", "--format", "json", "--threads", "1"], { cwd });
    const { numbers, cause } = JSON.parse(stdout);
    expect(numbers.moved).toMatchObject([{ key: "step.cells", old: { value: 72 }, new: { value: 73 } }]);
    expect(cause.kinds).toEqual(["settings", "code"]);
    const cached = Object.values(readFiles(join(cwd, ".eci-report/cache")));
    expect(cached.filter((entry) => entry.includes("step.cells") && entry.includes("Model 2"))).toHaveLength(2);
    expect(git("status", "--porcelain")).toBe(before);
    expect(readdirSync(join(cwd, ".eci-report")).filter((name) => name.startsWith("diff"))).toEqual([]);
    expect(readFileSync(join(top, "private/scores.csv"), "utf8")).toBe(tinyTable());

    writeFiles(cwd, { "content/studies/step.ts": STUDY.replace("cells.length", "cells.none.length") });
    git("commit", "--quiet", "--all", "--message", "Broken");
    const { stderr } = runCli(["diff", "HEAD", ".", "--threads", "1"], { cwd });
    expect(stderr).toMatch(/step\.ts[\s\S]*HEAD could not be built/);
    expect(stderr).not.toMatch(/\.eci-report.diff-/);
  });
});

describe("results", () => {
  it("writes a baseline without cells, and checks it only against the same cells", () => {
    const cwd = makeProject(PLAIN);
    const results = (...args) => runCli(["results", ...args, "--threads", "1"], { cwd });
    expect(results().status).toBe(0);
    const baseline = readFiles(join(cwd, "results"));
    expect(Object.keys(baseline)).toEqual([
      ".eci-report-output",
      "claims.json",
      "manifest.json",
      "tables/step.labs.json",
      "values.json",
    ]);

    // As another version of Node might leave it, after an edit of the prose and a refactoring.
    const values = JSON.parse(baseline["values.json"]);
    values["step.contrast"].value *= 1 + 1e-5;
    writeFiles(cwd, {
      "results/values.json": JSON.stringify(values),
      "content/posts/post.mdx": PLAIN["content/posts/post.mdx"].replace("We fit", "More.\n\nWe fit"),
      "content/studies/step.ts": STUDY.replace("cells.length", "cells.slice().length"),
    });
    expect(results("--check")).toMatchObject({ status: 0, stdout: "results is up to date.\n" });

    writeFiles(cwd, {
      "content/posts/post.mdx": PLAIN["content/posts/post.mdx"].replace("> 2", "> 3"),
      "content/studies/step.ts": STUDY.replace("cells.length", "cells.length + 1"),
    });
    const stale = results("--check");
    expect(stale.status).toBe(1);
    expect(stale.stderr).toMatch(
      /The claim ahead: test changed[\s\S]*step\.cells is 72; recomputed, it is 73[\s\S]*out of date/,
    );

    writeFiles(cwd, { "scores.csv": boostedTable() });
    expect(results("--check")).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/^Not checked: results was made from other cells/),
    });
  });

  it("refuses to commit a table that repeats the scores", () => {
    const cwd = makeProject({ ...PLAIN, "content/studies/step.ts": STUDY.replace("cellLevel: true", "") });
    const { status, stderr } = runCli(["results", "--threads", "1"], { cwd });
    expect([status, readdirSync(cwd).includes("results")]).toEqual([1, false]);
    expect(stderr).toContain('The table "step.scores" repeats scores');
  });
});
