import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { readChecked } from "../artifacts/read.ts";
import { registrationSchema } from "../config/facts.ts";
import type { Project } from "../config/project.ts";
import { namesIn } from "../config/recognise.ts";
import { isReportError, type Problem, ReportError } from "../errors.ts";
import { compareText } from "../names.ts";
import type { Registration } from "../settings.ts";
import { findSnapshot } from "../snapshot/catalogue.ts";
import { cellsHash } from "../snapshot/hash.ts";
import type { DatedSnapshot } from "../snapshot/types.ts";
import { findDataset, type ReportData, readSnapshot, shownPath, snapshotFolders } from "./data.ts";
import type { Reporter } from "./types.ts";

/** Whether the data belong with the snapshots that the project lists. */
function isOfListedSeries({ origin, dataset }: ReportData): boolean {
  return origin.kind === "listed" || (origin.kind === "given" && dataset !== null);
}

/** The other listed snapshots of the same data set that are at hand, oldest first. */
export async function loadOthers(project: Project, data: ReportData, reporter: Reporter): Promise<DatedSnapshot[]> {
  if (!isOfListedSeries(data)) return [];
  const others: DatedSnapshot[] = [];
  for (const listing of data.catalogue.snapshots.filter(({ date }) => date !== data.origin.date)) {
    try {
      const found = await findSnapshot(listing, snapshotFolders(project));
      if (!found) continue;
      const snapshot = await readSnapshot(project.config, found.path);
      if (findDataset(project.config, snapshot) !== data.dataset) continue;
      others.push({ date: listing.date, origin: found.origin, snapshot });
    } catch (error) {
      // Settings that suit the report's own data need not suit these, and the report can do without them.
      if (!isReportError(error)) throw error;
      reporter.note(`The snapshot of ${listing.date} cannot be read, so it is left out. ${error.problems[0].message}`);
    }
  }
  return others;
}

export async function readRegistrations(root: string): Promise<Registration[]> {
  const folder = join(root, "content/registrations");
  const names = existsSync(folder) ? await readdir(folder) : [];
  const registrations: Registration[] = [];
  const problems: Problem[] = [];
  for (const name of names.filter((file) => /^[^.].*\.json$/.test(file)).sort(compareText)) {
    const file = shownPath(join(folder, name));
    try {
      const registration = await readChecked<Registration>(file, registrationSchema);
      if (registrations.some(({ id }) => id === registration.id)) {
        problems.push({ file, message: `Another registration has the id "${registration.id}".` });
      }
      registrations.push(registration);
    } catch (error) {
      if (!isReportError(error)) throw error;
      problems.push(...error.problems);
    }
  }
  if (problems.length > 0) throw new ReportError(problems);
  return registrations;
}

/**
 * The registrations that are about these data. One frozen at a listed snapshot goes with that series, even though
 * another leaderboard may have the same models. Any other applies where most of its frozen models are present.
 */
export async function loadRegistrations({ root }: Project, data: ReportData): Promise<Registration[]> {
  const { models } = namesIn(data.snapshot.cells);
  const hash = cellsHash(data.snapshot.cells);
  return (await readRegistrations(root)).filter(({ snapshot, models: frozen }) => {
    if (snapshot.cellsHash === hash) return true;
    if (data.catalogue.snapshots.some(({ date }) => date === snapshot.date)) return isOfListedSeries(data);
    return frozen.filter((model) => models.has(model)).length > frozen.length / 2;
  });
}
