import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Cell } from "../analysis/core/cells.ts";
import { BUILT_IN_SAMPLE, generateSample } from "../analysis/data/sample.ts";
import { writeCsv } from "../analysis/data/table/write.ts";

/** The built-in sample's usual number of models, and ten times that. */
export const SIZES = [270, 2700];

export function asTable(cells: Cell[]): string {
  const rows = cells.map(({ model, lab, modelDate, benchmark, benchmarkDate, score, sourceKind }) => ({
    ...{ model, lab, model_date: modelDate, benchmark, benchmark_date: benchmarkDate },
    ...{ score, source_kind: sourceKind },
  }));
  return writeCsv(rows);
}

/** Writes the built-in sample, at some size, as a table of scores. Returns the file. */
export function writeSample(folder: string, models: number): string {
  const { cells } = generateSample({ ...BUILT_IN_SAMPLE, models }).snapshot;
  const file = join(folder, `scores-${models}.csv`);
  mkdirSync(folder, { recursive: true });
  writeFileSync(file, asTable(cells));
  return file;
}
