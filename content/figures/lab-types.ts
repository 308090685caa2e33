import { defineFigure, heatmap } from "eci-report/figure";

export default defineFigure({
  table: "further.types.terms",
  title: ({ number }) => {
    const gains = [number("further.types.plain.gain"), number("further.types.drift.gain")];
    if (Math.min(...gains) > 0.01) return "Labs have strengths and weaknesses by type of benchmark";
    if (Math.max(...gains) > 0.01) return "Terms by lab and type of benchmark help to predict under one structure only";
    return "Terms by lab and type of benchmark add little or nothing to prediction";
  },
  subtitle: ({ unit }) => `What each lab gains on each type, in ${unit} points, shrunk toward zero; without drift`,
  alt: ({ print }) =>
    `Heat map of a term for each main lab and each of ${print("further.types.count")} types of benchmark. Together they change the held-out error by ${print("further.types.plain.gain", "neg signed percent firm")}.`,
  columns: ({ unit }) => ({
    lab: "Lab",
    type: "Type of benchmark",
    plain: `Gain (${unit} points)`,
    plain_se: "Standard error",
    drift: "Gain with drift",
  }),
  chart: (c) => heatmap(c, { x: "lab", y: "type", value: "plain", format: "+.1f" }),
});
