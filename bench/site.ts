import { cpSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { median, range } from "../analysis/core/statistics.ts";
import { CATALOGUE_FILE } from "../analysis/data/catalogue.ts";
import { type Cost, timeCommand } from "./whole.ts";

const PACKAGE = join(import.meta.dirname, "..");
const EDITED = "content/posts/part-1/11-conclusion.mdx";
const RUNS = 3;

/** A copy of this report that can be edited, with no cache. */
export function copyReport(): string {
  const root = join(PACKAGE, ".eci-report/bench/report");
  rmSync(root, { recursive: true, force: true });
  for (const name of ["content", "public"]) cpSync(join(PACKAGE, name), join(root, name), { recursive: true });
  const config = readFileSync(join(PACKAGE, "report.config.ts"), "utf8");
  const moved = config.replace(/"((?:\.\.\/shared\/)?data)"/g, (_, folder) => JSON.stringify(join(PACKAGE, folder)));
  writeFileSync(join(root, "report.config.ts"), moved);
  // Without the list of snapshots, the copy would be a report on the built-in sample.
  for (const name of ["astro.config.mjs", CATALOGUE_FILE]) cpSync(join(PACKAGE, name), join(root, name));
  mkdirSync(join(root, "node_modules"));
  symlinkSync(PACKAGE, join(root, "node_modules/eci-report"), "junction");
  symlinkSync(join(PACKAGE, "node_modules/astro"), join(root, "node_modules/astro"), "junction");
  return root;
}

/** Adds a sentence to Part 1 that no earlier call added, and returns it. */
export function editSentence(root: string): string {
  const file = join(root, EDITED);
  const text = readFileSync(file, "utf8");
  const sentence = `This is a ${"very ".repeat(text.split("new sentence").length)}new sentence.`;
  writeFileSync(file, `${text}\n${sentence}\n`);
  return sentence;
}

/** The median of some builds, each after one edit, with a cache that an earlier build has filled. */
export function timeWarmBuild(root: string, options: string[]): Cost {
  const runs = range(RUNS).map(() => {
    editSentence(root);
    return timeCommand(["build", ...options], root);
  });
  return {
    seconds: median(runs.map(({ seconds }) => seconds)),
    megabytes: Math.max(...runs.map(({ megabytes = 0 }) => megabytes)),
  };
}
