import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { checked } from "../../analysis/artifacts/schema.ts";
import type { OtherManifest } from "../../analysis/artifacts/types.ts";
import { ReportError } from "../../analysis/core/errors.ts";
import type { Recomputed, ReportKind, StoredReport } from "../review/kind.ts";
import { explainSheets, highlightRanks } from "./diff/outline.ts";
import { evaluate, hashSheets } from "./evaluate.ts";
import { CARRIED, readEvaluation, readFindings } from "./folder.ts";
import { scorecardSite } from "./page/site.ts";
import type { Settings } from "./score.ts";

const settingsSchema = z.object({ interventionPoints: z.number().nonnegative() });

async function recompute({ folder, manifest }: StoredReport<OtherManifest>): Promise<Recomputed> {
  if (!existsSync(join(folder, CARRIED))) {
    const message = `${folder} has no ${CARRIED}/ folder of grade sheets, so there is nothing to recompute it from.`;
    throw new ReportError({ message, hint: "Give a site that `eci-report scorecard` wrote." });
  }
  const settings = checked<Settings>(settingsSchema, manifest.settings, join(folder, "manifest.json"));
  const evaluation = readEvaluation(join(folder, CARRIED));
  const isSame = hashSheets(evaluation.sheets) === manifest.inputHash;
  return {
    results: await evaluate(evaluation, settings),
    mismatches: isSame ? [] : [{ file: CARRIED, message: "The sheets do not have the hash that the manifest gives." }],
    notes: ["The grades and the written findings are their author's, and must be taken on trust."],
  };
}

/** What `diff` and `verify` need to know of scorecards. */
export const scorecardKind: ReportKind<OtherManifest> = {
  site(report) {
    const root = join(report.folder, CARRIED);
    return { ...scorecardSite(report, existsSync(root) ? readFindings(root) : ""), root };
  },
  settingsOf: ({ settings }) => settings,
  highlight: highlightRanks,
  explain: async (before, after) => explainSheets(before, after),
  recompute,
};
