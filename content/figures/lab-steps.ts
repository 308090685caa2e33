import { defineFigure, forest } from "eci-report/figure";
import { wellMeasured } from "./shared/well-measured.ts";

export default defineFigure({
  table: "step.labs",
  rows: (rows, { focus }) => wellMeasured(rows, focus),
  title: ({ focus, has, number, value }) => {
    if (!has("step.focus.z")) return `The step of ${focus} cannot be estimated`;
    const z = number("step.focus.z");
    if (Math.abs(z) < 1.96) return `${focus} has no clear step at a benchmark’s release`;
    const isAlone = has("step.lab.others") && String(value("step.lab.others.clear").value) === "";
    return `${isAlone ? "Only " : ""}${focus} scores clearly ${z > 0 ? "higher" : "lower"} on benchmarks older than its models`;
  },
  subtitle: "Each lab's step, without drift, with 95% intervals",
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
