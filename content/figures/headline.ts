import { defineFigure, forest } from "eci-report/figure";

const MOST_LABS = 8;

export default defineFigure({
  table: "step.labs",
  // A lab with one or two models has an interval so wide that it would flatten all the others.
  rows: (rows, { focus }) =>
    rows
      .toSorted((a, b) => Number(b.lab === focus) - Number(a.lab === focus) || Number(a.se) - Number(b.se))
      .slice(0, MOST_LABS)
      .toSorted((a, b) => Number(b.step) - Number(a.step)),
  title: ({ focus, has, print, unit }) =>
    has("step.contrast")
      ? `${focus}’s step is ${print("step.focus", "signed")} ${unit} points; other labs average ${print("step.others", "signed")}`
      : `${focus}’s step cannot be compared with those of other labs`,
  subtitle: "The most precisely measured labs, with 95% intervals",
  alt: ({ focus, has, print, unit }) =>
    has("step.contrast")
      ? `Forest plot of the labs’ steps. ${focus}’s is ${print("step.focus", "pm")} ${unit} points, and the others average ${print("step.others", "pm")}.`
      : `Forest plot of the labs’ steps, in ${unit} points. No contrast for ${focus} can be estimated.`,
  columns: ({ unit }) => ({
    lab: "Lab",
    step: `Step on benchmarks older than the model (${unit} points)`,
    se: "Standard error",
    models: "Models",
  }),
  chart: (c) =>
    forest(c, {
      label: "lab",
      value: "step",
      se: "se",
      highlight: "lab",
      rowHeight: c.narrow ? 24 : 28,
      sides: c.narrow ? ["Worse", "Better"] : ["Worse than expected", "Better than expected"],
    }),
});
