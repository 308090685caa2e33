import { defineFigure, lines, plot, points, rule } from "eci-report/figure";

export default defineFigure({
  table: "objection.snapshots.series",
  title: ({ focus, number, rows }) => {
    const critical = number("data.critical_z");
    const clear = rows.filter(({ contrast, se }) => se !== null && Number(contrast) >= critical * Number(se)).length;
    if (clear === rows.length) return `In the step model, ${focus}’s contrast is clear in every snapshot`;
    if (clear > 0) return `In the step model, ${focus}’s contrast is clear in some snapshots and fits only`;
    return `In the step model, ${focus}’s contrast is clear in no snapshot`;
  },
  subtitle: "The contrast refitted on each snapshot of the data, with 95% intervals",
  alt: ({ print, unit }) =>
    `The contrast against the snapshot’s date. This report’s data give ${print("objection.headline.plain.contrast")} ${unit} points without drift and ${print("objection.headline.drift.contrast")} with it.`,
  columns: ({ unit }) => ({
    structure: "Fit",
    date: "Date of the snapshot",
    contrast: `Contrast (${unit} points)`,
    se: "Standard error",
    own: "This report’s data",
  }),
  chart: (c) =>
    plot(c, {
      x: {
        column: "date",
        ...(new Set(c.rows.map(({ date }) => String(date).slice(0, 4))).size === 1 && { format: "%-d %b" }),
      },
      y: { column: "contrast", zero: true },
      panels: { by: "structure", columns: c.narrow ? 1 : 2 },
      height: 170,
      layers: [
        rule({ y: 0 }),
        lines({ color: c.theme.faint }),
        points({ where: { own: false }, se: "se", color: c.theme.focus, hollow: true, name: "Other snapshots" }),
        points({ where: { own: true }, se: "se", color: c.theme.focus, name: "This report’s data" }),
      ],
    }),
});
