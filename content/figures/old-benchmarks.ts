import { defineFigure, lines, plot, points } from "eci-report/figure";

export default defineFigure({
  table: "ceiling.old.scores",
  title: ({ value }) => {
    const drifting = [value("drift.kappa.clear").value].flat();
    const shown = [value("ceiling.old.shown").value].flat();
    const count = shown.filter((name) => drifting.includes(name)).length;
    if (count === 0) return "On these old benchmarks, scores do not clearly depend on the model’s date";
    return `On ${count === shown.length ? "these" : "some"} old benchmarks, a score depends on the model’s date as well as its index`;
  },
  subtitle: "Each model’s score against its index, by its date of release, with the base model’s curve",
  alt: ({ print }) =>
    `Scatter plots of score against index on ${print("ceiling.old.shown")}, coloured by the model’s date, each with its fitted logistic curve.`,
  columns: ({ unit }) => ({
    benchmark: "Benchmark",
    kind: "Kind",
    model: "Model",
    date: "Model’s release",
    index: `Model’s index (${unit} points)`,
    score: "Score",
  }),
  chart: (c) =>
    plot(c, {
      x: "index",
      y: { column: "score", format: ".0%" },
      panels: { by: "benchmark", free: "x" },
      height: c.narrow ? 160 : 220,
      layers: [
        lines({ where: { kind: "Fitted curve" }, color: c.theme.other, width: 1.5 }),
        points({ where: { kind: "Score" }, shade: "date", size: 24, opacity: 0.85 }),
      ],
    }),
});
