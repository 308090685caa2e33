import { existsSync, readFileSync } from "node:fs";
import { basename, join, posix } from "node:path";
import { parse } from "node-html-parser";
import { globSync } from "tinyglobby";
import { readChecked } from "../../../analysis/artifacts/read.ts";
import type { Project } from "../../../analysis/config/project.ts";
import { isReportError } from "../../../analysis/core/errors.ts";
import { someOf } from "../../../analysis/core/words.ts";
import { readInputs } from "../../../analysis/pipeline/inputs.ts";
import { CHANGES_PATH } from "../../editions/addresses.ts";
import { textOf, unpack } from "../../editions/archive.ts";
import { describeChanges, openEditions, type Report } from "../../editions/changes.ts";
import {
  EDITION_FILE,
  EDITIONS_FOLDER,
  editionsIn,
  findDamage,
  hashFile,
  LIST_FILE,
  oldestFirst,
  readList,
  readRecord,
} from "../../editions/read.ts";
import { changesSchema } from "../../editions/schema.ts";
import { relocate, withoutNotice } from "../../editions/serve.ts";
import type { Changes, Editions, StoredEdition } from "../../editions/types.ts";
import type { Findings, Mismatch } from "../kind.ts";
import { excerpt } from "./page.ts";
import { readText } from "./site.ts";

/** Where the pages that a site serves for an edition are not those in its archive. */
function checkCopy(edition: StoredEdition): Mismatch[] {
  const { folder, files } = edition;
  const notice = parse(readText(folder, "index.html")).querySelector("[data-edition-notice]");
  const [base, address] = ["base", "address"].map((name) => notice?.getAttribute(`data-${name}`) ?? "/");
  const pages = relocate(unpack(folder), edition, { base, address });
  const isKnown = (file: string): boolean =>
    file === EDITION_FILE || Object.hasOwn(files, file) || Object.hasOwn(pages, file);
  const added = globSync("**", { cwd: folder }).filter((file) => !isKnown(file));
  const altered = Object.entries(pages).flatMap(([file, bytes]): Mismatch[] => {
    if (!existsSync(join(folder, file))) return [{ file, message: "It is missing." }];
    const found = readFileSync(join(folder, file));
    const [text, frozen] = [found, bytes].map((one) => withoutNotice(textOf(file, one) ?? "").replaceAll("\r\n", "\n"));
    if (text !== frozen)
      return [{ file, message: `It has ${excerpt(text, frozen)}, but was frozen with ${excerpt(frozen, text)}.` }];
    return text || found.equals(bytes) ? [] : [{ file, message: "It is not as it was frozen." }];
  });
  return [...altered, ...added.map((file) => ({ file, message: "It is no part of the edition." }))];
}

/** Checks that an edition, as it is stored or as a site serves it, is as it was frozen. Nothing is recomputed. */
export async function checkIntact(edition: StoredEdition, project: Project): Promise<Findings> {
  const { name, folder } = edition;
  const damage = findDamage(edition).map(({ file, fate }) => ({
    file,
    message: `It ${fate} since the edition was frozen.`,
  }));
  const listed = (await readList(project.home)).find((other) => other.name === name);
  const isListed = listed?.sha256 === hashFile(join(folder, EDITION_FILE));
  const isServed = existsSync(join(folder, "index.html"));
  return {
    mismatches: [
      ...damage,
      ...(listed && !isListed
        ? [{ file: EDITION_FILE, message: `It is not the edition "${name}" of this project's ${LIST_FILE}.` }]
        : []),
      ...(isServed && damage.length === 0 ? checkCopy(edition) : []),
    ],
    notes: listed
      ? []
      : [`This project lists no edition ${name}, so its date and its account of what changed are taken on trust.`],
  };
}

/** What the site's `/changes/` should say. It is worked out again wherever the project has what the build had. */
async function findChanges(
  site: string,
  published: StoredEdition[],
  { project, folder, report }: Checker,
): Promise<{ changes: Changes | null; notes: string[] }> {
  const file = join(site, CHANGES_PATH);
  const stated = existsSync(file) ? await readChecked<Changes>(file, changesSchema) : null;
  const onTrust = (why: string) => ({
    changes: stated,
    notes: [`What /changes/ says is taken on trust, since ${why}.`],
  });
  const inputs = await readInputs(folder);
  if (!inputs || !report) return onTrust("this project cannot read the posts");
  const cells = [inputs, ...inputs.others].map(({ snapshot }) => snapshot);
  const { basis } = await openEditions(published, project, cells);
  if (stated?.refitted && !basis?.earlier) return onTrust(`the cells of edition ${stated.since} are not at hand`);
  try {
    const same = basis && { ...basis, earlier: stated?.refitted === false ? null : basis.earlier };
    const changes = describeChanges({ published, changes: null, basis: same }, report);
    if (!changes || changes.note || !stated?.note) return { changes, notes: [] };
    const notes = ["The author's note on /changes/ is taken on trust, since this project does not have it."];
    return { changes: { ...changes, changed: true, note: stated.note }, notes };
  } catch (error) {
    if (!isReportError(error)) throw error;
    return onTrust("this project's notes do not fit its editions");
  }
}

interface Checker {
  project: Project;
  /** Of the site's artifacts. */
  folder: string;
  /** The site's results and claims, with the project's pages if those fit them. */
  report?: Report;
}

/** Checks the editions that a site serves, and gives what it takes to render its pages about them. */
export async function checkServedEditions(site: string, checker: Checker): Promise<Findings & { editions: Editions }> {
  const found = await Promise.all(editionsIn(site).map((name) => readRecord(join(site, EDITIONS_FOLDER, name))));
  const mismatches: Mismatch[] = [];
  for (const edition of found.sort(oldestFirst)) {
    const within = posix.join(EDITIONS_FOLDER, basename(edition.folder));
    const faults = (await checkIntact(edition, checker.project)).mismatches;
    if (basename(edition.folder) !== edition.name)
      faults.push({ file: EDITION_FILE, message: `It was frozen as "${edition.name}".` });
    mismatches.push(...faults.map(({ file, message }) => ({ file: posix.join(within, file), message })));
  }
  const names = found.map(({ name }) => name);
  const lacking = (await readList(checker.project.home)).flatMap(({ name }) => (names.includes(name) ? [] : name));
  const published = found.filter((edition) => findDamage(edition).length === 0);
  const { changes, notes } =
    published.length > 0 ? await findChanges(site, published, checker) : { changes: null, notes: [] };
  if (lacking.length > 0) notes.push(`It lacks editions that this project has: ${someOf(lacking, 5)}.`);
  if (names.length > 0) {
    const how = `To recompute one, run: eci-report verify ${join(site, EDITIONS_FOLDER, names[names.length - 1])}`;
    notes.push(`The editions that it serves (${someOf(names, 5)}) are checked only against their hashes. ${how}`);
  }
  return { mismatches, notes, editions: { published, changes } };
}
