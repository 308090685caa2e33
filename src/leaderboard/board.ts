import type { Table } from "../../analysis/artifacts/types.ts";
import type { BenchmarkRow, ModelRow } from "../../analysis/model/index/rows.ts";
import { type Kind, readDraws, type StoredDraws } from "../../analysis/model/index/stored-draws.ts";

export const BOARD_TABLES = ["index.models", "index.benchmarks", "index.draws"] as const;

/** What the study `index` stored, as the command and the page's script both read it. */
export interface Board {
  /** From the highest index down. */
  models: ModelRow[];
  benchmarks: BenchmarkRow[];
  drawsOf(kind: Kind, name: string): Float64Array;
}

export function readBoard(tables: Record<string, Pick<Table, "rows">>): Board {
  const [models, benchmarks, draws] = BOARD_TABLES.map((name) => tables[name].rows);
  const stored = new Map((draws as StoredDraws[]).map((row) => [`${row.quantity}\n${row.name}`, row]));
  return {
    models: models as ModelRow[],
    benchmarks: benchmarks as BenchmarkRow[],
    drawsOf: (kind, name) => readDraws(stored.get(`${kind}\n${name}`) as StoredDraws),
  };
}
