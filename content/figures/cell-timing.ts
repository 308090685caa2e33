import { defineFigure } from "eci-report/figure";

const YEARS = {
  type: "temporal",
  scale: { type: "utc", padding: 12 },
  axis: { format: "%Y", tickCount: "year" },
} as const;

export default defineFigure({
  table: "data.timing",
  title: ({ print }) =>
    `In ${print("data.pre_pct", "0")} of the cells, the model came out too early to see the benchmark`,
  subtitle: "When each cell’s benchmark and model came out, to the quarter. A larger dot holds more cells",
  alt: ({ print }) =>
    `Model dates against benchmark dates. ${print("data.post")} post cells have a model newer than the benchmark, and ${print("data.pre")} pre cells do not.`,
  columns: { benchmark_date: "Benchmark’s release", model_date: "Model’s release", side: "Side", cells: "Cells" },
  chart: ({ label, narrow, theme }) => ({
    height: narrow ? 200 : 270,
    mark: { type: "circle", opacity: 0.75 },
    encoding: {
      x: { ...YEARS, field: "benchmark_date", title: label("benchmark_date") },
      y: { ...YEARS, field: "model_date", title: label("model_date") },
      size: { field: "cells", type: "quantitative", scale: { range: [0, narrow ? 150 : 420] }, legend: null },
      color: {
        field: "side",
        type: "nominal",
        scale: { domain: ["Post", "Pre"], range: [theme.other, theme.series[0]] },
        legend: {
          ...{ title: null, orient: "top", symbolOpacity: 0.75 },
          labelExpr: "datum.label === 'Post' ? 'Post: the model is newer' : 'Pre: the controls'",
        },
      },
    },
  }),
});
