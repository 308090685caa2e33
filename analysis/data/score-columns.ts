import { NO_LAB } from "../core/names.ts";
import { likelyHeading } from "./headings.ts";
import type { Ledger } from "./ledger.ts";
import type { InputSettings } from "./options.ts";
import { positionsOf } from "./table/header.ts";
import type { Column, Table, TableRow } from "./table/read.ts";
import { quote } from "./table/text.ts";

const COLUMNS = {
  model: { type: "name", heading: "model" },
  lab: { type: "name", heading: "lab" },
  modelDate: { type: "release", heading: "model_date" },
  benchmark: { type: "name", heading: "benchmark" },
  benchmarkDate: { type: "release", heading: "benchmark_date" },
  score: { type: "number", heading: "score" },
  sourceKind: { type: "name", heading: "source_kind" },
  shots: { type: "name", heading: "shots" },
} as const;

type Key = keyof typeof COLUMNS;
export type ScoreColumns = { [K in Key]: Column & { type: (typeof COLUMNS)[K]["type"]; heading: string } };
export type ScoreRow = TableRow<ScoreColumns>;

/** A table with a row for each result, whatever shape its file has. */
export interface ScoreTable extends Pick<Table<ScoreColumns>, "file" | "headings" | "rows" | "problem"> {
  /** The heading above a benchmark's scores. */
  scoreHeading(benchmark: string): string;
}

/** Other headings than the usual ones, of which the first that the table has is used. */
export type Alternatives = Partial<Record<Key, string[]>>;

/**
 * Epoch's processed table. `model_group` repeats `model`, and no change of letter case confuses it with the coarser
 * `Model`. Its `source` is a citation, from which the kind is derived.
 */
export const PROCESSED: Alternatives = {
  model: ["model_group", "model"],
  lab: ["lab", "organization"],
  modelDate: ["date"],
  benchmarkDate: ["benchmark_release_date"],
  score: ["performance"],
  sourceKind: ["source"],
};

export const hasHeading = (headings: readonly string[], heading: string): boolean =>
  positionsOf(heading, headings).length > 0;

/** The columns of a table that has these headings. One that the settings name must be there. */
export function scoreColumns(
  headings: readonly string[],
  given: InputSettings["columns"],
  alternatives: Alternatives = {},
): ScoreColumns {
  const columns = (Object.keys(COLUMNS) as Key[]).map((key): [Key, Column] => {
    const { type, heading: usual } = COLUMNS[key];
    if (given[key]) return [key, { type, heading: given[key], hint: `input.columns.${key} asks for it.` }];
    const found = (alternatives[key] ?? [usual]).find((heading) => hasHeading(headings, heading));
    // A row that stops short of a required column is a fault, so a lab or a date is required once it has a column.
    const isRequired =
      ["model", "benchmark", "score"].includes(key) || (found && key !== "sourceKind" && key !== "shots");
    const hint = `If it has another heading, set input.columns.${key}.`;
    return [key, { type, heading: found ?? usual, optional: !isRequired, hint }];
  });
  return Object.fromEntries(columns) as ScoreColumns;
}

/** Where the rows lack a lab or a date altogether, names a column that may hold it under another heading. */
export function noteUnreadColumns(table: ScoreTable, headings: readonly string[], ledger: Ledger): void {
  const spare = headings.filter((heading) => !Object.values(table.headings).includes(heading));
  const dated = spare.filter((heading) => /date|releas/i.test(heading));
  const isOfBenchmark = (heading: string): boolean => /bench|task|dataset/i.test(heading);
  const guesses = [
    ["lab", "the models' labs", likelyHeading("lab", spare)],
    [
      "modelDate",
      "the models' release dates",
      likelyHeading("modelDate", spare) ?? dated.find((each) => !isOfBenchmark(each)),
    ],
    ["benchmarkDate", "the benchmarks' release dates", dated.find(isOfBenchmark)],
  ] as const;
  for (const [key, what, heading] of guesses) {
    if (heading === undefined || table.rows.some(({ values }) => values[key] !== null)) continue;
    ledger.notices.push(
      `The column ${quote(heading)} was not read. If it holds ${what}, name it in input.columns.${key}.`,
    );
  }
}

/** A row's names, once it is known to have a model and a benchmark. */
export function namesOf({ values }: ScoreRow): { model: string; benchmark: string; lab: string } {
  return { model: values.model ?? "", benchmark: values.benchmark ?? "", lab: values.lab ?? NO_LAB };
}
