import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { ReportError } from "../core/errors.ts";
import { compareText } from "../core/names.ts";
import { someOf } from "../core/words.ts";
import type { Limits } from "./options.ts";
import { SAVE_AS_CSV } from "./table/header.ts";
import type { TableFile } from "./table/read.ts";
import { checkSize, unpack } from "./zip.ts";

/** A file in a folder or a zip, not yet read. */
export interface Member {
  /** What messages call it. */
  name: string;
  /** The folders above it and then its own name, in lower case. */
  parts: string[];
  open(): TableFile;
}

const DEEPEST_FOLDER = 3;

export const isTable = (name: string): boolean => /\.(csv|tsv)$/i.test(name);

/** A file that can hold several tables. */
export const isBook = (name: string): boolean => /\.(xlsx|json|jsonl|ndjson)$/i.test(name);

/** What file managers and editors leave behind. */
const isClutter = (part: string): boolean => /^(\.[^.]|~\$|__macosx$|node_modules$)/i.test(part);

/** A file's name without its folders and its ending, in lower case. */
export function stemOf(path: string): string {
  return (path.toLowerCase().split(/[\\/]/).at(-1) ?? "").replace(/\.(csv|tsv|xlsx|json|jsonl|ndjson)$/, "");
}

/** The table in text of one of these names that lies nearest the top. There must be just one. */
export function topmost(members: Member[], ...stems: string[]): Member | undefined {
  const named = members.filter(({ name }) => isTable(name) && stems.includes(stemOf(name)));
  const depth = Math.min(...named.map(({ parts }) => parts.length));
  const nearest = named.filter(({ parts }) => parts.length === depth);
  if (nearest.length <= 1) return nearest[0];
  throw new ReportError({
    message: `It is not clear which of these to read: ${someOf(nearest.map(({ name }) => name))}.`,
    hint: "Give a folder or file that holds only one snapshot.",
  });
}

export function readFile(path: string, limits: Limits): Buffer {
  return explainFailure(path, () => {
    checkSize(path, statSync(path).size, limits);
    return readFileSync(path);
  });
}

export function isFolder(path: string): boolean {
  return explainFailure(path, () => statSync(path).isDirectory());
}

function explainFailure<Result>(path: string, act: () => Result): Result {
  try {
    return act();
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (!code) throw error;
    const isAbsent = code === "ENOENT" || code === "ENOTDIR";
    throw new ReportError({
      file: path,
      message: isAbsent ? "This file or folder does not exist." : `It cannot be read (${code}).`,
    });
  }
}

export function listFolder(folder: string, limits: Limits, depth = DEEPEST_FOLDER): Member[] {
  let bytesRead = 0;
  const walk = (path: string, above: string[]): Member[] =>
    explainFailure(path, () => readdirSync(path))
      .filter((entry) => !isClutter(entry))
      .sort(compareText)
      .flatMap((entry) => {
        const [name, parts] = [join(path, entry), [...above, entry.toLowerCase()]];
        const isDirectory = statSync(name, { throwIfNoEntry: false })?.isDirectory();
        if (isDirectory) return above.length < depth ? walk(name, parts) : [];
        const open = (): TableFile => {
          const bytes = readFile(name, limits);
          bytesRead += bytes.length;
          checkSize(folder, bytesRead, limits, "Its tables are");
          return { name, bytes };
        };
        return [{ name, parts, open }];
      });
  return walk(folder, []);
}

export async function listZip(file: string, zip: Buffer, limits: Limits): Promise<Member[]> {
  // Some Windows tools write backslashes, and some archivers start every name with "./".
  const partsOf = (path: string): string[] =>
    path
      .toLowerCase()
      .split(/[\\/]/)
      .filter((part) => part !== "" && part !== ".");
  const isWanted = (path: string): boolean => (isTable(path) || isBook(path)) && !partsOf(path).some(isClutter);
  const contents = await unpack(file, zip, limits, isWanted);
  if (contents.has("xl/workbook.bin") || contents.has("content.xml")) {
    throw new ReportError({ file, message: "This kind of workbook cannot be read.", hint: SAVE_AS_CSV });
  }
  return [...contents]
    .sort(([a], [b]) => compareText(a, b))
    .flatMap(([path, bytes]) => {
      const name = `${file}/${path}`;
      return bytes ? [{ name, parts: partsOf(path), open: () => ({ name, bytes }) }] : [];
    });
}
