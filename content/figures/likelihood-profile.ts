import { defineFigure, lines, plot, rule } from "eci-report/figure";

export default defineFigure({
  table: "objection.likelihood.curves",
  title: ({ holds }) => {
    if (holds("positive(objection.likelihood.z.min) || negative(objection.likelihood.z.max)"))
      return "The exact profile excludes a contrast of zero in every fit";
    if (holds("positive(objection.likelihood.z.max) || negative(objection.likelihood.z.min)"))
      return "The exact profile excludes a contrast of zero in some fits only";
    return "The exact profile cannot tell the contrast from zero";
  },
  subtitle:
    "How much worse the fit gets when the contrast is held at each value; values above the dashed level are excluded",
  alt: ({ print }) =>
    `Line charts of the profile of the contrast beside the parabola that its standard error implies. At a contrast of zero the signed root of F runs from ${print("objection.likelihood.z.min")} to ${print("objection.likelihood.z.max")}.`,
  columns: ({ unit }) => ({ fit: "Fit", value: `Contrast (${unit} points)`, f: "Profile F", wald: "Wald parabola" }),
  chart: (c) =>
    plot(c, {
      x: "value",
      y: { column: "f", title: "Loss of fit, F", domain: [0, 16] },
      panels: { by: "fit", columns: 2 },
      height: 150,
      layers: [
        rule({ x: 0 }),
        rule({ y: c.number("data.critical_z") ** 2, dashed: true }),
        lines({ y: "wald", name: "Wald parabola", color: c.theme.other, dashed: true }),
        lines({ name: "Profile", color: c.theme.focus }),
      ],
    }),
});
