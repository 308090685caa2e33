// What was written against the first release, or stored with it, still works.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { importModule } from "../../analysis/config/modules.ts";
import { runCli } from "../support/cli.ts";
import { temporaryFolder, writeFiles } from "../support/project.ts";
import { ROOT } from "../support/real-data.ts";
import surface from "./release-surface.json";

const RELEASE = "dcbd93d";
const hasHistory = spawnSync("git", ["cat-file", "-e", RELEASE], { cwd: ROOT }).status === 0;

function released(...paths) {
  const folder = join(temporaryFolder(), "release");
  mkdirSync(folder);
  const input = execFileSync("git", ["archive", RELEASE, ...paths], { cwd: ROOT, maxBuffer: 2 ** 27 });
  execFileSync("tar", ["-x"], { cwd: folder, input });
  return folder;
}

it("has every export", async () => {
  const names = Object.keys(surface.exports);
  const modules = await Promise.all(names.map((name) => import(/* @vite-ignore */ name)));
  const missing = names.flatMap((name, index) => surface.exports[name].filter((one) => !(one in modules[index])));
  expect(names.length).toBeGreaterThan(80);
  expect(missing).toEqual([]);
});

it.each(Object.entries(surface.flags))("has every flag of %s", (command, flags) => {
  expect(runCli([command, "--help"]).stdout.match(/--[a-z-]+/g)).toEqual(expect.arrayContaining(flags));
});

describe.skipIf(!hasHistory && !process.env.ECI_REQUIRE_DATA)(
  "with the release's own files, from git's history",
  () => {
    it("has every result key and table, with its columns", async () => {
      const { readArtifacts } = await import("eci-report");
      const [old, now] = await Promise.all([released("results"), ROOT].map(readArtifacts));
      expect(Object.keys(now.values)).toEqual(expect.arrayContaining(Object.keys(old.values)));
      for (const [name, { rows }] of Object.entries(old.tables)) {
        expect(Object.keys(now.tables[name].rows[0] ?? {}), name).toEqual(
          expect.arrayContaining(Object.keys(rows[0] ?? {})),
        );
      }
    });

    it("opens its artifacts in a diff", () => {
      const { status, stdout, stderr } = runCli([
        "diff",
        join(released("results"), "results"),
        "results",
        "--format",
        "json",
      ]);
      expect(status, stderr).toBe(0);
      const { numbers, cause } = JSON.parse(stdout);
      expect(numbers.removed).toEqual([]);
      expect(cause.settings.filter(({ setting }) => !setting.startsWith("facts"))).toEqual([]);
    });

    it("builds, unchanged, a report that its `init` wrote, with every route and anchor", async () => {
      const cwd = released("content", "snapshots.json", "cli/init/templates.ts");
      const { CONFIG, TSCONFIG } = await importModule({ root: cwd }, "cli/init/templates.ts");
      rmSync(join(cwd, "cli"), { recursive: true });
      writeFiles(cwd, { "report.config.ts": CONFIG, "tsconfig.json": TSCONFIG });
      const { status, stderr } = runCli(["build", "--quick"], { cwd });
      expect(status, stderr).toBe(0);
      expect(surface.files.filter((file) => !existsSync(join(cwd, "dist", file)))).toEqual([]);
      expect(readFileSync(join(cwd, "dist/index.html"), "utf8")).toContain('data-claim="insight-title"');
      expect(existsSync(join(cwd, ".astro"))).toBe(false);
    });
  },
);
