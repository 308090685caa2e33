// Installs the package outside the checkout, from a tarball and from a git URL, and follows docs/own-report.md in each.
// It needs the npm registry and a few minutes, so it is not part of `npm test`. The git install is of the last commit.
// Usage: node scripts/check-package.js [tarball | git]
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { walkThroughFiles } from "./walk-through.js";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const SEPTEMBER = join(ROOT, "../shared/data/2026-09-29");
const CACHE = ".eci-report/cache";
const COMPILER = join(ROOT, "node_modules/typescript/bin/tsc");

// Under `npm run`, these would point a nested npm back at the checkout.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(package|lifecycle|config_local_prefix)/.test(name)),
);

function run(cwd, command, ...args) {
  console.log(`$ ${command} ${args.join(" ")}`);
  return execFileSync(command, args, { cwd, env, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
}

/** Each source, and where its report goes: in the folder that installed the package, or beside it. */
const INSTALLS = {
  tarball: {
    report: "host",
    source(folder) {
      run(ROOT, "npm", "pack", "--silent", "--pack-destination", folder);
      return join(folder, readdirSync(folder)[0]);
    },
  },
  git: { report: "beside", source: () => `git+${pathToFileURL(join(ROOT, ".git"))}` },
};

/** The marked lines compile only if a type has been lost to `any`. */
const TYPED_USE = `import { estimate, loadSnapshot, settingsFor } from "eci-report";
import { defineConfig } from "eci-report/config";

const snapshot = await loadSnapshot("scores.csv");
const { steps } = estimate(snapshot.cells, settingsFor(snapshot));
export const se: number = steps[0].se;
// @ts-expect-error
export const score: string = snapshot.cells[0].score;
// @ts-expect-error
export const step: string = steps[0].value;
// @ts-expect-error
defineConfig({ input: { minBenchmarks: "four" } });
`;

function listFiles(folder) {
  return readdirSync(folder, { recursive: true }).map((path) => `${path} ${statSync(join(folder, path)).mtimeMs}`);
}

function check(folder, install, cache) {
  const source = install.source(folder);
  const [host, report] = [join(folder, "host"), join(folder, install.report)];
  mkdirSync(host);
  run(host, "npm", "init", "-y");
  run(host, "npm", "install", "--no-audit", "--no-fund", "--prefer-offline", "--loglevel", "error", source);
  const installed = listFiles(join(host, "node_modules/eci-report"));

  // `--no` keeps npx from looking for the name on the registry.
  const cli = (cwd, ...args) => run(cwd, "npx", "--no", "--", "eci-report", ...args);
  cli(host, "init", relative(host, report) || ".");
  const { "report.config.ts": _, ...additions } = walkThroughFiles();
  for (const [path, code] of Object.entries({ ...additions, "content/typed-use.ts": TYPED_USE })) {
    mkdirSync(dirname(join(report, path)), { recursive: true });
    writeFileSync(join(report, path), code);
  }
  const data = existsSync(SEPTEMBER) ? ["--data", SEPTEMBER] : [];
  cli(report, "analyse", "--only", "gaps", ...data);
  if (existsSync(cache)) cpSync(cache, join(report, CACHE), { recursive: true });
  cli(report, "build", "--quick", ...data);
  cpSync(join(report, CACHE), cache, { recursive: true });

  for (const route of ["", "part-1", "part-2", "explore", "data", "reproduction", "gaps"]) {
    assert.match(readFileSync(join(report, "dist", route, "index.html"), "utf8"), /<h1/, `/${route} has no heading`);
  }
  const values = JSON.parse(readFileSync(join(report, "dist/results/values.json"), "utf8"));
  assert.ok(values["step.focus"].se > 0 && values["gaps.all"].se > 0, "a study gave no estimate");
  assert.match(run(report, process.execPath, "library.mjs"), /Gryphon.*study: 'gaps'/s);
  run(report, process.execPath, COMPILER);
  assert.deepEqual(listFiles(join(host, "node_modules/eci-report")), installed, "something wrote inside the package");
}

if (!existsSync(SEPTEMBER)) {
  assert.ok(!process.env.ECI_REQUIRE_DATA, `${SEPTEMBER} is missing, and ECI_REQUIRE_DATA is set`);
  console.log("Epoch's snapshots are not in ../shared/data, so the sample stands in.");
}
const scratch = mkdtempSync(join(tmpdir(), "eci-report-install-"));
console.log(`Installing under ${scratch}, which is kept if a check fails.`);
for (const kind of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(INSTALLS)) {
  mkdirSync(join(scratch, kind));
  // The second install starts from the first one's cache, which serves it only as far as their code is the same.
  check(join(scratch, kind), INSTALLS[kind], join(scratch, "cache"));
  console.log(`The ${kind} install builds a site.`);
}
rmSync(scratch, { recursive: true });
