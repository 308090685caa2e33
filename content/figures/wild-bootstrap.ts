import { bars, defineFigure, lines, plot, rule } from "eci-report/figure";

export default defineFigure({
  table: "objection.models.wild.histogram",
  title: ({ focus, number }) => {
    if (number("objection.models.wild.p.max") <= 0.05)
      return `Noise alone seldom gives a contrast as large as ${focus}'s`;
    if (number("objection.models.wild.p.min") <= 0.05)
      return `${focus}'s contrast lies at the edge of what noise gives`;
    return `${focus}'s contrast lies within what noise alone gives`;
  },
  subtitle: "Bootstrap samples whose true contrast is zero, with one random sign for each model",
  alt: ({ print }) =>
    `Histograms of the wild bootstrap's t against the normal curve, with the observed t marked. The p-value is ${print("objection.models.wild.plain.contrast.p")} without drift and ${print("objection.models.wild.drift.contrast.p")} with it.`,
  columns: {
    structure: "Fit",
    from: "Bin from",
    to: "Bin to",
    mid: "t",
    density: "Density",
    normal: "Normal density",
    observed: "Observed t",
  },
  chart: (c) =>
    plot(c, {
      x: { column: "mid", title: "t, the contrast over its clustered error" },
      y: "density",
      panels: { by: "structure", columns: c.narrow ? 1 : 2 },
      height: 170,
      layers: [
        bars({ from: "from", to: "to", name: "Bootstrap", color: c.theme.faint }),
        lines({ y: "normal", name: "Normal curve", color: c.theme.ink }),
        rule({ x: "observed", label: "Observed", color: c.theme.focus }),
      ],
    }),
});
