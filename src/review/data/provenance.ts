import { isDeepStrictEqual } from "node:util";
import type { Project } from "../../../analysis/config/project.ts";
import type { Origin, Snapshot } from "../../../analysis/core/cells.ts";
import { cellsHash } from "../../../analysis/core/hash.ts";
import { CATALOGUE_FILE, type Catalogue } from "../../../analysis/data/catalogue.ts";
import { generateSample } from "../../../analysis/data/sample.ts";
import { copiesOf, findCells } from "../../changes/cells/find.ts";

/** `confirmed`: known by other means than the site's own word. `false`: not what the site says that they are. */
export interface Provenance {
  status: "confirmed" | "unconfirmed" | "false";
  /** The rest of a sentence that starts with "The cells". */
  text: string;
}

const ON_TRUST = "so whether they are real scores must be taken on trust";

async function ofListed(
  snapshot: Snapshot,
  origin: Origin,
  catalogue: Catalogue,
  project: Project,
): Promise<Provenance> {
  const name = `${origin.reconstruction ? "the reconstruction" : "the snapshot"} of ${origin.date}`;
  const listing = catalogue.snapshots.find(({ date }) => date === origin.date);
  if (!listing)
    return { status: "unconfirmed", text: `are said to be ${name}, which this project does not list, ${ON_TRUST}` };
  const hash = cellsHash(snapshot.cells);
  const listed = origin.reconstruction ? listing.reconstruction?.cellsHash : listing.cellsHash;
  let isKnown = listed !== undefined;
  for await (const copy of copiesOf(project, listing)) {
    if (copy.reconstruction !== origin.reconstruction) continue;
    isKnown = true;
    if (cellsHash(copy.snapshot.cells) !== hash) continue;
    if (!isDeepStrictEqual(copy.snapshot.published, snapshot.published)) {
      return { status: "false", text: `are those of ${name}, but the published index beside them is not` };
    }
    // A folder is found by its name alone, so it vouches for nothing that a listed hash contradicts.
    if (listed === undefined || listed === hash)
      return { status: "confirmed", text: `are ${name}: they equal this project's copy` };
    return {
      status: "unconfirmed",
      text: `equal this project's copy of ${name}, but not the hash in ${CATALOGUE_FILE}, ${ON_TRUST}`,
    };
  }
  if (listed === hash) return { status: "confirmed", text: `are ${name}: they have the hash in ${CATALOGUE_FILE}` };
  if (isKnown) return { status: "false", text: `are said to be ${name}, but differ from it` };
  return {
    status: "unconfirmed",
    text: `are said to be ${name}, which is not at hand (\`eci-report fetch\` gets it), ${ON_TRUST}`,
  };
}

/** Whether carried cells are what their origin says, by what the project that runs the check knows. */
export async function checkProvenance(
  snapshot: Snapshot,
  origin: Origin,
  catalogue: Catalogue,
  project: Project,
): Promise<Provenance> {
  if (origin.kind === "listed") return ofListed(snapshot, origin, catalogue, project);
  const hash = cellsHash(snapshot.cells);
  if (hash === cellsHash(generateSample().snapshot.cells))
    return { status: "confirmed", text: "are the built-in sample, which is fictional" };
  if (origin.kind === "sample") {
    return {
      status: "unconfirmed",
      text: "are said to be the built-in sample, which is fictional, but are not this version's",
    };
  }
  if (await findCells(hash, [], project))
    return { status: "confirmed", text: "are not said to be a listed snapshot, but equal data that this project has" };
  return { status: "unconfirmed", text: `are not a listed snapshot, ${ON_TRUST}` };
}
