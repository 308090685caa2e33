import { basename, dirname } from "node:path";
import { ReportError } from "../core/errors.ts";
import { someOf } from "../core/words.ts";
import { isFolder, isTable, listFolder, listZip, type Member, readFile, stemOf } from "./files.ts";
import type { Limits } from "./options.ts";
import { hasColumns, type TableFile } from "./table/read.ts";
import { isZip } from "./zip.ts";

/** Which of the known arrangements of files an input is, and its parts. */
export type Layout =
  | { kind: "table" | "processed"; scores: TableFile; published?: TableFile }
  | {
      kind: "raw";
      benchmarks: TableFile;
      models: TableFile;
      /** A file of results, by the name that the list of benchmarks gives it. */
      results(name: string): TableFile | undefined;
      published?: TableFile;
    };

const PUBLISHED_FOLDER = "epoch_capabilities_index";
const PROCESSED_HEADINGS = ["performance", "benchmark", "benchmark_release_date"];

export async function findLayout(path: string, limits: Limits): Promise<Layout> {
  if (!isFolder(path)) {
    const bytes = readFile(path, limits);
    if (isZip(bytes)) return findZipLayout(path, bytes, limits);
    const scores = { name: path, bytes };
    if (!hasColumns(scores, PROCESSED_HEADINGS)) return { kind: "table", scores };
    const published = topmost(listFolder(dirname(path), limits, 0), "eci_scores");
    return { kind: "processed", scores, published: published?.open() };
  }
  const members = listFolder(path, limits);
  const tables = members.filter(({ name }) => isTable(name));
  const zips = members.filter(({ name }) => /\.zip$/i.test(name));
  return tables.length === 0 && zips.length === 1 ? findLayout(zips[0].name, limits) : arrange(path, tables);
}

export async function findZipLayout(name: string, zip: Buffer, limits: Limits): Promise<Layout> {
  return arrange(name, await listZip(name, zip, limits));
}

function arrange(path: string, tables: Member[]): Layout {
  const main = topmost(tables, "benchmark_metadata", "scores", "eci_benchmarks");
  if (main && stemOf(main.name) === "benchmark_metadata") return arrangeRaw(path, main, below(main, tables));
  if (
    !main &&
    tables.some(({ name }) => /^(model_metadata|epoch_capabilities_index|.*_external)$/.test(stemOf(name)))
  ) {
    throw lacking(path, "benchmark_metadata.csv");
  }
  const candidates = tables.filter(({ name }) => !/^e[cd]i_scores$/.test(stemOf(name)));
  const chosen = main ?? (candidates.length === 1 ? candidates[0] : undefined);
  if (!chosen) {
    const held = tables.length > 0 ? ` It holds ${someOf(tables.map(({ name }) => basename(name)))}.` : "";
    throw new ReportError({
      file: path,
      message: `There is no scores.csv here, and no benchmark_metadata.csv as in Epoch's zip.${held}`,
      hint: "Give the table of scores itself, or name it scores.csv.",
    });
  }
  const scores = chosen.open();
  const beside = below(chosen, tables).filter(({ parts }) => parts.length === chosen.parts.length);
  const kind = hasColumns(scores, PROCESSED_HEADINGS) ? "processed" : "table";
  return { kind, scores, published: topmost(beside, "eci_scores")?.open() };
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

/** The tables in a member's folder and under it. */
function below(member: Member, tables: Member[]): Member[] {
  const folder = member.parts.slice(0, -1);
  return tables.filter(({ parts }) => folder.every((part, depth) => parts[depth] === part));
}

/** The table of one of these names that lies nearest the top. There must be just one. */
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
