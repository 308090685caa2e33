import { join } from "node:path";
import { readArtifacts } from "../../../analysis/artifacts/read.ts";
import type { AnalysisManifest } from "../../../analysis/artifacts/types.ts";
import { jsonFiles, writeFiles } from "../../../analysis/artifacts/write.ts";
import type { Project } from "../../../analysis/config/project.ts";
import type { Snapshot } from "../../../analysis/core/cells.ts";
import { ReportError } from "../../../analysis/core/errors.ts";
import { originOf, readCatalogue } from "../../../analysis/data/catalogue.ts";
import { readSnapshot } from "../../../analysis/pipeline/data.ts";
import { type CarriedInputs, inputFiles } from "../../../analysis/pipeline/inputs.ts";
import { findCells } from "../../changes/cells/find.ts";
import { toFiles, unpack } from "../../editions/archive.ts";
import type { StoredEdition } from "../../editions/types.ts";
import { filesIn } from "../../site/content.ts";
import type { StoredReport } from "../kind.ts";

/** An edition laid out as a site, in a scratch folder. */
export interface OpenEdition {
  site: string;
  report: StoredReport;
  /** A folder with its artifacts and all its inputs. */
  withInputs: string;
}

/** The cells that an edition was made from but does not carry: among those given, else the project's own. */
async function gatherInputs(
  edition: StoredEdition,
  manifest: AnalysisManifest,
  project: Project,
  data: string[],
): Promise<CarriedInputs> {
  const given = await Promise.all(data.map((path) => readSnapshot(project.config, path)));
  const wanted = [{ date: manifest.origin.date, cellsHash: manifest.cellsHash }, ...manifest.others];
  const found: (Snapshot | null)[] = [];
  for (const { cellsHash } of wanted) found.push(await findCells(cellsHash, given, project));
  const lacking = wanted.filter((_, index) => !found[index]);
  if (lacking.length > 0) {
    const names = lacking.map(
      ({ date, cellsHash }) => `${date ? `the snapshot of ${date}` : "the scores"} (hash ${cellsHash.slice(0, 8)})`,
    );
    throw new ReportError({
      message: `Edition ${edition.name} is as it was frozen, but it cannot be recomputed: it carries no single scores, and ${names.join(" and ")} cannot be found.`,
      hint: "Give each with --data PATH. A listed snapshot is downloaded by: eci-report fetch",
    });
  }
  const [snapshot, ...rest] = found as Snapshot[];
  const catalogue = await readCatalogue(project.root);
  const others = manifest.others.map(async ({ date }, index) => {
    const { reconstruction } = await originOf(catalogue, rest[index]);
    return { date, origin: { kind: "listed" as const, date, reconstruction }, snapshot: rest[index] };
  });
  // The edition has its own registrations.
  return { snapshot, others: await Promise.all(others), registrations: [] };
}

export async function openEdition(
  edition: StoredEdition,
  project: Project,
  scratch: string,
  data: string[],
): Promise<OpenEdition> {
  const report = await readArtifacts(edition.folder);
  const site = join(scratch, "site");
  await writeFiles(site, toFiles(unpack(edition.folder)));
  if (edition.cells) return { site, report, withInputs: report.folder };

  const withInputs = join(scratch, "inputs");
  const inputs = await gatherInputs(edition, report.manifest as AnalysisManifest, project, data);
  await writeFiles(withInputs, { ...jsonFiles(inputFiles(inputs)), ...filesIn(report.folder) });
  return { site, report, withInputs };
}
