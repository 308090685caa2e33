import type { DataColumn, Recorded } from "../site/data-table.ts";
import { currentSite } from "../site/site.ts";
import type { ThingKind } from "./addresses.ts";
import { cell, ifAny, modelColumns, numbers } from "./print.ts";
import { rowOf } from "./rows.ts";
import { whyUntested } from "./standing.ts";

const STANDINGS: Record<string, string> = {
  named: "Stands out",
  "not named": "Does not stand out",
  "too little evidence": "Too little evidence",
};

function labColumns(): DataColumn[] {
  const { results } = currentSite();
  const standing = ({ row }: Recorded): string =>
    STANDINGS[String(rowOf(results, "verdict.labs", "lab", row.lab)?.row.standing)];
  return [
    { label: "Lab", field: "lab", class: "text name" },
    ...(whyUntested(results) ? [] : [{ label: "By the report’s test", class: "text word", html: standing }]),
    numbers("Models", { field: "models", format: "0" }),
    numbers("Scores", { field: "cells", format: "0" }),
  ];
}

function benchmarkColumns(rows: Recorded[]): DataColumn[] {
  const { results } = currentSite();
  const drift = ({ row }: Recorded): string =>
    cell(
      rowOf(results, "drift.kappa", "benchmark", row.benchmark),
      { field: "drift", se: "se", format: "pm signed 1", unit: "index/year" },
      `Drift of ${row.benchmark}`,
    );
  return [
    { label: "Benchmark", field: "benchmark", class: "text name" },
    ...ifAny(rows, "date", { label: "Released", field: "date" }),
    numbers("Difficulty", { field: "difficulty", format: "1", unit: "index" }),
    ...("drift.kappa" in results.tables ? [{ label: "Drift a year", numeric: true, html: drift }] : []),
    numbers("Models", { field: "cells", format: "0" }),
  ];
}

/** The columns of each kind's index. */
export const LIST_COLUMNS: Record<ThingKind, (rows: Recorded[]) => DataColumn[]> = {
  model: (rows) => modelColumns(rows, { withLab: true }),
  lab: labColumns,
  benchmark: benchmarkColumns,
};
