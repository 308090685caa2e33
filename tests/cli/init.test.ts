import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { workFolder } from "../../analysis/artifacts/work-folder.ts";
import { loadProject } from "../../analysis/config/project.ts";
import { loadData } from "../../analysis/pipeline/data.ts";
import { walkThroughFiles } from "../../scripts/walk-through.js";
import { runCli, startCli } from "../support/cli.ts";
import { readFiles, temporaryFolder, tinyTable, writeFiles } from "../support/project.ts";
import { ROOT } from "../support/real-data.ts";

// With the built-in posts as well, the walk-through is run by `npm run test:package`.
it("starts a report in which the walk-through of the docs builds, with no install", async () => {
  const root = join(temporaryFolder(), "my report");
  expect(runCli(["init", root]).status).toBe(0);
  expect(readFiles(join(root, "content"))).toEqual(readFiles(join(ROOT, "content")));
  expect((await loadProject(root)).config.datasets).toHaveLength(1);

  for (const folder of ["posts", "pages"]) rmSync(join(root, "content", folder), { recursive: true, force: true });
  writeFiles(root, { ...walkThroughFiles(), "scores.csv": tinyTable() });
  const args = ["build", "--quick", "--threads", "1", "--base", "a/b"];
  execFileSync(join(root, "node_modules/.bin/eci-report"), args, { cwd: root, stdio: "pipe" });

  const { value, se } = JSON.parse(readFileSync(join(root, "dist/results/values.json"), "utf8"))["gaps.all"];
  const page = readFileSync(join(root, "dist/gaps/index.html"), "utf8");
  expect(page.replace(/\s/g, " ")).toContain(`+${value.toFixed(1)} ± ${se.toFixed(1)}`);
  expect(page).toMatch(/data-claim="raw-gap"[^>]*data-outcome="holds"/);
  expect(page).toMatch(/<svg.*Birch Labs/s);
  expect(page).toContain('href="/a/b/');

  // Killed while it renders, another build leaves that site whole, and the next run clears up after it.
  const site = readFiles(join(root, "dist"));
  const staged = () => readdirSync(join(root, ".eci-report")).filter((name) => name.startsWith("site-"));
  const { child, ended } = startCli(["build", "--quick"], { cwd: root });
  const isRendering = () => staged().some((name) => existsSync(join(root, ".eci-report", name, "site")));
  await expect.poll(isRendering, { timeout: 120_000 }).toBe(true);
  child.kill("SIGKILL");
  await ended;
  expect(readFiles(join(root, "dist"))).toEqual(site);
  const sweep = () => workFolder(join(root, ".eci-report"), "site").remove();
  sweep();
  expect(staged(), "a dead process id alone is not enough").toHaveLength(1);
  utimesSync(join(root, ".eci-report", staged()[0]), 0, 0);
  sweep();
  expect(staged()).toEqual([]);
});

it("writes the config and the side tables for a file, and says what it guessed and what is left", async () => {
  const rows = [1, 2, 3, 4, 5, 6].map((n) => `north/m${n},7,${10 * n},${20 + 9 * n},${15 * n},${90 - 12 * n}`);
  const folder = writeFiles(temporaryFolder(), {
    "board.csv": ["System,Params,Sums,Maps,Tales,Slips", ...rows].join("\n"),
  });
  const { status, stdout } = runCli(["init", "report", "--data", "board.csv"], { cwd: folder });
  expect(status).toBe(0);
  expect(stdout).toMatch(
    /Guessed.*"System".*out of 100.*Lower is better on "Slips".*24 scores.*Left to fill in.*dates, in models\.csv/s,
  );

  const root = join(folder, "report");
  const read = (name) => readFileSync(join(root, name), "utf8");
  expect(read("report.config.ts").trim().split("\n").length).toBeLessThanOrEqual(15);
  expect(read("benchmarks.csv")).toMatch(
    /^benchmark,date,scale,baseline,lower_is_better\nSums,,,,\n.*Slips,,,,yes\n$/s,
  );
  writeFiles(root, { "models.csv": read("models.csv").replaceAll(",north,", ",north,2024-05-06") });
  const { cells } = (await loadData(await loadProject(root))).snapshot;
  expect(cells[1]).toMatchObject({ lab: "north", modelDate: "2024-05-06", benchmark: "Slips", score: 0.22 });

  expect(runCli(["init", "other", "--data", "gone.csv"], { cwd: folder }).status).toBe(1);
  expect(existsSync(join(folder, "other"))).toBe(false);
});

it("joins a folder that is in use, and overwrites nothing", () => {
  const mine = { "package.json": '{ "name": "mine" }', "README.md": "Mine." };
  const root = writeFiles(temporaryFolder(), mine);
  expect(runCli(["init", "."], { cwd: root }).status).toBe(0);
  for (const [path, text] of Object.entries(mine)) expect(readFileSync(join(root, path), "utf8")).toBe(text);

  const taken = writeFiles(temporaryFolder(), { "report.config.ts": "Mine." });
  expect(runCli(["init", taken])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/already has report.config.ts/),
  });
  expect(readdirSync(taken)).toEqual(["report.config.ts"]);
});
