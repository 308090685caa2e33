import { defineFigure, lines, plot, rule } from "eci-report/figure";

export default defineFigure({
  table: "profile.year",
  title: ({ focus, holds, print }) =>
    holds("clear(profile.year.p)")
      ? `${focus} is furthest above the other labs on benchmarks from ${print("profile.peak_year", "plain")}`
      : `At no benchmark date is ${focus} far enough above the other labs to rule out noise`,
  subtitle: "The same residuals by the benchmark’s release date, with 95% bands from resampling models",
  alt: ({ focus, print, unit }) =>
    `Two smoothed curves of the residual against the benchmark’s release date. ${focus}’s is furthest above the other labs’ in ${print("profile.peak_year", "plain")}, by ${print("profile.peak_year.lead", "pm")} ${unit} points.`,
  columns: ({ unit }) => ({
    lab: "Lab",
    year: { label: "The benchmark’s release (year)", format: "plain 2" },
    residual: `Residual (${unit} points)`,
    se: "Standard error",
  }),
  chart: (c) =>
    plot(c, {
      x: { column: "year", format: "~f" },
      y: "residual",
      height: 200,
      layers: [rule({ y: 0 }), lines({ series: "lab", se: "se", colors: { "Other labs": c.theme.other } })],
    }),
});
