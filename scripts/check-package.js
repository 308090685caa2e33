// Installs the package outside the checkout, from a tarball and from a git URL, and follows docs/own-report.md in each.
// It needs the npm registry and a few minutes, so it is not part of `npm test`. The git install is of the last commit.
// Usage: node scripts/check-package.js [tarball | git]
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import {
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
import { dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { walkThroughFiles } from "./walk-through.js";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const SEPTEMBER = join(ROOT, "../shared/data/2026-09-29");
const COMPILER = join(ROOT, "node_modules/typescript/bin/tsc");

// Under `npm run`, these would point a nested npm back at the checkout.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(package|lifecycle|config_local_prefix)/.test(name)),
);

function run(cwd, command, ...args) {
  console.log(`$ ${command} ${args.join(" ")}`);
  return execFileSync(command, args, { cwd, env, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
}

const SOURCES = {
  tarball(folder) {
    run(ROOT, "npm", "pack", "--silent", "--pack-destination", folder);
    return join(folder, readdirSync(folder)[0]);
  },
  git: () => `git+${pathToFileURL(join(ROOT, ".git"))}`,
};

function listFiles(folder) {
  return readdirSync(folder, { recursive: true }).map((path) => `${path} ${statSync(join(folder, path)).mtimeMs}`);
}

function check(folder, source) {
  const [host, report] = [join(folder, "host"), join(folder, "report")];
  mkdirSync(host);
  run(host, "npm", "init", "-y");
  run(host, "npm", "install", "--no-audit", "--no-fund", "--loglevel", "error", source);
  const installed = listFiles(join(host, "node_modules/eci-report"));

  // `--no` keeps npx from looking for the name on the registry.
  const cli = (cwd, ...args) => run(cwd, "npx", "--no", "--", "eci-report", ...args);
  cli(host, "init", report);
  for (const [path, code] of Object.entries(walkThroughFiles()).filter(([name]) => name !== "report.config.ts")) {
    mkdirSync(dirname(join(report, path)), { recursive: true });
    writeFileSync(join(report, path), code);
  }
  cli(report, "build", "--quick", ...(existsSync(SEPTEMBER) ? ["--data", SEPTEMBER] : []));

  for (const route of ["", "part-1", "part-2", "explore", "data", "reproduction", "gaps"]) {
    assert.match(readFileSync(join(report, "dist", route, "index.html"), "utf8"), /<h1/, `/${route} has no heading`);
  }
  const values = JSON.parse(readFileSync(join(report, "dist/results/values.json"), "utf8"));
  assert.ok(values["step.focus"].se > 0 && values["gaps.all"].se > 0, "a study gave no estimate");
  assert.match(run(report, process.execPath, "gaps.mjs"), /study: 'gaps'/);
  run(report, process.execPath, COMPILER);
  assert.deepEqual(listFiles(join(host, "node_modules/eci-report")), installed, "something wrote inside the package");
}

if (!existsSync(SEPTEMBER)) {
  assert.ok(!process.env.ECI_REQUIRE_DATA, `${SEPTEMBER} is missing, and ECI_REQUIRE_DATA is set`);
  console.log("Epoch's snapshots are not in ../shared/data, so the sample stands in.");
}
for (const kind of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SOURCES)) {
  const folder = mkdtempSync(join(tmpdir(), "eci-report-install-"));
  console.log(`Installing from a ${kind} into ${folder}, which is kept if a check fails.`);
  check(folder, SOURCES[kind](folder));
  rmSync(folder, { recursive: true });
  console.log(`The ${kind} install builds a site.`);
}
