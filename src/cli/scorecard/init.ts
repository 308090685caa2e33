import { join } from "node:path";
import { PACKAGE_ROOT } from "../../../analysis/core/package.ts";
import { readFolder, writeStarter } from "../init/write.ts";

export const STARTER = join(PACKAGE_ROOT, "src/scorecard/starter");

/** Writes starter sheets. They need no config and no install, so the folder is not a project. */
export function initScorecard(folder: string): void {
  writeStarter(folder, readFolder(STARTER, ""));
  const typed = /^[\w./-]+$/.test(folder) ? folder : `"${folder}"`;
  console.log(
    [
      `Wrote starter sheets to ${folder}. Their models, grades and findings are fictional. To see the page:`,
      `  npx eci-report scorecard ${typed}`,
      "Then edit tasks.csv and rubric.csv, and put your own in runs.csv, grades.csv, events.csv and findings.md.",
    ].join("\n"),
  );
}
