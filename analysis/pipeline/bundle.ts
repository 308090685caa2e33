import { existsSync } from "node:fs";
import { SourceMap } from "node:module";
import { basename, join, resolve } from "node:path";
import type { BuildOptions } from "esbuild";
import { bundle, bundleOptions, bundleProblem, isBuildFailure, sourcePath } from "../config/modules.ts";
import { type Problem, ReportError } from "../core/errors.ts";
import { sha256 } from "../core/hash.ts";
import { PACKAGE_ROOT } from "../core/package.ts";
import type { Cache } from "./cache.ts";
import { BUNDLE_NAME } from "./evaluate.ts";
import { remember } from "./remember.ts";

/** Only the names of output files depend on it, since nothing is written. */
const OUT = "bundles";

function studyOptions(root: string, files: string[]) {
  return {
    ...bundleOptions(root),
    entryPoints: files.map((file, index) => ({ in: file, out: String(index) })),
    outdir: OUT,
    format: "cjs",
    // No Node modules: a study that read a file would depend on what its cache key cannot see.
    platform: "browser",
    banner: { js: '"use strict";' },
    minifyWhitespace: true,
    legalComments: "none",
  } satisfies BuildOptions;
}

/** The hash of what a bundle does. It has no comments or line ends, and the paths that esbuild leaves are taken out. */
export function hashCode(code: string): string {
  return sha256(code.replace(/(__commonJS|__esm)\(\{(async ?)?"[^"]*"/g, "$1({$2"));
}

/** The entry of the shared bundle: by file, a function that loads that study. */
function sharedEntry(root: string, files: string[]): Pick<BuildOptions, "stdin"> {
  const loaders = files.map((file) => `${JSON.stringify(file)}: () => require(${JSON.stringify(file)}).default`);
  return { stdin: { contents: `export default { ${loaders.join(", ")} };`, resolveDir: root } };
}

/**
 * All the studies in one, which is what the workers run. With a copy of the engine in each study, they would spend a
 * fifth of their time compiling it again.
 */
export interface SharedBundle {
  files: string[];
  code: string;
}

export interface Bundles {
  /** By file, each study with all that it imports and nothing else, which is what its hash is taken of. */
  own: Map<string, string>;
  shared: SharedBundle;
  /** Every file that went into them. */
  imported: string[];
}

/** In one build, so that the engine is parsed once, and no edit can come between what is hashed and what is run. */
async function bundleAll(root: string, files: string[]): Promise<Bundles> {
  const options = { ...studyOptions(root, files), ...sharedEntry(root, files), metafile: true as const };
  const { outputFiles, metafile } = await bundle(options);
  const imported = Object.keys(metafile.inputs).map((path) => resolve(root, path));
  const outputs = new Map(outputFiles.map(({ path, text }) => [basename(path, ".js"), text]));
  const own = new Map(files.map((file, index) => [file, outputs.get(String(index)) as string]));
  return { own, shared: { files, code: outputs.get("stdin") as string }, imported: imported.filter(existsSync) };
}

/** Halves the files until it has those that cannot be bundled. */
async function findBroken(root: string, files: string[]): Promise<string[]> {
  const builds = await bundle(studyOptions(root, files)).then(Boolean, () => false);
  if (builds) return [];
  if (files.length === 1) return files;
  const halves = [files.slice(0, files.length >> 1), files.slice(files.length >> 1)];
  return (await Promise.all(halves.map((some) => findBroken(root, some)))).flat();
}

/** Bundles the studies that can be, and says what is wrong with the rest. */
export async function bundleStudies(root: string, files: string[]): Promise<Bundles & { problems: Problem[] }> {
  try {
    return { ...(await bundleAll(root, files)), problems: [] };
  } catch (error) {
    if (!isBuildFailure(error)) throw error;
    const problems = error.errors.map((message) => addHint(bundleProblem(root, message)));
    const broken = await findBroken(root, files);
    if (broken.length === 0) throw new ReportError(problems);
    const rest = await bundleStudies(
      root,
      files.filter((file) => !broken.includes(file)),
    );
    return { ...rest, problems: [...problems, ...rest.problems] };
  }
}

function addHint(problem: Problem): Problem {
  if (!/Could not resolve "(node:|fs|path)/.test(problem.message)) return problem;
  return { ...problem, hint: "A study cannot use Node's modules. To read a .json or .csv file, import it." };
}

export function bundleWorker(cache: Cache): Promise<string> {
  const entry = join(PACKAGE_ROOT, "analysis/pipeline/worker.ts");
  return remember(cache, entry, async () => {
    const { outputFiles } = await bundle({ ...studyOptions(PACKAGE_ROOT, [entry]), platform: "node" });
    // All that it imports is the package's own code, which `remember` follows by itself.
    return { value: outputFiles[0].text, files: [] };
  });
}

export interface Frame {
  file: string;
  line: number;
}

/** The source lines behind an error, innermost first. `from` is a study's file, or the shared bundle. */
export async function traceError(root: string, from: string | SharedBundle, error: Error): Promise<Frame[]> {
  const options =
    typeof from === "string"
      ? studyOptions(root, [from])
      : { ...studyOptions(root, []), ...sharedEntry(root, from.files) };
  // Only now, since a run that goes well has no use for the map.
  const built = await bundle({ ...options, sourcemap: "external" }).catch(() => undefined);
  const mapFile = built?.outputFiles.find(({ path }) => path.endsWith(".map"));
  if (!mapFile) return [];
  const map = new SourceMap(JSON.parse(mapFile.text));
  return [...(error.stack ?? "").matchAll(new RegExp(`${BUNDLE_NAME}:(\\d+):(\\d+)`, "g"))].flatMap(
    ([, line, column]) => {
      const entry = map.findEntry(Number(line) - 1, Number(column) - 1);
      if (!("originalSource" in entry)) return [];
      const source = resolve(root, OUT, decodeURIComponent(entry.originalSource));
      return [{ file: sourcePath(root, source), line: entry.originalLine + 1 }];
    },
  );
}
