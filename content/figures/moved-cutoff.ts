import { defineFigure, lines, plot, rule } from "eci-report/figure";

export default defineFigure({
  table: "objection.cutoff.moved",
  title: ({ focus, holds, number, print }) => {
    const elsewhere = number("objection.cutoff.clear") > 0;
    if (!holds("lead")) {
      return elsewhere
        ? `${focus}’s contrast is clear at some false cut-off, but not at release`
        : `No cut-off gives ${focus} a clear positive contrast both without drift and with it`;
    }
    return number("objection.cutoff.strongest") === 0
      ? `${focus}’s contrast is clearest when the cut-off is the release date`
      : `${focus}’s contrast is clearest not at release, but at a cut-off of ${print("objection.cutoff.strongest", "signed")} years`;
  },
  subtitle:
    "The contrast when a cell counts as post from another gap onward, with the 95% band of the fit without drift",
  alt: ({ print }) =>
    `Line chart of the contrast against the cut-off. Its z is largest at a gap of ${print("objection.cutoff.strongest")} years, and it is clear at ${print("objection.cutoff.clear")} of the ${print("objection.cutoff.tried")} false cut-offs.`,
  columns: {
    cutoff: "Cut-off (years after the benchmark’s release)",
    plain: "Without drift",
    plain_se: "Its standard error",
    drift: "With drift",
    drift_se: "Its standard error, with drift",
    note: "Note",
  },
  chart: (c) =>
    plot(c, {
      x: "cutoff",
      y: { column: "plain", title: `Contrast (${c.unit} points)` },
      layers: [
        rule({ y: 0 }),
        rule({ x: 0, label: "Release" }),
        lines({ se: "plain_se", dots: true, color: c.theme.focus, name: "Without drift" }),
        lines({ y: "drift", dashed: true, color: c.theme.ink, name: "With drift" }),
      ],
    }),
});
