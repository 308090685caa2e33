import { join } from "node:path";
import { FORMAT_VERSION, type Results } from "../artifacts/types.ts";
import { PACKAGE_ROOT, VERSION } from "../config/package.ts";
import { compareText } from "../names.ts";
import { bundleStudies, hashCode } from "../pipeline/bundle.ts";
import { distinct } from "../snapshot/groups.ts";
import { sha256 } from "../snapshot/hash.ts";
import type { Evaluation } from "./folder.ts";
import scoreSheets from "./results.ts";
import type { Settings } from "./score.ts";
import type { Sheets } from "./sheets/types.ts";
import { STUDY } from "./values.ts";

const SOURCE = "analysis/scorecard/results.ts";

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
