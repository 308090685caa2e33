import { bars, defineFigure, lines, plot, rule } from "eci-report/figure";

export default defineFigure({
  table: "objection.models.wild.histogram",
  title: ({ focus, holds }) => {
    if (holds("clear(objection.models.wild.p.max)"))
      return `Flipping whole models seldom gives a contrast as large as ${focus}’s`;
    const where = holds("clear(objection.models.wild.p.min)") ? "at the edge of" : "within";
    return `${focus}’s contrast lies ${where} what flipping whole models gives`;
  },
  subtitle: "Bootstrap samples whose true contrast is zero, with one random sign for each model",
  alt: ({ print }) =>
    `Histograms of the wild bootstrap’s t against the normal curve, with the observed t marked. The p-value is ${print("objection.models.wild.plain.contrast.p", "firm")} without drift and ${print("objection.models.wild.drift.contrast.p", "firm")} with it.`,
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
