import { existsSync } from "node:fs";
import { join } from "node:path";
import { checkReplaceable, replaceFolder } from "../../analysis/artifacts/folder.ts";
import { readArtifacts } from "../../analysis/artifacts/read.ts";
import type { Artifacts } from "../../analysis/artifacts/types.ts";
import { writeArtifacts } from "../../analysis/artifacts/write.ts";
import type { Project } from "../../analysis/config/project.ts";
import { ReportError } from "../../analysis/core/errors.ts";
import { cellsHash } from "../../analysis/core/hash.ts";
import { shownPath } from "../../analysis/core/paths.ts";
import type { ThreadOptions } from "../../analysis/pipeline/compute.ts";
import { loadData } from "../../analysis/pipeline/data.ts";
import { analyse } from "../analyse.ts";
import { absentSnapshots, checkBaseline, refuseCopies } from "./baseline.ts";
import { listMismatches } from "./mismatches.ts";

const REWRITE = "Run `npx eci-report results` and commit what it writes.";
const SHOWN = { inEachFile: 5, inAll: 25 };

function baselineFolder({ borrowed, root }: Project): string {
  if (borrowed)
    throw new ReportError({ message: "There is no report here.", hint: "Start one with: eci-report init DIR" });
  return shownPath(join(root, "results"));
}

export async function writeResults(project: Project, options: ThreadOptions): Promise<[Artifacts, string]> {
  const folder = baselineFolder(project);
  await checkReplaceable(folder);
  const analysis = await analyse(project, { ...options, sample: false });
  refuseCopies(analysis, analysis.inputs.snapshot);
  await replaceFolder(folder, (staging) => writeArtifacts(staging, analysis, { cellLevel: false }));
  const tables = Object.fromEntries(Object.entries(analysis.tables).filter(([, { cellLevel }]) => !cellLevel));
  return [{ ...analysis, tables }, folder];
}

/** Throws if the baseline is out of date for the cells that it was made from. On other cells there is no telling. */
export async function checkResultsFolder(project: Project, options: ThreadOptions): Promise<void> {
  const folder = baselineFolder(project);
  if (!existsSync(folder)) throw new ReportError({ message: `There is no ${folder} to check.`, hint: REWRITE });
  const baseline = await readArtifacts(folder);
  const { manifest } = baseline;
  const { snapshot, origin, catalogue } = await loadData(project);
  const hash = cellsHash(snapshot.cells);
  if (manifest.kind !== "analysis") throw new ReportError(`${folder} holds another kind of report.`);
  if (hash !== manifest.cellsHash) {
    const [was, is] = [
      { ...manifest.origin, hash: manifest.cellsHash },
      { ...origin, hash },
    ].map(({ kind, date, reconstruction, hash }) =>
      [
        date ?? (kind === "sample" ? "the built-in sample" : "unlisted"),
        reconstruction && "reconstructed",
        `hash ${hash.slice(0, 8)}`,
      ]
        .filter(Boolean)
        .join(", "),
    );
    console.log(`Not checked: ${folder} was made from other cells (${was}) than those at hand (${is}).`);
    return;
  }
  const fresh = await analyse(project, options);
  const absent = absentSnapshots(manifest, fresh.manifest, catalogue);
  if (absent.length > 0) {
    console.log(
      `Not checked: ${folder} also rests on snapshots that are not at hand as they were: ${absent.join(", ")}.`,
    );
    return;
  }
  const mismatches = checkBaseline(baseline, fresh);
  if (mismatches.length > 0) {
    console.error(listMismatches(folder, mismatches, SHOWN.inEachFile).slice(0, SHOWN.inAll).join("\n"));
    throw new ReportError({
      message: `${folder} is out of date. To see all that changed: npx eci-report diff ${folder} .`,
      hint: REWRITE,
    });
  }
  console.log(`${folder} is up to date.`);
}
