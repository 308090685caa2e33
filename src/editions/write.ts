import { existsSync, mkdirSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { makeUntrackedFolder, workFolder } from "../../analysis/artifacts/work-folder.ts";
import { type Files, jsonFiles, writeFiles } from "../../analysis/artifacts/write.ts";
import { retryWhileBusy } from "../../analysis/core/busy.ts";
import { ReportError } from "../../analysis/core/errors.ts";
import { shownPath } from "../../analysis/core/paths.ts";
import { ARCHIVE_FILE, type Contents, pack } from "./archive.ts";
import { EDITION_FILE, EDITIONS_FOLDER, editionsIn, hashFile, LIST_FILE, readList } from "./read.ts";
import { checkName } from "./schema.ts";
import { EDITION_FORMAT, type Edition, type StoredEdition } from "./types.ts";

/** Throws unless an edition can be frozen under this name. */
export async function checkFree(home: string, name: string): Promise<void> {
  checkName(name);
  const parent = join(home, EDITIONS_FOLDER);
  const taken = [
    ...(await readList(home)).map((listed) => listed.name),
    ...(existsSync(parent) ? readdirSync(parent) : []),
  ];
  if (!taken.some((other) => other.toLowerCase() === name)) return;
  throw new ReportError({
    file: shownPath(join(parent, name)),
    message: `The name "${name}" is taken, and an edition is never replaced.`,
    hint: `To correct an edition, freeze another beside it, such as ${name}.1, with a note in content/changes/.`,
  });
}

/** Adds to the list each edition that it lacks, as one does whose run was killed between the two moves. */
async function listEditions(home: string, aside: string): Promise<void> {
  const listed = await readList(home);
  const added = editionsIn(home)
    .filter((name) => !listed.some((other) => other.name === name))
    .map((name) => ({ name, sha256: hashFile(join(home, EDITIONS_FOLDER, name, EDITION_FILE)) }));
  await writeFiles(
    aside,
    jsonFiles({ [LIST_FILE]: { formatVersion: EDITION_FORMAT, editions: [...listed, ...added] } }),
  );
  await retryWhileBusy(() => renameSync(join(aside, LIST_FILE), join(home, LIST_FILE)));
}

/** Writes an edition aside and moves it into place, so that it is there whole or not at all. */
export async function storeEdition(
  home: string,
  record: Omit<Edition, "formatVersion" | "files">,
  pages: Contents,
  artifacts: Files,
): Promise<StoredEdition> {
  const folder = join(home, EDITIONS_FOLDER, record.name);
  const aside = workFolder(join(home, EDITIONS_FOLDER), ".new");
  try {
    const fresh = join(aside.path, "edition");
    makeUntrackedFolder(aside.path);
    mkdirSync(fresh);
    const results = Object.entries(artifacts).map(([path, make]) => [`results/${path}`, make]);
    const contents: Files = { [ARCHIVE_FILE]: () => pack(pages), ...Object.fromEntries(results) };
    await writeFiles(fresh, contents);
    const files = Object.fromEntries(Object.keys(contents).map((path) => [path, hashFile(join(fresh, path))]));
    const edition = { formatVersion: EDITION_FORMAT, ...record, files };
    await writeFiles(fresh, jsonFiles({ [EDITION_FILE]: edition }));
    writeFileSync(join(fresh, ".gitattributes"), "* -text linguist-generated\n");
    // A project that ignores every results/ would otherwise commit an edition without its own.
    writeFileSync(join(fresh, ".gitignore"), "!results/\n!results/**\n");
    await checkFree(home, record.name);
    // Onto a folder that another run has just filled, this fails.
    await retryWhileBusy(() => renameSync(fresh, folder));
    await listEditions(home, aside.path);
    return { ...edition, folder };
  } finally {
    aside.remove();
  }
}
