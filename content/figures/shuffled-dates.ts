import { defineFigure, lines, plot, rule } from "eci-report/figure";

export default defineFigure({
  table: "affinity.shuffle.table",
  title: ({ focus, holds }) => {
    if (holds("clear(affinity.shuffle.sixth.p)"))
      return `Shuffled dates seldom give a z as large as that of ${focus} on rung 6`;
    return holds("affinity.shuffle.first.focus_alarms > 2 * affinity.shuffle.sixth.focus_alarms")
      ? "With shuffled dates, a large z is common on rung 1 and much rarer on rung 6"
      : `Shuffled dates often give a z as large as that of ${focus} on rung 6`;
  },
  subtitle: ({ focus }) =>
    `How often ${focus}’s contrast reaches each size of z when the benchmarks’ dates are shuffled`,
  alt: ({ print }) =>
    `Two falling curves, beside the normal one. Shuffled dates reach the observed z with p ${print("affinity.shuffle.first.p", "rel firm")} on rung 1, and p ${print("affinity.shuffle.sixth.p", "rel firm")} on rung 6.`,
  columns: {
    rung: "Rung",
    z: "Size of z",
    share: { label: "Shuffles that reach it", unit: "share" },
    normal: { label: "A sound test", unit: "share" },
    observed: "Observed size of z",
  },
  chart: (c) =>
    plot(c, {
      x: "z",
      y: { column: "share", format: ".0%", zero: true },
      panels: { by: "rung", columns: c.narrow ? 1 : 2 },
      height: 170,
      layers: [
        lines({ y: "normal", name: "A sound test", color: c.theme.other, dashed: true }),
        lines({ name: "Shuffled dates", color: c.theme.focus }),
        rule({ x: "observed", label: "Observed", color: c.theme.ink }),
      ],
    }),
});
