import { range } from "../../../analysis/core/statistics.ts";
import { defineFigure, type Figure, type FigureData, forest, heatmap } from "../../figure/index.ts";
import { TITLE_LENGTH } from "../../figure/words.ts";

const MOST_TICKS = 8;
/** The pixels that a tile needs for a score with its decimal, its share of the row names included. */
const TILE = 50;

function describeCategories({ has, value, number, print }: FigureData): string {
  const isOne = (key: string): boolean => [value(key).value].flat().length === 1;
  const differ = has("hardest") && number("easiest.score") > number("hardest.score");
  if (!differ || !isOne("hardest.categories")) return "How each model scores in each category";
  const models = number("count.ranked") < number("count.models") ? "ranked models" : "models";
  const subject = number("count.ranked") > 1 ? `On average, ${models} do` : `${print("first.models")} does`;
  const worst = `worst in ${print("hardest.categories")}`;
  const both = `${subject} best in ${print("easiest.categories")} and ${worst}`;
  return isOne("easiest.categories") && both.length <= TITLE_LENGTH ? both : `${subject} ${worst}`;
}

const modelByCategory = defineFigure({
  table: "categories",
  title: describeCategories,
  subtitle: "Score in each category, in percent of the possible points. Models are in the order of the ranking.",
  alt: (data) => `A grid of scores by model and category. ${describeCategories(data)}.`,
  columns: { model: "Model", category: "Category", score: { label: "Score (%)", format: "1" } },
  chart: (c) => {
    const [models, categories] = [c.number("count.models"), c.number("count.categories")];
    const across = c.width / TILE;
    const isTurned = categories > across && models < categories;
    const scores = c.rows.flatMap(({ score }) => (typeof score === "number" ? score : []));
    return heatmap(c, {
      ...(isTurned ? { x: "model", y: "category" } : { x: "category", y: "model" }),
      value: "score",
      format: (isTurned ? models : categories) > across ? ".0f" : ".1f",
      // From the lowest score, or every tile would be much the same blue.
      domain: [Math.min(...scores, 99), 100],
      missing: "incomplete",
    });
  },
});

function describeMoves({ print, number }: FigureData): string {
  const places = `${print("stability.largest", "words")} ${number("stability.largest") === 1 ? "place" : "places"}`;
  return `No model moves by more than ${places} when a task is left out`;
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
