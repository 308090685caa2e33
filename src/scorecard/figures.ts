import { range } from "../../analysis/inference/statistics.ts";
import { defineFigure, type Figure, type FigureData, forest, heatmap } from "../figure/index.ts";

const MOST_TICKS = 8;

function describeCategories({ has, value, number, print }: FigureData): string {
  const isOne = (key: string): boolean => [value(key).value].flat().length === 1;
  const differ = has("hardest") && number("easiest.score") > number("hardest.score");
  if (!differ || !isOne("hardest.categories")) return "How each model scores in each category";
  const subject = number("count.ranked") > 1 ? "Models score" : `${print("first.models")} scores`;
  const highest = isOne("easiest.categories") ? `highest in ${print("easiest.categories")} and ` : "";
  return `${subject} ${highest}lowest in ${print("hardest.categories")}`;
}

const modelByCategory = defineFigure({
  table: "categories",
  title: describeCategories,
  subtitle: "Score in each category, in percent of the possible points. Models are in the order of the ranking.",
  alt: (data) => `A grid of scores, a row for each model and a column for each category. ${describeCategories(data)}.`,
  columns: { model: "Model", category: "Category", score: { label: "Score (%)", format: "1" } },
  chart: (c) =>
    heatmap(c, {
      x: "category",
      y: "model",
      value: "score",
      format: c.narrow && c.number("count.categories") > 6 ? ".0f" : ".1f",
      domain: [0, 100],
      missing: "incomplete",
    }),
});

function describeMoves({ print, number }: FigureData): string {
  const places = `${print("stability.largest", "words")} ${number("stability.largest") === 1 ? "place" : "places"}`;
  return `Leaving out one task moves a model by at most ${places}`;
}

const rankRange = defineFigure({
  table: "ranking",
  // Where no rank moves there is nothing to draw, and the page says so in words.
  rows: (rows, { number }) => (number("stability.largest") > 0 ? rows.filter(({ rank }) => rank !== null) : []),
  title: describeMoves,
  subtitle: "Each model's rank on all the tasks (dot), and its best and worst with one task left out (line)",
  alt: (data) => `A plot of each model's rank and its range. ${describeMoves(data)}.`,
  columns: { model: "Model", rank: "Rank", best: "Best rank", worst: "Worst rank" },
  chart: (c) => {
    const last = c.rows.length;
    const ticks = range(last).flatMap((index) => (index % Math.ceil(last / MOST_TICKS) === 0 ? index + 1 : []));
    const x = { title: "Rank (1 is best)", domain: [0.5, last + 0.5] as [number, number], ticks, format: "d" };
    return forest(c, { label: "model", value: "rank", low: "best", high: "worst", rules: [], x });
  },
});

export const FIGURES: Record<string, Figure> = { "model-by-category": modelByCategory, "rank-range": rankRange };
