import { join } from "node:path";
import { FORMAT_VERSION, type Results } from "../../analysis/artifacts/types.ts";
import { distinct } from "../../analysis/core/groups.ts";
import { sha256 } from "../../analysis/core/hash.ts";
import { compareText } from "../../analysis/core/names.ts";
import { PACKAGE_ROOT, VERSION } from "../../analysis/core/package.ts";
import { bundleStudies, hashCode } from "../../analysis/pipeline/bundle.ts";
import type { Evaluation } from "./folder.ts";
import scoreSheets from "./results.ts";
import type { Settings } from "./score.ts";
import type { Sheets } from "./sheets/types.ts";
import { STUDY } from "./values.ts";

const SOURCE = "src/scorecard/results.ts";

/** The same for any order of rows and any way of saving them. */
export function hashSheets(sheets: Sheets): string {
  const lines = Object.entries(sheets).flatMap(([name, rows]) =>
    rows.map((row: object) => JSON.stringify([name, row])),
  );
  return sha256(lines.sort(compareText).join("\n"));
}

async function hashScoring(): Promise<string> {
  const file = join(PACKAGE_ROOT, SOURCE);
  const { own } = await bundleStudies(PACKAGE_ROOT, [file]);
  return hashCode(own.get(file) ?? "");
}

/** Scores an evaluation, and says in a manifest what from. */
export async function evaluate({ sheets, notices }: Evaluation, settings: Settings): Promise<Results> {
  const { values, tables, unavailable } = scoreSheets(sheets, settings);
  const prefixes = distinct([values, tables, unavailable].flatMap(Object.keys).map((key) => key.split(".")[0]));
  const study = { title: "Rubric scoring", source: SOURCE, codeHash: await hashScoring(), prefixes, replicates: {} };
  return {
    manifest: {
      formatVersion: FORMAT_VERSION,
      kind: "scorecard",
      version: VERSION,
      inputHash: hashSheets(sheets),
      settings,
      studies: { [STUDY]: study },
      unavailable,
      notices,
    },
    values,
    tables,
  };
}
