import { existsSync, readFileSync, statSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { compareCells } from "./groups.ts";
import type { LoadOptions } from "./options.ts";
import type { Snapshot, SourceKind } from "./types.ts";

export async function loadSnapshot(path: string, _options: LoadOptions = {}): Promise<Snapshot> {
  const read = (file: string): Record<string, string>[] =>
    existsSync(file) ? parse(readFileSync(file), { columns: true }) : [];
  const cells = read(statSync(path).isDirectory() ? `${path}/scores.csv` : path)
    .map((row) => ({
      model: row.model,
      lab: row.lab || "unknown",
      modelDate: row.model_date,
      benchmark: row.benchmark,
      benchmarkDate: row.benchmark_date,
      score: Number(row.score),
      sourceKind: (row.source_kind || null) as SourceKind | null,
    }))
    .sort(compareCells);
  const published = read(`${path}/eci_scores.csv`).map((row) => ({
    model: row.Model,
    eci: Number(row.eci),
    low: Number(row.eci_ci_low) || null,
    high: Number(row.eci_ci_high) || null,
  }));
  return { cells, hasRawRows: false, published, rowsRead: cells.length, dropped: [], notices: [] };
}
