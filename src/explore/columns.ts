import type { Coverage } from "../../analysis/core/coverage.ts";

/** The explorer's table and download. Scores run from 0 to 1, and print as percentages. */
export const COLUMNS = [
  { field: "model", label: "Model", format: "", numeric: false },
  { field: "benchmark", label: "Benchmark", format: "", numeric: false },
  { field: "score", label: "Score", format: "1 percent", numeric: true },
  { field: "fitted", label: "Fitted", format: "1 percent", numeric: true },
  { field: "residual", label: "Residual (points)", format: "1 signed", numeric: true },
  { field: "gap", label: "Gap (years)", format: "2 signed", numeric: true, needs: "dates" },
  { field: "side", label: "Side", format: "", numeric: false, needs: "dates" },
  { field: "lab", label: "Lab", format: "", numeric: false, needs: "labs" },
  { field: "model_date", label: "Model released", format: "", numeric: false, needs: "modelDates" },
  { field: "benchmark_date", label: "Benchmark released", format: "", numeric: false, needs: "benchmarkDates" },
] as const;

export type Column = (typeof COLUMNS)[number];
export type Field = Column["field"];

/** The columns that these data can fill. */
export function columnsOf(coverage: Coverage): Column[] {
  return COLUMNS.filter((column) => !("needs" in column) || coverage[column.needs]);
}
