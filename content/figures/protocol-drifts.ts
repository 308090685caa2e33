import { defineFigure, forest } from "eci-report/figure";

export default defineFigure({
  table: "further.protocol.drifts",
  rows: (rows) => rows.toSorted((a, b) => Number(b.before) - Number(a.before)),
  title: ({ number }) =>
    number("further.protocol.size.after") > 0.5 * number("further.protocol.size.before")
      ? "The drifts keep most of their size once shots and source are allowed for"
      : "The drifts lose most of their size once shots and source are allowed for",
  subtitle: "Benchmarks whose scores differ in shots or source, with 95% intervals",
  alt: ({ print, unit }) =>
    `Forest plot of each benchmark’s drift before and after terms for shots and source. Their root mean square goes from ${print("further.protocol.size.before")} to ${print("further.protocol.size.after")} ${unit} points a year.`,
  columns: {
    benchmark: "Benchmark",
    before: "Drift",
    before_se: "Its standard error",
    after: "Drift beside shots and source",
    after_se: "Its standard error, beside them",
  },
  chart: (c) =>
    forest(c, {
      label: "benchmark",
      estimates: [
        { name: "Drift alone", value: "before", se: "before_se" },
        { name: "Beside shots and source", value: "after", se: "after_se" },
      ],
      x: { title: `Drift (${c.unit} points a year)` },
    }),
});
