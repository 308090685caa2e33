// Bundles the command line, which then starts several times faster than it does from TypeScript.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, renameSync, rmSync, statSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const BUNDLES = join(ROOT, ".eci-report/cli");
const HOUR = 3_600_000;

/** Pure libraries of many small files, which Node takes longer to find than to run. */
const SLOW_TO_LOAD = /^(zod|date-fns|yaml|unified|commander|csv-|d3-|remark-|mdast-|unist-)/;

function sourceHash() {
  const sources = ["analysis", "cli", "src"].flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true })
      .filter((file) => /\.(ts|json)$/.test(file))
      .map((file) => join(folder, file)),
  );
  const hash = createHash("sha256");
  for (const file of [...sources.sort(), "scripts/build-cli.js", "node_modules/.package-lock.json"]) {
    if (existsSync(join(ROOT, file))) hash.update(file).update(readFileSync(join(ROOT, file)));
  }
  return hash.digest("hex").slice(0, 20);
}

/** Keeps `import.meta` pointing at each source file, so that code finds the files beside it as it would unbundled. */
function keepLocations(outdir) {
  return {
    name: "keep-locations",
    setup(bundler) {
      bundler.onLoad({ filter: /\.ts$/ }, ({ path }) => {
        const url = `new URL(${JSON.stringify(relative(outdir, path).replaceAll(sep, "/"))}, import.meta.url)`;
        const places = {
          url: `${url}.href`,
          filename: `__fileURLToPath(${url})`,
          dirname: `__fileURLToPath(new URL(".", ${url})).slice(0, -1)`,
        };
        const pattern = /(?<!["`])import\.meta\.(url|filename|dirname)/g;
        return { contents: readFileSync(path, "utf8").replace(pattern, (_, place) => places[place]), loader: "ts" };
      });
    },
  };
}

function leavePackages(inline) {
  return {
    name: "leave-packages",
    setup(bundler) {
      bundler.onResolve({ filter: /^[@a-z]/ }, ({ path, importer }) => {
        const isInlined = !importer.endsWith(".ts") || /^eci-report(\/|$)/.test(path) || inline?.test(path);
        return isInlined ? undefined : { path, external: true };
      });
    },
  };
}

/** Writes `main.js` and its chunks into a folder. `inline` matches the packages to take into the bundle. */
export async function buildCli(outdir, inline) {
  const { build } = await import("esbuild");
  const banner = [
    'import { createRequire as __createRequire } from "node:module";',
    'import { fileURLToPath as __fileURLToPath } from "node:url";',
    "const require = __createRequire(import.meta.url);",
  ];
  await build({
    entryPoints: [join(ROOT, "cli/main.ts")],
    outdir,
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    conditions: ["eci-report-source"],
    banner: { js: banner.join("\n") },
    logLevel: "silent",
    plugins: [keepLocations(outdir), leavePackages(inline)],
  });
}

/** The path of a bundle of the sources as they now stand. It is named by their hash, so it is never stale. */
export async function ensureCli() {
  const folder = join(BUNDLES, sourceHash());
  if (!existsSync(folder)) {
    const aside = `${folder}.${process.pid}`;
    try {
      await buildCli(aside, SLOW_TO_LOAD);
      renameSync(aside, folder);
    } catch (error) {
      rmSync(aside, { recursive: true, force: true });
      // Unless another run got there first.
      if (!existsSync(folder)) throw error;
    }
    removeOldBundles();
  }
  return join(folder, "main.js");
}

/** Recent ones stay, because a command that is still running loads its chunks as it needs them. */
function removeOldBundles() {
  for (const name of readdirSync(BUNDLES)) {
    const made = statSync(join(BUNDLES, name), { throwIfNoEntry: false })?.mtimeMs;
    if (Date.now() - made > HOUR) rmSync(join(BUNDLES, name), { recursive: true, force: true });
  }
}
