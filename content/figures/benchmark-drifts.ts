import { defineFigure, labels, plot, points, rule } from "eci-report/figure";

export default defineFigure({
  table: "drift.kappa",
  title: ({ number, print }) =>
    number("drift.kappa.significant") === 0
      ? "No benchmark clearly drifts against the rest"
      : `The drift is clear on ${print("drift.kappa.significant")} of the ${print("data.benchmarks")} benchmarks`,
  subtitle: "How much later models gain on each benchmark, with bars of two standard errors",
  alt: ({ print }) =>
    `The benchmarks’ drifts in order of release. ${print("drift.kappa.significant")} are over two standard errors from zero. Falling most: ${print("drift.kappa.falling")}. Rising most: ${print("drift.kappa.rising")}.`,
  columns: ({ unit }) => ({
    benchmark: "Benchmark",
    date: "Released",
    order: "Benchmarks in order of release",
    drift: `Drift (${unit} points a year)`,
    se: "Standard error",
    clear: "Over two standard errors from zero",
    strongest: "Among the strongest",
  }),
  chart: (c) =>
    plot(c, {
      x: { column: "order", domain: [0, c.rows.length + 1] },
      y: "drift",
      layers: [
        rule({ y: 0 }),
        points({ where: { clear: false }, se: "se", z: 2, color: c.theme.faint, name: "Not clear", opacity: 1 }),
        points({ where: { clear: true }, se: "se", z: 2, color: c.theme.series[0], name: "Clear", size: 36 }),
        labels({ text: "benchmark", where: { strongest: true } }),
      ],
    }),
});
