import { SourceMap } from "node:module";
import { join, resolve } from "node:path";
import type { BuildOptions } from "esbuild";
import { bundle, bundleOptions, bundleProblem, isBuildFailure, sourcePath } from "../config/modules.ts";
import { PACKAGE_ROOT } from "../config/package.ts";
import { type Problem, ReportError } from "../errors.ts";
import { sha256 } from "../snapshot/hash.ts";
import { BUNDLE_NAME } from "./evaluate.ts";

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

/** Bundles each study with all that it imports, or gives the reason why it cannot be. */
export async function bundleStudies(root: string, files: string[]): Promise<(string | ReportError)[]> {
  try {
    // In one build, so that the engine is parsed once.
    const { outputFiles } = await bundle(studyOptions(root, files));
    const code = new Map(outputFiles.map(({ path, text }) => [path, text]));
    return files.map((_, index) => code.get(join(root, OUT, `${index}.js`)) ?? outputFiles[index].text);
  } catch (error) {
    if (!isBuildFailure(error)) throw error;
    if (files.length === 1)
      return [new ReportError(error.errors.map((message) => addHint(bundleProblem(root, message))))];
    const half = files.length >> 1;
    const halves = [files.slice(0, half), files.slice(half)].map((some) => bundleStudies(root, some));
    return (await Promise.all(halves)).flat();
  }
}

function addHint(problem: Problem): Problem {
  if (!/Could not resolve "(node:|fs|path)/.test(problem.message)) return problem;
  return { ...problem, hint: "A study cannot use Node's modules. To read a .json or .csv file, import it." };
}

export async function bundleWorker(): Promise<string> {
  const entry = join(PACKAGE_ROOT, "analysis/pipeline/worker.ts");
  const { outputFiles } = await bundle({ ...studyOptions(PACKAGE_ROOT, [entry]), platform: "node" });
  return outputFiles[0].text;
}

export interface Frame {
  file: string;
  line: number;
}

/** The source lines behind an error thrown in a study's bundle, innermost first. The map is made only now. */
export async function traceError(root: string, file: string, error: Error): Promise<Frame[]> {
  const built = await bundle({ ...studyOptions(root, [file]), sourcemap: "external" }).catch(() => undefined);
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
