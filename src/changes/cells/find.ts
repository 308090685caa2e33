import { resolve } from "node:path";
import type { Project } from "../../../analysis/config/project.ts";
import type { Snapshot } from "../../../analysis/core/cells.ts";
import { isReportError } from "../../../analysis/core/errors.ts";
import { cellsHash } from "../../../analysis/core/hash.ts";
import { findSnapshot, type Listing, readCatalogue } from "../../../analysis/data/catalogue.ts";
import { generateSample } from "../../../analysis/data/sample.ts";
import { readSnapshot, snapshotFolders } from "../../../analysis/pipeline/data.ts";

/** A file that cannot be read is not the one that is sought. */
async function unlessUnreadable<Result>(read: () => Promise<Result | null>): Promise<Result | null> {
  try {
    return await read();
  } catch (error) {
    if (isReportError(error)) return null;
    throw error;
  }
}

/** The project's own copies of a listed snapshot: the makers' zip and a reconstruction may lie in different folders. */
export async function* copiesOf(
  project: Project,
  listing: Listing,
): AsyncGenerator<{ snapshot: Snapshot; reconstruction: boolean }> {
  for (const folder of snapshotFolders(project)) {
    const found = await unlessUnreadable(() => findSnapshot(listing, [folder]));
    const snapshot = found && (await unlessUnreadable(() => readSnapshot(project.config, found.path)));
    if (found && snapshot) yield { snapshot, reconstruction: found.origin.reconstruction };
  }
}

async function* snapshotsOf(project: Project): AsyncGenerator<Snapshot | null> {
  const { root, config } = project;
  const { data } = config;
  if (data) yield unlessUnreadable(() => readSnapshot(config, resolve(root, data), { root }));
  for (const listing of (await readCatalogue(root)).snapshots) {
    for await (const { snapshot } of copiesOf(project, listing)) yield snapshot;
  }
  yield generateSample().snapshot;
}

/** The snapshot whose cells have a hash: among those given, else the project's data, listed snapshots and sample. */
export async function findCells(hash: string, given: Snapshot[], project: Project): Promise<Snapshot | null> {
  for (const source of [given, snapshotsOf(project)]) {
    for await (const snapshot of source) if (snapshot && cellsHash(snapshot.cells) === hash) return snapshot;
  }
  return null;
}
