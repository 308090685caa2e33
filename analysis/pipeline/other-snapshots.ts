import type { Project } from "../config/project.ts";
import type { DatedSnapshot } from "../core/cells.ts";
import { isReportError } from "../core/errors.ts";
import { findSnapshot, type Listing } from "../data/catalogue.ts";
import type { Cache } from "./cache.ts";
import { findDataset, isOfListedSeries, type ReportData, readSnapshot, snapshotFolders } from "./data.ts";
import type { Reporter } from "./types.ts";

/** The other listed snapshots of the same data set that are at hand, oldest first. */
export async function loadOthers(
  project: Project,
  data: ReportData,
  reporter: Reporter,
  cache?: Cache,
): Promise<DatedSnapshot[]> {
  if (!isOfListedSeries(data)) return [];
  const others: DatedSnapshot[] = [];
  const isWanted = ({ date }: Listing): boolean => date !== data.origin.date && date <= (data.asOf ?? date);
  for (const listing of data.catalogue.snapshots.filter(isWanted)) {
    try {
      const found = await findSnapshot(listing, snapshotFolders(project));
      if (!found) continue;
      const snapshot = await readSnapshot(project.config, found.path, { cache });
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
