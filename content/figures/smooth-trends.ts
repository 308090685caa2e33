import { defineFigure, forest } from "eci-report/figure";

export default defineFigure({
  table: "objection.trend.table",
  title: ({ focus, has, holds }) => {
    if (!holds("lead")) {
      return holds("positive(objection.trend.all.z.max)")
        ? `${focus}’s contrast depends on which smooth trends stand beside it`
        : `Smooth trends uncover no clear positive contrast for ${focus}`;
    }
    if (has("objection.trend.parabolas")) {
      if (holds("halved(objection.trend.parabolas)"))
        return `A parabola for each lab takes most of ${focus}’s contrast`;
      if (holds("survives(objection.trend.parabolas)"))
        return `${focus}’s contrast stays clear beside a parabola for each lab`;
    }
    return `Beside a parabola for each lab, ${focus}’s contrast is too uncertain to judge`;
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
