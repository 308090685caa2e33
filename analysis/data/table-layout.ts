import { basename, resolve } from "node:path";
import { ReportError } from "../core/errors.ts";
import { someOf } from "../core/words.ts";
import { isBook, isTable, listFolder, type Member, stemOf, topmost } from "./files.ts";
import { openBook } from "./formats/book.ts";
import type { InputSettings } from "./options.ts";
import { hasColumns, type TableFile, type TableSource } from "./table/read.ts";
import type { Book } from "./table/records.ts";
import { looseKey, quote } from "./table/text.ts";

/** A table of scores, a user's own or Epoch's processed one, with what lies beside it. */
export interface TableLayout {
  kind: "table" | "processed";
  scores: TableSource;
  models?: TableSource;
  benchmarks?: TableSource;
  published?: TableFile;
  /** What a reader should know of the choice of files. */
  notices: string[];
}

const PROCESSED_HEADINGS = ["performance", "benchmark", "benchmark_release_date"];
export const SIDE_TABLES = ["models", "benchmarks"];

/** Finds the scores in a file, and the side tables in it or beside it. */
export async function arrangeTable(file: TableFile, beside: Member[], settings: InputSettings): Promise<TableLayout> {
  const { limits, sideTables } = settings;
  const book = await openBook(file, limits);
  const scores = scoresIn(file, book, settings);
  const notices = [...book.notices];
  // Other programs keep a models.json too, so JSON counts as a side table only beside JSON.
  const isUsable = (name: string): boolean => isBook(name) && (/x$/i.test(name) || /json/i.test(file.name));
  const elsewhere = sideTables === undefined ? [] : listFolder(sideTables, limits, 0);

  async function sideTable(stem: string): Promise<TableSource | undefined> {
    const isNamed = (member: Member): boolean =>
      stemOf(member.name) === stem &&
      resolve(member.name) !== resolve(file.name) &&
      (isTable(member.name) || isUsable(member.name));
    const named = (elsewhere.some(isNamed) ? elsewhere : beside).filter(isNamed);
    const sheet = tableNamed(book, stem);
    const own = sheet === scores ? undefined : sheet;
    const member = topmost(named, stem) ?? named.at(0);
    const chosen = own ?? member;
    if (chosen) notices.push(...named.filter((other) => other !== chosen).map((other) => passedOver(chosen, other)));
    if (own || !member) return own;
    const side = await openBook(member.open(), limits);
    notices.push(...side.notices);
    return tableNamed(side, stem) ?? [...side.tables.values()][0];
  }

  const kind = hasColumns(scores, PROCESSED_HEADINGS) ? "processed" : "table";
  return { kind, scores, models: await sideTable("models"), benchmarks: await sideTable("benchmarks"), notices };
}

function tableNamed({ tables }: Book, wanted: string): TableSource | undefined {
  return tables.get(wanted) ?? [...tables].find(([name]) => looseKey(name) === looseKey(wanted))?.[1];
}

/** The sheet or list that the settings name, else the one named `scores`, else the only one that could hold them. */
function scoresIn(file: TableFile, book: Book, { sheet, columns }: InputSettings): TableSource {
  const names = [...book.tables.keys()];
  if (names.length === 0) throw new ReportError({ file: file.name, message: "The file is empty." });
  const mains = [...book.tables].filter(([name]) => !SIDE_TABLES.includes(looseKey(name))).map(([, table]) => table);
  const findOnly = (): TableSource | undefined =>
    [[...book.tables.values()], mains, mains.filter((table) => hasColumns(table, [columns.model ?? "model"]))].find(
      ({ length }) => length === 1,
    )?.[0];
  const scores = book.tables.get("") ?? tableNamed(book, sheet ?? "scores") ?? (sheet ? undefined : findOnly());
  if (scores) return scores;
  throw new ReportError({
    file: file.name,
    message: `It has no sheet or list of records named ${quote(sheet ?? "scores")}. It has ${someOf(names.map(quote))}.`,
    hint: "Name the one with the scores in input.sheet. If none is a table of scores, give a script that prints one.",
  });
}

export function passedOver(chosen: { name: string }, other: { name: string }): string {
  return `${basename(chosen.name)} was read, and ${basename(other.name)} was not.`;
}
