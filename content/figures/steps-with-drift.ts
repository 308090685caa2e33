import { defineFigure, forest } from "eci-report/figure";
import { wellMeasured } from "./shared/well-measured.ts";

export default defineFigure({
  table: "drift.labs",
  rows: (rows, { focus }) => wellMeasured(rows, focus),
  title: ({ focus, holds, number, print }) => {
    if (holds("thin")) return `There is too little evidence to say what drift does to ${focus}’s step`;
    const moved = (key: string): number => number(`drift.${key}`) - number(`step.${key}`);
    return Math.abs(moved("contrast")) < Math.abs(moved("others")) / 3
      ? `Drift ${moved("others") > 0 ? "lifts" : "lowers"} ${focus}’s step about as much as the others’ average`
      : `Drift takes ${focus}’s contrast from ${print("step.contrast", "signed")} to ${print("drift.contrast", "signed")}`;
  },
  subtitle: "The well-measured labs’ steps without and with drift, with 95% intervals",
  alt: ({ focus, print, unit }) =>
    `Forest plot of the labs’ steps in two fits. ${focus}’s contrast is ${print("step.contrast")} ${unit} points without drift and ${print("drift.contrast")} with it.`,
  columns: {
    lab: "Lab",
    step: "Step without drift",
    se: "Its standard error",
    drift_step: "Step with drift",
    drift_se: "Its standard error, with drift",
  },
  chart: (c) =>
    forest(c, {
      label: "lab",
      estimates: [
        { name: "Without drift", value: "step", se: "se" },
        { name: "With drift", value: "drift_step", se: "drift_se" },
      ],
      highlight: "lab",
      x: { title: `Step (${c.unit} points)` },
    }),
});
