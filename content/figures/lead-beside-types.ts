import { defineFigure, lines, plot, rule } from "eci-report/figure";

export default defineFigure({
  table: "further.types.curve.table",
  title: ({ focus, print, unit }) =>
    `${focus}’s peak lead is ${print("further.types.curve.before", "1")} ${unit} points, and ${print("further.types.curve.after", "1")} beside the terms by type`,
  subtitle: ({ focus }) => `${focus}’s smoothed residual less the other labs', in fits without steps`,
  alt: ({ print, unit }) =>
    `Two curves of the lead in residuals against the gap. At its peak it is ${print("further.types.curve.before")} ${unit} points in the base model and ${print("further.types.curve.after")} beside the terms by type.`,
  columns: ({ unit }) => ({
    fit: "Fit",
    gap: "Years from the benchmark’s release to the model’s",
    lead: `Lead (${unit} points)`,
  }),
  chart: (c) =>
    plot(c, {
      x: "gap",
      y: "lead",
      height: 170,
      layers: [
        rule({ y: 0 }),
        rule({ x: 0, label: "Release" }),
        lines({ where: { fit: "Base model" }, name: "Base model", color: c.theme.other, dashed: true }),
        lines({ where: { fit: "With terms by type" }, name: "With terms by type", color: c.theme.focus }),
      ],
    }),
});
