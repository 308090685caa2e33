// Installs the package outside the checkout, from a tarball and from a git URL, and follows the docs in each.
// It needs the npm registry and a few minutes, so it is not part of `npm test`. The git install is of the last commit.
// Usage: node scripts/check-package.js [tarball | git]
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { walkThroughFiles } from "./walk-through.js";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const { devDependencies } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));

// Under `npm run`, these would point a nested npm back at the checkout.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(package|lifecycle|config_local_prefix)/.test(name)),
);

function run(cwd, command, ...args) {
  console.log(`$ ${command} ${args.join(" ")}`);
  try {
    return execFileSync(command, args, { cwd, env, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
  } catch (error) {
    console.log(error.stdout);
    throw error;
  }
}

// `--no` keeps npx from looking for the name on the registry.
const npx = (cwd, ...args) => run(cwd, "npx", "--no", "--", ...args);
const read = (...parts) => readFileSync(join(...parts), "utf8");

function write(folder, files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}

/** Installs into a new folder, and checks after `use` that nothing wrote inside the package. */
function withInstall(host, packages, use) {
  // `engine-strict` turns a dependency that does not support this Node from a warning into a failure.
  write(host, { "package.json": '{ "type": "module" }', ".npmrc": "allow-git=root\nengine-strict=true\n" });
  run(host, "npm", "install", "--no-audit", "--no-fund", "--prefer-offline", "--loglevel", "error", ...packages);
  const folder = join(host, "node_modules/eci-report");
  const list = () =>
    readdirSync(folder, { recursive: true }).map((path) => `${path} ${statSync(join(folder, path)).mtimeMs}`);
  const installed = list();
  use();
  assert.deepEqual(list(), installed, "something wrote inside the package");
}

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

const { "report.config.ts": _, ...OWN_REPORT } = walkThroughFiles("own-report");

/** The whole report on the sample, with the tutorial's steps, in the folder that installed the package. */
function checkTarball(folder) {
  run(ROOT, "npm", "pack", "--silent", "--pack-destination", folder);
  const checkers = ["@astrojs/check", "typescript"].map((name) => `${name}@${devDependencies[name]}`);
  const report = join(folder, "host");
  withInstall(report, [join(folder, readdirSync(folder)[0]), ...checkers], () => {
    npx(report, "eci-report", "init", ".");
    write(report, { ...OWN_REPORT, ...walkThroughFiles("tutorial"), "content/typed-use.ts": TYPED_USE });
    npx(report, "eci-report", "analyse", "--quick");
    const study = "content/studies/saturation.ts";
    write(report, { [study]: read(report, study).replace("THRESHOLD = 0.9", "THRESHOLD = 0.3") });
    npx(report, "eci-report", "build", "--quick");
    for (const route of ["", "part-1", "part-2", "explore", "data", "reproduction", "gaps", "notes", "saturation"]) {
      assert.match(read(report, "dist", route, "index.html"), /<h1/, `/${route} has no heading`);
    }
    assert.ok(JSON.parse(read(report, "dist/results/values.json"))["step.focus"].se > 0, "there is no estimate");
    assert.match(npx(report, "eci-report", "diff", "artifacts", "dist"), /flipped.*Most benchmarks are solved/s);
    npx(report, "astro", "check");
  });
}

/** The same files again, so it is enough that what `prepare` builds is there: the kernel and the library. */
function checkGit(folder) {
  const [host, report] = [join(folder, "host"), join(folder, "beside")];
  withInstall(host, [`git+${pathToFileURL(join(ROOT, ".git"))}`], () => {
    npx(host, "eci-report", "init", "../beside");
    for (const name of ["posts", "pages"]) rmSync(join(report, "content", name), { recursive: true });
    const studies = ["eci-report/studies/step", "./content/studies/*"];
    write(report, { ...OWN_REPORT, "report.config.ts": `export default ${JSON.stringify({ studies })};` });
    npx(report, "astro", "build");
    assert.match(read(report, "dist/gaps/index.html"), /data-key="gaps\.all"/);
    assert.ok(JSON.parse(read(report, "dist/results/values.json"))["step.focus"].se > 0, "there is no estimate");
    assert.match(run(report, process.execPath, "library.mjs"), /Gryphon.*study: 'gaps'/s);
  });
}

const CHECKS = { tarball: checkTarball, git: checkGit };
const scratch = mkdtempSync(join(tmpdir(), "eci-report-install-"));
console.log(`Installing under ${scratch}, which is kept if a check fails.`);
for (const kind of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(CHECKS)) {
  mkdirSync(join(scratch, kind));
  CHECKS[kind](join(scratch, kind));
  console.log(`The ${kind} install builds a site.`);
}
rmSync(scratch, { recursive: true });
