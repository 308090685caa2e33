import { defineFigure, labels, plot, points, rule } from "eci-report/figure";

export default defineFigure({
  table: "spline.models",
  title: ({ print, unit }) =>
    `The models’ coefficients run from ${print("spline.coefficient.min", "0 signed")} to ${print("spline.coefficient.max", "0 signed")} ${unit} points`,
  subtitle: "Each model’s fitted gain on a benchmark that is one year old, by the model’s date of release",
  alt: ({ print, unit }) =>
    `Scatter plot of each model’s coefficient against its date. They run from ${print("spline.coefficient.min")} to ${print("spline.coefficient.max")} ${unit} points.`,
  columns: ({ unit }) => ({
    model: "Model",
    lab: "Lab",
    date: "Model’s release",
    coefficient: `Coefficient (${unit} points)`,
    extreme: "Among the lowest or highest",
  }),
  chart: (c) =>
    plot(c, {
      x: "date",
      y: "coefficient",
      layers: [rule({ y: 0 }), points({ highlight: "lab" }), labels({ text: "model", where: { extreme: true } })],
    }),
});
