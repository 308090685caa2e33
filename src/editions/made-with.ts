import { readFileSync } from "node:fs";
import { join } from "node:path";
import { globSync } from "tinyglobby";
import { sha256 } from "../../analysis/core/hash.ts";
import { PACKAGE_ROOT, VERSION } from "../../analysis/core/package.ts";

/** Every site says in this file what rendered it, so that `verify` knows whether it can expect the same pages. */
export const RENDERER_FILE = "renderer.json";

function hashFiles(folder: string, patterns: string[]): string {
  const read = (path: string): string => readFileSync(join(folder, path), "latin1").replaceAll("\r\n", "\n");
  const paths = globSync(patterns, { cwd: folder }).sort();
  return sha256(paths.map((path) => `${path} ${sha256(read(path))}`).join("\n"));
}

export function describeRenderer(): { version: string; codeHash: string } {
  return { version: VERSION, codeHash: hashFiles(join(PACKAGE_ROOT, "src"), ["**", "!{cli,review,pdf}/**"]) };
}

/** The hash of what an author adds to the pages. A note is left out, since an edition keeps its own. */
export function hashContent(root: string): string {
  return hashFiles(root, ["{content,public}/**", "src/pages/**", "!content/changes/**"]);
}
