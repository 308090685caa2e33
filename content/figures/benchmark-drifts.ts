import { defineFigure, forest } from "eci-report/figure";

export default defineFigure({
  table: "drift.kappa",
  rows: (rows) => rows.toSorted((a, b) => Date.parse(String(a.date)) - Date.parse(String(b.date))),
  title: ({ number, print }) =>
    number("drift.kappa.significant") === 0
      ? "No benchmark clearly drifts against the rest"
      : `The drift is clear on ${print("drift.kappa.significant")} of the ${print("data.benchmarks")} benchmarks`,
  subtitle: "How much later models gain on each benchmark, in order of release, with bars of two standard errors",
  alt: ({ print }) =>
    `Forest plot of the benchmarks' drifts. ${print("drift.kappa.significant")} are over two standard errors from zero. Falling most: ${print("drift.kappa.falling")}. Rising most: ${print("drift.kappa.rising")}.`,
  columns: ({ unit }) => ({
    benchmark: "Benchmark",
    date: "Released",
    year: "Year",
    drift: `Drift (${unit} points a year)`,
    se: "Standard error",
    clear: "Over two standard errors from zero",
  }),
  chart: (c) => forest(c, { label: "benchmark", value: "drift", se: "se", z: 2, group: "year" }),
});
