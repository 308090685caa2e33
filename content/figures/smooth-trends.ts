import { defineFigure, forest } from "eci-report/figure";

export default defineFigure({
  table: "objection.trend.table",
  title: ({ focus, has, number }) => {
    if (number("objection.headline.z.min") < 1.96) {
      return number("objection.trend.all.z.max") < 1.96
        ? `Smooth trends uncover no clear positive contrast for ${focus}`
        : `Beside some smooth trends ${focus} has a clear positive contrast, unlike in the headline`;
    }
    if (has("objection.trend.parabolas")) {
      if (number("objection.trend.parabolas.contrast.max") < number("objection.headline.contrast.min") / 2)
        return `A parabola for each lab takes most of ${focus}'s contrast`;
      if (number("objection.trend.parabolas.z.min") >= 1.96)
        return `${focus}'s contrast stays clear beside a parabola for each lab`;
    }
    return `Beside a parabola for each lab, ${focus}'s contrast is too uncertain to judge`;
  },
  subtitle: "The contrast beside smooth trends, with 95% intervals; the dashed line is the headline without drift",
  alt: ({ print, unit }) =>
    `Forest plot of the contrast beside trends by lab and by model. It runs from ${print("objection.trend.all.contrast.min", "pm")} to ${print("objection.trend.all.contrast.max", "pm")} ${unit} points.`,
  columns: {
    group: "Origin",
    label: "Added to the step model",
    plain: "Without drift",
    plain_se: "Its standard error",
    drift: "With drift",
    drift_se: "Its standard error, with drift",
    note: "Note",
  },
  chart: (c) =>
    forest(c, {
      label: "label",
      group: "group",
      estimates: [
        { name: "Without drift", value: "plain", se: "plain_se" },
        { name: "With drift", value: "drift", se: "drift_se" },
      ],
      highlight: true,
      note: "note",
      rules: [{ x: 0 }, { x: c.number("objection.headline.plain.contrast"), label: "Headline" }],
      x: { title: `Contrast (${c.unit} points)` },
    }),
});
