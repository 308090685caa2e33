import { defineFigure, labels, lines, plot, points } from "../figure/index.ts";
import { indexName } from "./words.ts";

export const indexOverTime = defineFigure({
  table: "index.models",
  title: ({ print, rows: [top] }) =>
    `The frontier ends at ${print("index.top_model")}${top.rank_high === 1 ? "" : ", whose lead is not clear"}`,
  subtitle: ({ constant }) =>
    `Each model's index by its release date. The frontier's models led when they came out, and show their ${constant("90%")} intervals`,
  caveat: "The index sums up benchmark scores. It does not show how a model came by them.",
  alt: ({ print }) =>
    `Scatter plot of every model's index against its release date, with a line through those that led when they came out. The highest is ${print("index.top_model")}.`,
  columns: ({ unit }) => ({
    model: "Model",
    date: "Released",
    index: { label: indexName(unit), format: "1" },
    low: { label: "From", format: "1" },
    high: { label: "To", format: "1" },
    frontier: "On the frontier",
  }),
  chart: (c) => {
    const where = { frontier: true };
    const [color] = c.theme.series;
    return plot(c, {
      x: "date",
      y: "index",
      height: 360,
      layers: [
        points({ where: { frontier: false }, color: c.theme.other, name: "Other models", opacity: 0.6 }),
        lines({ where, color, steps: true, name: "Frontier" }),
        points({ where, color, low: "low", high: "high" }),
        labels({ where, text: "model" }),
      ],
    });
  },
});
