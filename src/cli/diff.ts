import { mkdir, writeFile } from "node:fs/promises";
import { dirname, extname } from "node:path";
import { findProject } from "../../analysis/config/project.ts";
import { compareReports, type Diff, hasChanges } from "../review/diff/compare.ts";
import { drawingCss } from "../review/diff/drawings.ts";
import { openSides } from "../review/diff/sides.ts";
import { withoutFolds } from "../review/write/fold.ts";
import { writeHtml } from "../review/write/html.ts";
import { writeJson } from "../review/write/json.ts";
import { writeMarkdown } from "../review/write/markdown.ts";
import { outlineDiff } from "../review/write/outline.ts";
import { writeText } from "../review/write/text.ts";
import { kindOf } from "./kinds.ts";
import type { AnalysisFlags } from "./options.ts";

const WRITERS = {
  text: (diff) => writeText(outlineDiff(diff)),
  markdown: (diff) => writeMarkdown(outlineDiff(diff)),
  json: writeJson,
  html: (diff) => writeHtml(`Changes from ${diff.old} to ${diff.new}`, outlineDiff(diff), drawingCss()),
} satisfies Record<string, (diff: Diff) => string>;

type Format = keyof typeof WRITERS;

const BY_ENDING: Record<string, Format> = { ".json": "json", ".html": "html", ".htm": "html" };

export interface DiffFlags extends AnalysisFlags {
  format?: Format;
  out?: string[];
  failOn?: "claims" | "any";
}

/** Nothing folds in a terminal or a log, so without a format they get only the part that stands in the open. */
function writeShown(diff: Diff): string {
  const { isTTY, columns } = process.stdout;
  if (!isTTY) return writeMarkdown(withoutFolds(outlineDiff(diff)));
  return writeText(outlineDiff(diff), { columns, hasStyles: process.stdout.hasColors() });
}

/** Writes the diff, and returns whether it holds what `--fail-on` asks about. */
export async function runDiff(old: string, now: string, flags: DiffFlags): Promise<boolean> {
  const project = await findProject();
  const [before, after] = await openSides([old, now], project, flags, kindOf);
  const diff = await compareReports(before, after, kindOf(after.manifest), project);
  for (const file of flags.out ?? []) {
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, WRITERS[flags.format ?? BY_ENDING[extname(file).toLowerCase()] ?? "markdown"](diff));
  }
  if (!flags.out) process.stdout.write(flags.format ? WRITERS[flags.format](diff) : writeShown(diff));
  return flags.failOn === "claims" ? diff.claims.length > 0 : flags.failOn === "any" && hasChanges(diff);
}
