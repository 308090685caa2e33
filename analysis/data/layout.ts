import { basename, dirname, resolve } from "node:path";
import { ReportError } from "../core/errors.ts";
import { someOf } from "../core/words.ts";
import { isBook, isFolder, isTable, listFolder, listZip, type Member, readFile, stemOf, topmost } from "./files.ts";
import type { InputSettings } from "./options.ts";
import type { TableFile } from "./table/read.ts";
import { arrangeTable, passedOver, SIDE_TABLES, type TableLayout } from "./table-layout.ts";
import { isZip, unpack } from "./zip.ts";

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

function lacking(file: string, missing: string): ReportError {
  return new ReportError({
    file,
    message: `${missing} is missing. This looks like the old layout of Epoch's zip, which has no metadata files and so does not say which column holds each score, how to rescale it, or which versions are one model.`,
    hint: "Use a zip in today's layout, with benchmark_metadata.csv and model_metadata.csv; `eci-report fetch` gets one.",
  });
}
