import { join } from "node:path";
import type { Files } from "../../analysis/artifacts/write.ts";
import { type Problem, ReportError } from "../../analysis/core/errors.ts";
import { isFolder, isTable, listFolder, type Member, stemOf } from "../../analysis/data/files.ts";
import { inputSchema } from "../../analysis/data/options.ts";
import { SAVE_AS_CSV } from "../../analysis/data/table/header.ts";
import { gather } from "../../analysis/data/table/problems.ts";
import { writeCsv } from "../../analysis/data/table/write.ts";
import { filesIn } from "../site/content.ts";
import { COLUMNS, SHEET_NAMES } from "./sheets/columns.ts";
import { readSheets, type SheetFiles } from "./sheets/read.ts";
import type { SheetName, Sheets } from "./sheets/types.ts";

export const FINDINGS = "findings.md";

/** Where artifacts carry their input, as a folder that `readEvaluation` reads again. */
export const CARRIED = "inputs";

/** What an author's folder holds. */
export interface Evaluation {
  folder: string;
  sheets: Sheets;
  /** The text of `findings.md`, or the empty string. */
  findings: string;
  /** What the author should know of how the folder was read, as whole sentences. */
  notices: string[];
}

const nameOf = ({ parts }: Member): string => parts.join("/");

/** A sheet that is downloaded from a workbook is named "Workbook - grades.csv". */
function isNamed(member: Member, sheet: SheetName): boolean {
  return (
    stemOf(nameOf(member).replace(/\.(xlsx?|ods|numbers)$/, ""))
      .split(" - ")
      .at(-1) === sheet
  );
}

function findSheet(folder: string, members: Member[], sheet: SheetName): Member | undefined {
  const named = members.filter((member) => isNamed(member, sheet));
  const [first, second] = named.filter((member) => isTable(member.name));
  if (second) {
    const message = `This file and ${second.name} could both be the ${sheet} sheet.`;
    throw new ReportError({ file: first.name, message, hint: "Move one of them out of the folder." });
  }
  if (first) return first;
  if (named.length > 0)
    throw new ReportError({ file: named[0].name, message: "It is no CSV file.", hint: SAVE_AS_CSV });
  if (sheet === "events") return undefined;
  const hint = `Its columns are ${Object.keys(COLUMNS[sheet]).join(", ")}.`;
  throw new ReportError({ file: join(folder, `${sheet}.csv`), message: "The file is missing.", hint });
}

function listMembers(folder: string): Member[] {
  const hint = "Give the folder that holds the grade sheets. `eci-report init --scorecard DIR` starts one.";
  if (!isFolder(folder)) throw new ReportError({ message: `${folder} is a file.`, hint });
  const members = listFolder(folder, inputSchema.parse({}).limits, 0);
  if (members.some((member) => SHEET_NAMES.some((sheet) => isNamed(member, sheet)))) return members;
  throw new ReportError({ message: `${folder} has none of tasks.csv, rubric.csv, runs.csv and grades.csv.`, hint });
}

function findingsAmong(members: Member[]): string {
  const file = members.find((member) => nameOf(member) === FINDINGS)?.open();
  const text = new TextDecoder().decode(file?.bytes).replace(/\r\n?/g, "\n");
  if (!text.includes("\ufffd")) return text;
  throw new ReportError({ file: file?.name, message: "It is not UTF-8 text.", hint: "Save it as UTF-8." });
}

export function readFindings(folder: string): string {
  return findingsAmong(listMembers(folder));
}

/** Throws every fault in the folder's sheets at once. */
export function readEvaluation(folder: string): Evaluation {
  const members = listMembers(folder);
  const problems: Problem[] = [];
  const files: SheetFiles = {};
  for (const sheet of SHEET_NAMES) files[sheet] = gather(problems, () => findSheet(folder, members, sheet)?.open());
  const findings = gather(problems, () => findingsAmong(members)) ?? "";
  const { sheets, notices } = readSheets(files, problems);
  // A misnamed events.csv would otherwise cost nobody a point, without a word.
  const unread = members.filter((member) => isTable(member.name) && !SHEET_NAMES.some((name) => isNamed(member, name)));
  const ignored = unread.map(
    (member) => `${nameOf(member)} was not read: it is not named after any of the five sheets.`,
  );
  return { folder, sheets, findings, notices: [...ignored, ...notices] };
}

/** Writes the sheets as they were understood, without any other column, beside the findings and their images. */
export function evaluationFiles({ folder, sheets, findings }: Evaluation): Files {
  const files: Files = { ...filesIn(folder, "public/**"), ...(findings && { [FINDINGS]: () => findings }) };
  for (const name of SHEET_NAMES) files[`${name}.csv`] = () => writeCsv(sheets[name], Object.keys(COLUMNS[name]));
  return Object.fromEntries(Object.entries(files).map(([path, make]) => [`${CARRIED}/${path}`, make]));
}
