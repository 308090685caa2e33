import { defineFigure, labels, plot, points, rule } from "eci-report/figure";

export default defineFigure({
  table: "objection.jackknife.single",
  title: ({ holds }) => {
    if (holds("undeletable")) return "No single model or benchmark accounts for the contrast";
    if (holds("lead")) return "Leaving out one model or benchmark can make the contrast unclear";
    if (holds("!positive(max(objection.jackknife.models.single.z.max, objection.jackknife.benchmarks.single.z.max))"))
      return "No single model or benchmark hides a clear positive contrast";
    return "Whether the contrast is clear depends on single models or benchmarks";
  },
  subtitle: "The contrast with one model or one benchmark left out; the dashed line is the fit to all cells",
  alt: ({ print, unit }) =>
    `Scatter plots of the contrast after each deletion. It runs from ${print("objection.jackknife.models.single.contrast.min")} to ${print("objection.jackknife.models.single.contrast.max")} ${unit} points over models, and from ${print("objection.jackknife.benchmarks.single.contrast.min")} to ${print("objection.jackknife.benchmarks.single.contrast.max")} over benchmarks.`,
  columns: ({ unit }) => ({
    deleted: "Deletion",
    name: "Left out",
    cells: "Cells left out",
    contrast: `Contrast (${unit} points)`,
    z: "z",
    headline: "Contrast on all cells",
    extreme: "Lowest or highest",
    remark: "Remark",
  }),
  chart: (c) =>
    plot(c, {
      x: { column: "cells", zero: true },
      y: "contrast",
      panels: { by: "deleted", columns: c.narrow ? 1 : 2, free: "x" },
      height: 180,
      layers: [
        rule({ y: "headline", dashed: true }),
        points({ color: c.theme.focus, opacity: 0.6, size: 24 }),
        labels({ text: "name", where: { extreme: true } }),
      ],
    }),
});
