import { defineFigure, forest } from "eci-report/figure";

/** In index points. Beyond this a lab's step says nothing, and its interval would squeeze the others. */
const LARGEST_SE = 2.5;

export default defineFigure({
  table: "objection.size.movement",
  rows: (rows) =>
    rows
      .filter(({ se, is_focus }) => is_focus || Number(se) < LARGEST_SE)
      .toSorted((a, b) => Number(b.step) - Number(a.step)),
  title: ({ focus, print, unit }) =>
    `Fitting the steps moves ${focus}’s models by ${print("objection.size.move.mean", "signed 1")} ${unit} points and all others by ${print("objection.size.move.others", "signed 1")}`,
  subtitle: "Each lab’s step with its 95% interval, and the mean change in its models’ index; without drift",
  alt: ({ focus, print, unit }) =>
    `Forest plot of the labs’ steps and of the change in their models’ index. ${focus}’s models move by ${print("objection.size.move.lowest")} to ${print("objection.size.move.highest")} ${unit} points.`,
  columns: {
    lab: "Lab",
    models: "Models",
    step: "Step",
    se: "Standard error",
    move: "Mean change",
    least: "Lowest change",
    most: "Highest change",
  },
  chart: (c) =>
    forest(c, {
      label: "lab",
      estimates: [
        { name: "Step", value: "step", se: "se" },
        { name: "Change in the index", value: "move" },
      ],
      highlight: "lab",
      x: { title: `${c.unit} points` },
    }),
});
