import { defineFigure, forest } from "eci-report/figure";

export default defineFigure({
  table: "inject.table",
  title: ({ holds }) => {
    if (!holds("lead")) return "With no clear contrast to plant, these worlds say little";
    const [step, curve] = ["step", "curve"].map((world) => ({
      fits: !holds(`clear(inject.${world}.p.min)`),
      fails: holds(`clear(inject.${world}.p.max)`),
    }));
    if (step.fails && curve.fails) return "The real data look like neither a planted step nor a planted curve";
    if ((curve.fits && !step.fits) || step.fails)
      return "The real data look more like a planted curve than a planted step";
    if ((step.fits && !curve.fits) || curve.fails)
      return "The real data look more like a planted step than a planted curve";
    return "The real data do not tell a planted step from a planted curve";
  },
  subtitle: "The contrast that each design finds in each simulated world: its mean, and the range of 95% of runs",
  alt: ({ print, unit }) =>
    `Forest plot of the contrast in simulated worlds and in the real data, under three designs. Beside parabolas and without drift it averages ${print("inject.step.quadratic.plain.mean")} ${unit} points where a step is planted, and ${print("inject.curve.quadratic.plain.mean")} where a parabola is.`,
  columns: ({ unit }) => ({
    design: "Fitted",
    world: "Planted",
    structure: "Structure",
    mean: `Contrast (${unit} points)`,
    sd: "Its spread",
    se: "Mean standard error",
    found: { label: "Clear in", unit: "share" },
    p: { label: "p of the real contrast or less", unit: "p" },
    p_mcse: "Its Monte Carlo error",
    replicates: "Data sets",
    real: "Real",
  }),
  chart: (c) =>
    forest(c, { group: "design", label: "world", series: "structure", value: "mean", se: "sd", highlight: "real" }),
});
