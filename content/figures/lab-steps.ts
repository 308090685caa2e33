import { defineFigure, forest } from "eci-report/figure";
import { wellMeasured } from "./shared/well-measured.ts";

export default defineFigure({
  table: "step.labs",
  rows: (rows, { focus }) => wellMeasured(rows, focus),
  title: ({ focus, has, holds }) => {
    if (!has("step.focus.z") || holds("thin")) return `There is too little evidence to judge ${focus}’s step`;
    if (!holds("clear(step.focus)")) return `${focus} has no clear step at a benchmark’s release`;
    const isAlone = holds("has(step.lab.others.clear) && count(step.lab.others.clear) == 0");
    return `At face value, ${isAlone ? "only " : ""}${focus} scores clearly ${holds("step.focus > 0") ? "higher" : "lower"} on benchmarks older than its models`;
  },
  subtitle: "Each lab’s step, without drift, with 95% intervals",
  caveat: "These errors ignore each lab’s own strengths, and are too small to name a lab by.",
  alt: ({ focus, has, print, unit }) =>
    `Forest plot of the labs’ steps.${has("step.focus.z") ? ` That of ${focus} is ${print("step.focus", "pm")} ${unit} points.` : ""}`,
  columns: ({ unit }) => ({
    lab: "Lab",
    step: `Step (${unit} points)`,
    se: "Standard error",
    models: "Models",
    models_both: "Models with pre and post cells",
  }),
  chart: (c) => forest(c, { label: "lab", value: "step", se: "se", highlight: "lab" }),
});
