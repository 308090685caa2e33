import { basename } from "node:path";
import { ReportError } from "../core/errors.ts";
import { groupBy } from "../core/groups.ts";
import type { Place } from "./entries.ts";
import { likelyHeading } from "./headings.ts";
import type { Ledger } from "./ledger.ts";
import { foldName } from "./spellings.ts";
import { scanDate } from "./table/dates.ts";
import { gather } from "./table/problems.ts";
import {
  type Column,
  type Columns,
  hasColumns,
  headingsOf,
  type Table,
  type TableRow,
  type TableSource,
} from "./table/read.ts";
import { quote } from "./table/text.ts";
import type { TableLayout } from "./table-layout.ts";

const MODEL_COLUMNS = {
  name: { type: "name", usual: "model" },
  lab: { type: "name", usual: "lab" },
  date: { type: "release", usual: "modelDate" },
} as const;

const BENCHMARK_COLUMNS = {
  name: { type: "name", usual: "benchmark" },
  date: { type: "release", usual: "sideDate" },
  scale: { type: "number", usual: "scale" },
  baseline: { type: "number", usual: "baseline" },
  lowerIsBetter: { type: "flag", usual: "lowerIsBetter" },
} as const;

type SideColumns = { name: { type: "name"; usual: "model" | "benchmark" } } & Record<
  string,
  Column & { usual: Parameters<typeof likelyHeading>[0] }
>;

/** A table with a row of facts for each model, or for each benchmark. */
export interface SideTable<C extends SideColumns> extends Table<C> {
  /** What notices call it. */
  title: string;
  names: string[];
  /** A name's row, in any letter case or spacing where that leaves no doubt. */
  find(name: string): TableRow<C> | undefined;
}

export type BenchmarkTable = SideTable<typeof BENCHMARK_COLUMNS>;

export interface SideTables {
  models?: SideTable<typeof MODEL_COLUMNS>;
  benchmarks?: BenchmarkTable;
}

export function readSideTables(layout: TableLayout, ledger: Ledger): SideTables {
  return {
    models: unlessStray(layout.models, layout, ledger, (source) => readModels(source, ledger)),
    benchmarks: unlessStray(layout.benchmarks, layout, ledger, (source) =>
      readSideTable(source, BENCHMARK_COLUMNS, ledger),
    ),
  };
}

/**
 * A table with all its own labs and dates may lie beside a file of such a name that was never meant for it.
 * Faults in that file stop nothing, unless it says how to rescale the scores.
 */
function unlessStray<Side extends Pick<Table<Columns>, "headings">>(
  source: TableSource | undefined,
  { kind, scores }: TableLayout,
  ledger: Ledger,
  read: (source: TableSource) => Side | undefined,
): Side | undefined {
  if (!source) return undefined;
  const before = ledger.problems.length;
  const side = gather(ledger.problems, () => read(source));
  if (ledger.problems.length === before) return side;
  const { lab = "lab", modelDate = "model_date", benchmarkDate = "benchmark_date" } = ledger.settings.columns;
  const isComplete = hasColumns(scores, kind === "processed" ? ["organization"] : [lab, modelDate, benchmarkDate]);
  const isScoring = ["scale", "baseline", "lowerIsBetter"].some((key) => side?.headings[key]);
  if (side && (isScoring || !isComplete)) return side;
  const faults = ledger.problems.splice(before);
  if (!isComplete) throw new ReportError(faults);
  ledger.notices.push(`${basename(source.name)} was not read, as it has faults, such as: ${faults[0].message}`);
  return undefined;
}

function readModels(source: TableSource, ledger: Ledger): SideTables["models"] {
  const models = readSideTable(source, MODEL_COLUMNS, ledger);
  for (const row of models?.rows ?? []) {
    if (!models || row.values.date !== null || scanDate(row.values.lab ?? "") === null) continue;
    ledger.problems.push(models.problem(row, "lab", "This is a date, not a lab", "Leave an empty field for the lab."));
  }
  return models;
}

function readSideTable<const C extends SideColumns>(
  source: TableSource,
  known: C,
  ledger: Ledger,
): SideTable<C> | undefined {
  const [title, kind] = [basename(source.name), known.name.usual];
  const headings = headingsOf(source, [kind, "date"]);
  if (!likelyHeading(kind, headings)) {
    ledger.notices.push(`${title} was not read, because it has no column ${quote(kind)}.`);
    return undefined;
  }
  const columns = Object.entries(known).map(([key, { type, usual }]) => {
    return [key, { type, heading: likelyHeading(usual, headings) ?? key, optional: key !== "name" }];
  });
  const table = ledger.read(source, Object.fromEntries(columns) as C, ["name"]);
  const read = Object.values(table.headings);
  if (read.length < columns.length) {
    const spare = headings.filter((heading) => heading !== "" && !read.includes(heading));
    ledger.noteNames(`These columns of ${title} were not read`, spare);
  }

  const nameOf = (row: TableRow<C>): string => (row.values.name as string | null) ?? "";
  const byName = groupBy(table.rows, nameOf);
  for (const row of byName.get("") ?? []) ledger.problems.push(table.problem(row, "name", `This row names no ${kind}`));
  byName.delete("");
  for (const [first, ...copies] of byName.values()) {
    const other = copies.find(({ values }) => JSON.stringify(values) !== JSON.stringify(first.values));
    const message = `${quote(nameOf(first))} is listed on line ${first.line} too, with other facts`;
    if (other) ledger.problems.push(table.problem(other, "name", message, "Keep one of the two rows."));
  }
  const alike = groupBy(byName.keys(), foldName);
  const find = (name: string): TableRow<C> | undefined => {
    const spellings = alike.get(foldName(name)) ?? [];
    return byName.get(spellings.length === 1 ? spellings[0] : name)?.[0];
  };
  return { ...table, title, names: [...byName.keys()], find };
}

/** Where a name's date is, or should be. */
export function placeOfDate<C extends SideColumns>(side: SideTable<C> | undefined, name: string): Place | undefined {
  const row = side?.find(name);
  return side && row && { file: side.file, line: row.line, column: side.headings.date ?? "date" };
}
