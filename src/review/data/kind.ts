import type { AnalysisManifest } from "../../../analysis/artifacts/types.ts";
import type { Project } from "../../../analysis/config/project.ts";
import { resolveSettings } from "../../../analysis/config/resolve.ts";
import { isReportError, ReportError } from "../../../analysis/core/errors.ts";
import { cellsHash } from "../../../analysis/core/hash.ts";
import { someOf } from "../../../analysis/core/words.ts";
import { readCatalogue } from "../../../analysis/data/catalogue.ts";
import { recompute, type ThreadOptions } from "../../../analysis/pipeline/compute.ts";
import { findDataset } from "../../../analysis/pipeline/data.ts";
import { type CarriedInputs, readInputs } from "../../../analysis/pipeline/inputs.ts";
import { compareSettings } from "../../changes/setup.ts";
import type { Findings, Mismatch, Recomputed, ReportKind, StoredReport } from "../kind.ts";
import { describeSetting } from "../write/outline.ts";
import { explainData, HEADLINE } from "./explain.ts";
import { checkProvenance } from "./provenance.ts";

function settingsOf({ settings, quick, replicates, facts }: AnalysisManifest): Record<string, unknown> {
  return { ...settings, quick, replicates, facts };
}

async function checkInputs(manifest: AnalysisManifest, inputs: CarriedInputs, project: Project): Promise<Findings> {
  const catalogue = await readCatalogue(project.root);
  const sets = [
    {
      file: "cells.json",
      subject: "The cells",
      snapshot: inputs.snapshot,
      origin: manifest.origin,
      hash: manifest.cellsHash,
    },
    ...inputs.others.map(({ date, snapshot, origin }) => ({
      file: "inputs/others.json",
      subject: `The other cells, dated ${date},`,
      snapshot,
      origin: { ...origin, date },
      hash: manifest.others.find((other) => other.date === date)?.cellsHash,
    })),
  ];
  const mismatches: Mismatch[] = [];
  const notes: string[] = [];
  for (const [index, { file, subject, snapshot, origin, hash }] of sets.entries()) {
    if (cellsHash(snapshot.cells) !== hash)
      mismatches.push({ file, message: `${subject} do not have the hash that the manifest gives.` });
    const { status, text } = await checkProvenance(snapshot, origin, catalogue, project);
    if (status === "false") mismatches.push({ file, message: `${subject} ${text}.` });
    else if (index === 0 || status === "unconfirmed") notes.push(`${subject} ${text}.`);
  }
  return { mismatches, notes };
}

/** Results that follow from their settings can still mislead by the choice of those, so unusual ones are pointed out. */
function noteSettings(manifest: AnalysisManifest, { snapshot }: CarriedInputs, { config }: Project): string[] {
  const notes = manifest.quick ? ["It was built with --quick, so its simulated values rest on few replicates."] : [];
  if (manifest.origin.kind === "sample") return notes;
  try {
    const { settings, facts } = resolveSettings(config, snapshot.cells, { dataset: findDataset(config, snapshot) });
    const own = JSON.parse(JSON.stringify({ ...settings, facts }));
    const changes = compareSettings(own, { ...manifest.settings, facts: manifest.facts }).map(describeSetting);
    return changes.length > 0 ? [...notes, `Its settings depart from this project's: ${someOf(changes, 6)}.`] : notes;
  } catch (error) {
    if (!isReportError(error)) throw error;
    return [...notes, "This project's settings do not suit its data, so its own are taken as they are."];
  }
}

async function recomputeAnalysis(
  { folder, manifest }: StoredReport<AnalysisManifest>,
  project: Project,
  options: ThreadOptions,
): Promise<Recomputed> {
  const inputs = await readInputs(folder);
  if (!inputs) {
    throw new ReportError({
      message: `${folder} has no cells.json, so there is nothing to recompute it from.`,
      hint: "Give a built site or the output of `analyse`. To check the committed baseline, run: eci-report results --check",
    });
  }
  const { mismatches, notes } = await checkInputs(manifest, inputs, project);
  const results = await recompute(project, manifest, inputs, options);
  return { results, mismatches, notes: [...notes, ...noteSettings(manifest, inputs, project)] };
}

/** The report on benchmark scores. */
export const analysisKind: ReportKind<AnalysisManifest> = {
  headline: HEADLINE,
  settingsOf,
  explain: explainData,
  recompute: recomputeAnalysis,
};
