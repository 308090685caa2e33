import { defineFigure, heatmap } from "eci-report/figure";

export default defineFigure({
  table: "affinity.carried.table",
  title: ({ focus, holds, print }) =>
    holds("!thin && abs(affinity.carried.total) > se(affinity.contrast)")
      ? `Labs’ strengths on a few benchmarks, at the top, carry ${print("affinity.carried.top", "abs 1")} points of ${focus}’s contrast`
      : `Labs have strong and weak benchmarks, but those do little to ${focus}’s contrast`,
  subtitle: ({ unit }) =>
    `Each lab’s affinity in ${unit} points: above zero, it does better there than its models’ index predicts`,
  alt: ({ print }) =>
    `Heat map of the main labs’ affinities on the benchmarks that move the contrast most, led by ${print("affinity.carried.benchmarks")}.`,
  columns: ({ unit }) => ({
    benchmark: "Benchmark",
    released: "Released",
    carried: `Added to the contrast (${unit} points)`,
    lab: "Lab",
    affinity: `Affinity (${unit} points)`,
    se: "Standard error",
  }),
  chart: (c) => heatmap(c, { x: "lab", y: "benchmark", value: "affinity", format: c.narrow ? "+.0f" : "+.1f" }),
});
