import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ReportError } from "../core/errors.ts";
import { compareText } from "../core/names.ts";
import { someOf } from "../core/words.ts";

/** Lists what we wrote into an output folder, which is all that we may later delete. */
export const MARKER = ".eci-report-output";

const HEADING = "# eci-report wrote these files, and replaces them on its next run.";

/** What a file manager leaves in any folder that is opened. */
const LITTER = new Set([".DS_Store", "Thumbs.db", "desktop.ini"]);

/** Every file and link below a folder. Links are not followed. */
function walk(folder: string): string[] {
  const entries = readdirSync(folder, { withFileTypes: true }).filter(({ name }) => !LITTER.has(name));
  return entries.flatMap(({ name }, at) =>
    entries[at].isDirectory() ? walk(join(folder, name)).map((path) => `${name}/${path}`) : name,
  );
}

export function markFolder(folder: string): void {
  const files = walk(folder)
    .filter((file) => file !== MARKER)
    .sort(compareText);
  writeFileSync(join(folder, MARKER), `${[HEADING, ...files].join("\n")}\n`);
}

/** Throws unless replacing the folder would lose nothing but our own earlier output. `shown` is its name in messages. */
export function checkOwnership(folder: string, shown: string): void {
  const stats = statSync(folder, { throwIfNoEntry: false });
  if (!stats) return;
  if (!stats.isDirectory()) throw new ReportError({ message: `${shown} is a file.`, hint: "Give --out a folder." });
  const names = readdirSync(folder).filter((name) => !LITTER.has(name));
  if (names.length === 0) return;
  if (!names.includes(MARKER)) {
    throw new ReportError({
      message: `${shown} is not empty and eci-report did not write it, so it is left as it is.`,
      hint: "Give --out a new or empty folder.",
    });
  }
  const ours = new Set([MARKER, ...readFileSync(join(folder, MARKER), "utf8").split(/\r?\n/)]);
  const foreign = walk(folder).filter((file) => !ours.has(file));
  if (foreign.length > 0) {
    throw new ReportError({
      message: `${shown} holds files that eci-report did not write, so it is left as it is: ${someOf(foreign, 5)}.`,
      hint: "Move them out, or give --out another folder. Files that belong in the site go in the project's public/ folder.",
    });
  }
}
