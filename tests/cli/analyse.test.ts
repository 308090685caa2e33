import { spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { drawingStudy, studyFile } from "../pipeline/fixtures.ts";
import { BIN, runCli, startCli } from "../support/cli.ts";
import { configFile, makeProject, readFiles, temporaryFolder, tinyTable, writeFiles } from "../support/project.ts";

const DRAWING = { "content/studies/a.ts": drawingStudy("a") };
const leftovers = (root) => readdirSync(root).filter((name) => name.startsWith(".artifacts"));

it("gives the same bytes to two runs at once, in other time zones and from a subfolder", async () => {
  const root = makeProject(DRAWING);
  const runs = await Promise.all([
    startCli(["analyse", "--threads", "1"], { cwd: root, env: { TZ: "Pacific/Auckland" } }).ended,
    startCli(["analyse", "--data", "../scores.csv"], { cwd: join(root, "content") }).ended,
  ]);
  expect(runs).toMatchObject([{ status: 0 }, { status: 0 }]);
  expect(runs[0].output).toMatch(/^Wrote artifacts: 1 value, 1 table, 0 claims\.$/m);
  expect(leftovers(root)).toEqual([]);
  expect(runCli(["analyse", "--out", "again"], { cwd: root }).stderr).toMatch(/0 computed, 1 from the cache/);
  expect(readFiles(join(root, "again"))).toEqual(readFiles(join(root, "artifacts")));
});

it("resumes a killed run from its finished studies", async () => {
  const slow = (body) => ({ "content/studies/b.ts": studyFile("b", body, { fields: 'needs: ["a"],' }) });
  const root = makeProject({ ...DRAWING, ...slow("for (;;);") });
  const { child, until, ended } = startCli(["analyse"], { cwd: root });
  await until(/\[1\/2\] a /);
  child.kill("SIGKILL");
  await ended;
  expect(existsSync(join(root, "artifacts"))).toBe(false);
  expect(runCli(["analyse"], { cwd: writeFiles(root, slow("")) }).stderr).toMatch(/1 computed, 1 from the cache/);
});

it("keeps the last good output, and a sound cache, when a write is cut short", () => {
  const root = makeProject(DRAWING);
  runCli(["analyse"], { cwd: root });
  const before = readFiles(join(root, "artifacts"));
  writeFiles(root, { "report.config.ts": configFile({ seed: 2 }) });
  // A limit on the size of files fails a write partway, as a full disk does, and needs no privileges.
  const limited = spawnSync("sh", ["-c", 'ulimit -f 8; exec "$@"', "sh", process.execPath, BIN, "analyse"], {
    cwd: root,
    encoding: "utf8",
  });
  expect(limited.status).toBe(1);
  expect(limited.stderr).toMatch(/cache .* cannot be written.*error: A file would be larger/s);
  expect(readFiles(join(root, "artifacts"))).toEqual(before);
  expect(leftovers(root)).toEqual([]);
  expect(readdirSync(join(root, ".eci-report/cache")).filter((name) => !/^(\.|made-)/.test(name))).toHaveLength(1);
});

it("fails with file and line when a post uses a renamed key, and drops the old artifact once it is mended", () => {
  const post = (key) => ({ "content/posts/one.mdx": `# A post\n\nThe mean is <V k="${key}" />.\n` });
  const root = makeProject({ ...DRAWING, ...post("a.mean") });
  runCli(["analyse"], { cwd: root });
  writeFiles(root, {
    "content/studies/a.ts": drawingStudy("a").replace("a.mean", "a.average").replace("a.draws", "a.all"),
  });
  expect(runCli(["analyse"], { cwd: root })).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/error: content\/posts\/one\.mdx:3.*a\.mean/),
  });
  runCli(["analyse"], { cwd: writeFiles(root, post("a.average")) });
  const files = readFiles(join(root, "artifacts"));
  expect(Object.keys(files).filter((path) => path.startsWith("tables"))).toEqual(["tables/a.all.json"]);
  expect(Object.keys(JSON.parse(files["values.json"]))).toEqual(["a.average"]);
  expect(JSON.parse(files["claims.json"]).printed).toMatchObject([{ key: "a.average" }]);
});

it.each([
  [["--data", "gone.csv"], /gone\.csv/],
  [["--data", ""], /must not be empty/],
  [["--threads", "0"], /whole number/],
  [["--out", "content"], /content is not empty and eci-report did not write it/],
  [["--out", "scores.csv/out"], /Part of this path is a file/],
])("refuses %j without a stack trace", (args, message) => {
  const { status, stderr } = runCli(["analyse", ...args], { cwd: makeProject(DRAWING) });
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect(status).toBe(1);
});

it("uses the package's own report outside any project, with its cache in the user's folder", () => {
  const folder = writeFiles(temporaryFolder(), { "mine.csv": tinyTable() });
  const env = { XDG_CACHE_HOME: join(folder, "cache") };
  expect(runCli(["analyse", "--data", "mine.csv", "--only", "data"], { cwd: folder, env }).status).toBe(0);
  const files = readFiles(join(folder, "artifacts"));
  expect(JSON.parse(files["values.json"])["data.cells"].value).toBe(72);
  expect(JSON.parse(files["manifest.json"])).toMatchObject({ credit: null, origin: { kind: "given" } });
  expect(readdirSync(join(folder, "cache/eci-report"))).toEqual(["cache", "compiled"]);
});
