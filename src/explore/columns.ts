/** The explorer's table and download. Scores run from 0 to 1, and print as percentages. */
export const COLUMNS = [
  { field: "model", label: "Model", format: "", numeric: false },
  { field: "benchmark", label: "Benchmark", format: "", numeric: false },
  { field: "score", label: "Score", format: "1 percent", numeric: true },
  { field: "fitted", label: "Fitted", format: "1 percent", numeric: true },
  { field: "residual", label: "Residual (points)", format: "1 signed", numeric: true },
  { field: "gap", label: "Gap (years)", format: "2 signed", numeric: true },
  { field: "side", label: "Side", format: "", numeric: false },
  { field: "lab", label: "Lab", format: "", numeric: false },
  { field: "model_date", label: "Model released", format: "", numeric: false },
  { field: "benchmark_date", label: "Benchmark released", format: "", numeric: false },
] as const;

export type Field = (typeof COLUMNS)[number]["field"];
