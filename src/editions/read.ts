import { existsSync, readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { globSync } from "tinyglobby";
import { readChecked, readJson } from "../../analysis/artifacts/read.ts";
import { checked } from "../../analysis/artifacts/schema.ts";
import { isReportError, type Problem, ReportError } from "../../analysis/core/errors.ts";
import { sha256 } from "../../analysis/core/hash.ts";
import { compareText } from "../../analysis/core/names.ts";
import { VERSION } from "../../analysis/core/package.ts";
import { shownPath } from "../../analysis/core/paths.ts";
import { someOf } from "../../analysis/core/words.ts";
import { ARCHIVE_FILE } from "./archive.ts";
import { editionSchema, listSchema } from "./schema.ts";
import { EDITION_FORMAT, type Edition, type StoredEdition } from "./types.ts";

export const EDITIONS_FOLDER = "editions";
export const EDITION_FILE = "edition.json";
/** It lies outside the folder, so that the loss of the whole folder is noticed too. */
export const LIST_FILE = "editions.json";

export interface Listed {
  name: string;
  sha256: string;
}

/** A checkout may have changed the line ends of a JSON file, which changes nothing in it. */
export function hashFile(file: string): string {
  return sha256(file.endsWith(".json") ? readFileSync(file, "utf8").replaceAll("\r\n", "\n") : readFileSync(file));
}

export function isEdition(folder: string): boolean {
  return [EDITION_FILE, ARCHIVE_FILE].some((file) => existsSync(join(folder, file)));
}

export async function readList(home: string): Promise<Listed[]> {
  const file = shownPath(join(home, LIST_FILE));
  return existsSync(file) ? (await readChecked<{ editions: Listed[] }>(file, listSchema)).editions : [];
}

/** An edition's record, without a look at its other files. */
export async function readRecord(folder: string): Promise<StoredEdition> {
  const file = shownPath(join(folder, EDITION_FILE));
  const record = (await readJson(file)) as Partial<Edition> | null;
  const found = record?.formatVersion;
  if (typeof found === "number" && found > EDITION_FORMAT) {
    throw new ReportError({
      file,
      message: `The edition "${record?.name}" has format version ${found}, and eci-report ${VERSION} reads only version ${EDITION_FORMAT}.`,
      hint: "Update eci-report.",
    });
  }
  return { ...checked<Edition>(editionSchema, record, file), folder: resolve(folder) };
}

/** The files that are not as they were frozen, each with what became of it. */
export function findDamage({ folder, files }: StoredEdition): { file: string; fate: string }[] {
  const altered = Object.entries(files).flatMap(([file, hash]) => {
    if (!statSync(join(folder, file), { throwIfNoEntry: false })?.isFile()) return [{ file, fate: "is missing" }];
    return hashFile(join(folder, file)) === hash ? [] : [{ file, fate: "has changed" }];
  });
  // Artifacts are read by the folder, so one more table would be read as the edition's.
  const added = globSync("results/**/*.json", { cwd: folder }).filter((file) => !Object.hasOwn(files, file));
  return [...altered, ...added.map((file) => ({ file, fate: "was added" }))];
}

async function openEdition(folder: string, name: string, listed?: Listed): Promise<StoredEdition> {
  const restore = `Restore it from version control, as with: git checkout HEAD -- ${shownPath(folder)}`;
  const damaged = (what: string): ReportError =>
    new ReportError({ file: shownPath(folder), message: `The edition "${name}" is damaged: ${what}`, hint: restore });
  if (!existsSync(folder)) {
    throw new ReportError({
      file: shownPath(folder),
      message: `The edition "${name}" is missing, and its address may have been cited.`,
      hint: `${restore}\n  To withdraw it for good, remove it from ${LIST_FILE}.`,
    });
  }
  if (!existsSync(join(folder, EDITION_FILE))) throw damaged(`${EDITION_FILE} is missing.`);
  if (listed && hashFile(join(folder, EDITION_FILE)) !== listed.sha256)
    throw damaged(`${EDITION_FILE} does not have the hash that ${LIST_FILE} gives.`);
  const edition = await readRecord(folder);
  if (edition.name !== name) throw damaged(`it was frozen as "${edition.name}", and cannot be renamed.`);
  const damage = findDamage(edition).map(({ file, fate }) => `${file} ${fate}`);
  if (damage.length > 0) throw damaged(`${someOf(damage, 4)}.`);
  return edition;
}

/** The names of the editions that lie under a project or a built site. */
export function editionsIn(home: string): string[] {
  return globSync(`*/${EDITION_FILE}`, { cwd: join(home, EDITIONS_FOLDER) }).map((path) => path.split("/")[0]);
}

export function oldestFirst(a: Edition, b: Edition): number {
  return compareText(a.frozen, b.frozen) || compareText(a.name, b.name);
}

/** A project's editions, oldest first. Throws if any that it has or lists is not as it was frozen. */
export async function readEditions(home: string): Promise<StoredEdition[]> {
  const list = await readList(home);
  const editions: StoredEdition[] = [];
  const problems: Problem[] = [];
  for (const name of new Set([...list.map((listed) => listed.name), ...editionsIn(home)])) {
    try {
      const listed = list.find((other) => other.name === name);
      editions.push(await openEdition(join(home, EDITIONS_FOLDER, name), name, listed));
    } catch (error) {
      if (!isReportError(error)) throw error;
      problems.push(...error.problems);
    }
  }
  if (problems.length > 0) throw new ReportError(problems);
  return editions.sort(oldestFirst);
}
