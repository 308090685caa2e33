import { bars, defineFigure, plot, rule } from "eci-report/figure";

export default defineFigure({
  table: "objection.search.histogram",
  title: ({ focus, holds }) => {
    const isRare = (test: string, end: string): boolean => holds(`clear(objection.search.${test}.p.${end})`);
    if (isRare("permutation-max", "max")) return `Shuffled labels seldom make any lab stand out as ${focus} does`;
    if (isRare("permutation", "max"))
      return `${focus}’s contrast is rare for one lab, less so for the most extreme of several`;
    if (isRare("permutation", "min")) return `${focus}’s contrast lies at the edge of what shuffled labels give`;
    return `${focus}’s contrast lies within what shuffled labels give`;
  },
  subtitle: "The size of the contrast’s z when the labs’ names are shuffled among models",
  alt: ({ print }) =>
    `Histograms of z under shuffled labels, with the observed value marked. Without drift the p-value is ${print("objection.search.permutation.plain.p", "firm")} for one lab and ${print("objection.search.permutation-max.plain.p", "firm")} for the largest over labs.`,
  columns: {
    statistic: "Statistic",
    from: "Bin from",
    to: "Bin to",
    mid: "Size of z",
    density: "Density",
    observed: "Observed size of z",
  },
  chart: (c) =>
    plot(c, {
      x: "mid",
      y: "density",
      panels: { by: "statistic", columns: c.narrow ? 1 : 2 },
      height: c.narrow ? 110 : 140,
      layers: [
        bars({ from: "from", to: "to", color: c.theme.faint }),
        rule({ x: "observed", label: "Observed", color: c.theme.focus }),
      ],
    }),
});
