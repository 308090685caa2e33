import { realpathSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { readArtifacts } from "../../../analysis/artifacts/read.ts";
import { workFolder } from "../../../analysis/artifacts/work-folder.ts";
import { findProject, type Project } from "../../../analysis/config/project.ts";
import { ReportError } from "../../../analysis/core/errors.ts";
import { count } from "../../../analysis/core/words.ts";
import { TOLERANCE } from "../../changes/tolerance.ts";
import { isEdition, readRecord } from "../../editions/read.ts";
import type { Findings, KindOf } from "../kind.ts";
import { listMismatches } from "../mismatches.ts";
import { tidy } from "../write/blocks.ts";
import { openEdition } from "./edition.ts";
import { type Examination, examine, type Subject } from "./examine.ts";
import { checkIntact } from "./served.ts";
import { hasPages } from "./site.ts";

/** Of each file, where other code may account for thousands. */
const MOST_BY_OTHER_CODE = 10;

/** Loading a project runs its config, so the search for one never starts inside the folder under test. */
function findTrustedProject(dir: string): Promise<Project> {
  const suspect = realpathSync(dir);
  const isInside = join(process.cwd(), sep).startsWith(join(suspect, sep));
  return findProject(isInside ? dirname(suspect) : process.cwd());
}

function describeChecked({ report: { values, tables, prose } }: Subject, { checked }: Examination): string {
  const artifacts = [
    count(Object.keys(values).length, "value"),
    count(Object.keys(tables).length, "table"),
    count(prose.claims.filter(({ context }) => !context).length, "claim"),
  ];
  const pages = checked
    ? `${count(checked.numbers, "marked number")} and the other text of ${count(checked.pages, "page")}, and ${count(checked.figureFiles, "file")} of figures`
    : "it has no pages";
  return `Checked ${artifacts.join(", ")}; ${pages}.`;
}

function describeOtherCode({ edition }: Subject, { otherCode }: Examination): string[] {
  if (otherCode.length === 0) return [];
  const how = otherCode.join("; ");
  if (!edition)
    return [
      `note: The code that runs this check differs from the code that built it: ${how}. A mismatch may be due to that.`,
    ];
  return [
    `Edition ${edition.name} was made by other code (eci-report ${edition.madeWith.version}). Since then, ${how}.`,
    "Its files are as they were frozen, so a mismatch need not be an error in it.",
    `To check it with its own code, check out the commit that added editions/${edition.name}, install, and run this again.`,
  ];
}

function conclude({ dir, edition }: Subject, { mismatches, unchecked }: Examination): string {
  if (mismatches.length > 0) return `Not verified: ${count(mismatches.length, "mismatch", "mismatches")}.`;
  const what = edition
    ? `edition ${edition.name} is as it was frozen, and its results follow from its data and settings`
    : `the results in ${dir} follow from the data and settings that it carries`;
  return `Verified: ${what}.${unchecked ? ` Other code rendered it, so ${count(unchecked, "file is", "files are")} checked only in part.` : ""}`;
}

function print(dir: string, { mismatches, notes }: Findings, closing: string[], most?: number): boolean {
  const lines = [
    ...listMismatches(dir, mismatches, most).map((line) => `mismatch: ${line}`),
    ...notes.map((note) => `note: ${note}`),
    ...closing,
  ];
  console.log(lines.map(tidy).join("\n"));
  return mismatches.length === 0;
}

/** Prints what it checked and found, and returns whether all is as it should be. */
export async function runVerify(
  dir: string,
  kindOf: KindOf,
  { threads, data = [] }: { threads?: number; data?: string[] } = {},
): Promise<boolean> {
  const edition = isEdition(dir) ? await readRecord(dir) : undefined;
  const report = edition ? undefined : await readArtifacts(dir);
  if (data.length > 0 && edition?.cells !== false)
    throw new ReportError({
      message: `--data is for an edition without its scores, which ${dir} is not.`,
      hint: "Leave it out.",
    });
  const project = await findTrustedProject(dir);
  const intact = edition ? await checkIntact(edition, project) : { mismatches: [], notes: [] };
  if (intact.mismatches.length > 0)
    return print(dir, intact, [`Not verified: edition ${edition?.name} is not as it was frozen.`]);

  const { path: scratch } = workFolder(project.scratch, "verify");
  const subject: Subject = report
    ? { dir, report, site: relative(dir, report.folder) !== "" || hasPages(dir) ? dir : undefined }
    : { dir, edition, ...(await openEdition(edition as NonNullable<typeof edition>, project, scratch, data)) };
  const found = await examine(subject, { project, kind: kindOf(subject.report.manifest), scratch, threads });
  const closing = [
    ...describeOtherCode(subject, found),
    describeChecked(subject, found),
    `Tolerance: ${TOLERANCE}.`,
    conclude(subject, found),
  ];
  const most = edition && found.otherCode.length > 0 ? MOST_BY_OTHER_CODE : undefined;
  return print(dir, { ...found, notes: [...intact.notes, ...found.notes] }, closing, most);
}
