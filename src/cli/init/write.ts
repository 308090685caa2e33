import { existsSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { globSync } from "tinyglobby";
import { ReportError } from "../../../analysis/core/errors.ts";
import { someOf } from "../../../analysis/core/words.ts";

/** Contents by path. */
export type Files = Record<string, string | Uint8Array>;

/** Every file below a folder, by its path under `prefix`. */
export function readFolder(folder: string, prefix: string): Files {
  const files = globSync("**", { cwd: folder }).sort();
  return Object.fromEntries(files.map((path) => [join(prefix, path), readFileSync(join(folder, path))]));
}

/** Writes all of the files or none, and overwrites nothing. Those in `optional` give way to any that exist. */
export function writeStarter(folder: string, required: Files, optional: Files = {}): void {
  if (existsSync(folder) && !statSync(folder).isDirectory()) {
    throw new ReportError({ message: `${folder} is a file.`, hint: "Give a folder." });
  }
  const exists = (path: string): boolean => existsSync(join(folder, path));
  const taken = Object.keys(required).filter(exists);
  if (taken.length > 0) {
    throw new ReportError({
      message: `${folder} already has ${someOf(taken, 3)}, so nothing was written.`,
      hint: "Give a new folder, or one with none of these files.",
    });
  }
  const files = Object.entries({ ...optional, ...required }).filter(([path]) => !exists(path));
  try {
    for (const [path, content] of files) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), content, { flag: "wx" });
    }
  } catch (error) {
    for (const [path] of files.filter(([written]) => exists(written))) rmSync(join(folder, path));
    throw error;
  }
}
