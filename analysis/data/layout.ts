import { basename, dirname, resolve } from "node:path";
import { ReportError } from "../core/errors.ts";
import { someOf } from "../core/words.ts";
import { isBook, isFolder, isTable, listFolder, listZip, type Member, readFile, stemOf } from "./files.ts";
import { type Book, openBook } from "./formats/book.ts";
import type { InputSettings } from "./options.ts";
import { hasColumns, type TableFile, type TableSource } from "./table/read.ts";
import { looseKey, quote } from "./table/text.ts";
import { isZip, unpack } from "./zip.ts";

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

export interface RawLayout {
  kind: "raw";
  benchmarks: TableFile;
  models: TableFile;
  /** A file of results, by the name that the list of benchmarks gives it. */
  results(name: string): TableFile | undefined;
  published?: TableFile;
}

/** Which of the known arrangements of files an input is, and its parts. */
export type Layout = TableLayout | RawLayout;

const PUBLISHED_FOLDER = "epoch_capabilities_index";
const PROCESSED_HEADINGS = ["performance", "benchmark", "benchmark_release_date"];
const SIDE_TABLES = ["models", "benchmarks"];

export async function findLayout(path: string, settings: InputSettings): Promise<Layout> {
  if (!isFolder(path)) return findFileLayout({ name: path, bytes: readFile(path, settings.limits) }, settings);
  const members = listFolder(path, settings.limits);
  const zips = members.filter(({ name }) => /\.zip$/i.test(name));
  const isZipAlone = zips.length === 1 && !members.some(({ name }) => isTable(name));
  return isZipAlone ? findLayout(zips[0].name, settings) : arrange(path, members, settings);
}

/** Every file whose content, or mere presence, can bear on what a path gives. */
export function filesBehind(path: string, { limits, sideTables }: InputSettings): string[] {
  const isBeside = ({ name }: Member): boolean => [...SIDE_TABLES, "eci_scores"].includes(stemOf(name));
  const isData = ({ name }: Member): boolean => isTable(name) || isBook(name) || /\.zip$/i.test(name);
  const own = isFolder(path)
    ? listFolder(path, limits).filter(isData)
    : [{ name: path }, ...listFolder(dirname(path), limits, 0).filter(isBeside).filter(isData)];
  const sides = sideTables === undefined ? [] : listFolder(sideTables, limits, 0).filter(isBeside).filter(isData);
  return [...own, ...sides].map(({ name }) => resolve(name));
}

/** The layout of a file whose bytes are at hand. Its side tables are sought beside the path that names it. */
export async function findFileLayout(file: TableFile, settings: InputSettings): Promise<Layout> {
  if (isZip(file.bytes)) {
    const zip = Buffer.from(file.bytes);
    const names = await unpack(file.name, zip, settings.limits, () => false);
    if (!names.has("xl/workbook.xml")) return findZipLayout(file.name, zip, settings);
  }
  const beside = listFolder(dirname(file.name), settings.limits, 0).filter(
    ({ name }) => basename(name) !== basename(file.name),
  );
  const layout = await arrangeTable(file, beside, settings);
  // Whoever names a file has not asked for the published index of whatever else is in its folder.
  return layout.kind === "processed" ? { ...layout, published: topmost(beside, "eci_scores")?.open() } : layout;
}

export async function findZipLayout(name: string, zip: Buffer, settings: InputSettings): Promise<Layout> {
  return arrange(name, await listZip(name, zip, settings.limits), settings);
}

async function arrange(path: string, members: Member[], settings: InputSettings): Promise<Layout> {
  const tables = members.filter(({ name }) => isTable(name));
  const main = topmost(tables, "benchmark_metadata", "scores", "eci_benchmarks");
  if (main && stemOf(main.name) === "benchmark_metadata") return arrangeRaw(path, main, below(main, tables));
  if (
    !main &&
    tables.some(({ name }) => /^(model_metadata|epoch_capabilities_index|.*_external)$/.test(stemOf(name)))
  ) {
    throw lacking(path, "benchmark_metadata.csv");
  }
  const chosen = main ?? chooseScores(path, members);
  const beside = below(chosen, members).filter(
    (member) => member !== chosen && member.parts.length === chosen.parts.length,
  );
  const layout = await arrangeTable(chosen.open(), beside, settings);
  const rivals = beside.filter(({ name }) => isBook(name) && stemOf(name) === "scores");
  return {
    ...layout,
    published: topmost(beside, "eci_scores")?.open(),
    notices: [...layout.notices, ...rivals.map((rival) => passedOver(chosen, rival))],
  };
}

/** Without a scores.csv: the only table in text, else the workbook or JSON file named `scores`, else the only one. */
function chooseScores(path: string, members: Member[]): Member {
  const files = members.filter(({ name }) => (isTable(name) || isBook(name)) && !/^e[cd]i_scores$/.test(stemOf(name)));
  const mains = files.filter(({ name }) => !SIDE_TABLES.includes(stemOf(name)));
  const choices = [
    mains.filter(({ name }) => isTable(name)),
    mains.filter(({ name }) => stemOf(name) === "scores"),
    mains,
    files,
  ];
  const chosen = choices.find(({ length }) => length === 1)?.[0];
  if (chosen) return chosen;
  const held = files.length > 0 ? ` It holds ${someOf(files.map(({ name }) => basename(name)))}.` : "";
  throw new ReportError({
    file: path,
    message: `There is no scores.csv here, and no benchmark_metadata.csv as in Epoch's zip.${held}`,
    hint: "Give the table of scores itself, or name it scores.csv.",
  });
}

async function arrangeTable(file: TableFile, beside: Member[], settings: InputSettings): Promise<TableLayout> {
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

function passedOver(chosen: { name: string }, other: { name: string }): string {
  return `${basename(chosen.name)} was read, and ${basename(other.name)} was not.`;
}

function arrangeRaw(path: string, benchmarks: Member, tables: Member[]): Layout {
  const inputs = tables.filter(({ parts }) => !parts.slice(benchmarks.parts.length - 1, -1).includes(PUBLISHED_FOLDER));
  const models = topmost(inputs, "model_metadata");
  if (!models) throw lacking(path, "model_metadata.csv");
  return {
    kind: "raw",
    benchmarks: benchmarks.open(),
    models: models.open(),
    results: (name) => topmost(inputs, stemOf(name))?.open(),
    published: topmost(tables, "eci_scores")?.open(),
  };
}

/** The files in a member's folder and under it. */
function below(member: Member, members: Member[]): Member[] {
  const folder = member.parts.slice(0, -1);
  return members.filter(({ parts }) => folder.every((part, depth) => parts[depth] === part));
}

/** The table in text of one of these names that lies nearest the top. There must be just one. */
function topmost(members: Member[], ...stems: string[]): Member | undefined {
  const named = members.filter(({ name }) => isTable(name) && stems.includes(stemOf(name)));
  const depth = Math.min(...named.map(({ parts }) => parts.length));
  const nearest = named.filter(({ parts }) => parts.length === depth);
  if (nearest.length <= 1) return nearest[0];
  throw new ReportError({
    message: `It is not clear which of these to read: ${someOf(nearest.map(({ name }) => name))}.`,
    hint: "Give a folder or file that holds only one snapshot.",
  });
}

function lacking(file: string, missing: string): ReportError {
  return new ReportError({
    file,
    message: `${missing} is missing. This looks like the old layout of Epoch's zip, which has no metadata files and so does not say which column holds each score, how to rescale it, or which versions are one model.`,
    hint: "Use a zip in today's layout, with benchmark_metadata.csv and model_metadata.csv; `eci-report fetch` gets one.",
  });
}
