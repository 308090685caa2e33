import { NO_LAB } from "../core/names.ts";
import type { InputSettings } from "./options.ts";
import { type Columns, hasColumns, type Table, type TableFile, type TableRow } from "./table/read.ts";

const COLUMNS = {
  model: { type: "name", heading: "model" },
  lab: { type: "name", heading: "lab", optional: true },
  modelDate: { type: "date", heading: "model_date", optional: true },
  benchmark: { type: "name", heading: "benchmark" },
  benchmarkDate: { type: "date", heading: "benchmark_date", optional: true },
  score: { type: "number", heading: "score" },
  sourceKind: { type: "name", heading: "source_kind", optional: true },
  shots: { type: "name", heading: "shots", optional: true },
} as const;

type Key = keyof typeof COLUMNS;
export type ScoreColumns = { [K in Key]: { type: (typeof COLUMNS)[K]["type"] } };
export type ScoreTable = Table<ScoreColumns>;
export type ScoreRow = TableRow<ScoreColumns>;

/** The columns of a user's table, under the headings that the settings give them. */
export function tableColumns({ columns: headings }: InputSettings): ScoreColumns {
  const columns: Columns = {};
  for (const key of Object.keys(COLUMNS) as Key[]) {
    const heading = headings[key];
    columns[key] = heading
      ? { type: COLUMNS[key].type, heading, hint: `input.columns.${key} asks for it.` }
      : { ...COLUMNS[key], hint: `If it has another heading, set input.columns.${key}.` };
  }
  return columns as ScoreColumns;
}

/** The columns of Epoch's processed table. Its `source` is a citation, from which the kind is derived. */
export function processedColumns(file: TableFile): ScoreColumns {
  // `model_group` repeats `model`, and no change of letter case confuses it with the coarser `Model`.
  const model = hasColumns(file, ["performance", "model_group"]) ? "model_group" : "model";
  const columns = {
    ...COLUMNS,
    model: { type: "name", heading: model },
    lab: { type: "name", heading: "organization", optional: true },
    modelDate: { type: "date", heading: "date" },
    benchmarkDate: { type: "date", heading: "benchmark_release_date" },
    score: { type: "number", heading: "performance" },
    sourceKind: { type: "name", heading: "source", optional: true },
  } as const;
  return columns;
}

/** A row's names, once it is known to have a model and a benchmark. */
export function namesOf({ values }: ScoreRow): { model: string; benchmark: string; lab: string } {
  return { model: values.model ?? "", benchmark: values.benchmark ?? "", lab: values.lab ?? NO_LAB };
}
