import { slugs } from "../../analysis/core/names.ts";
import type { Task } from "./sheets/types.ts";

export interface Keys {
  overall(model: string): string;
  category(model: string, category: string): string;
  task(model: string, task: string): string;
  rank(model: string): string;
  categoryMean(category: string): string;
}

/** The keys of the values that have a model, a category or a task in them. */
export function keysFor(models: { model: string }[], tasks: Task[]): Keys {
  const ofModel = slugs(models.map(({ model }) => model));
  const ofCategory = slugs(tasks.map(({ category }) => category));
  const ofTask = slugs(tasks.map(({ task }) => task));
  return {
    overall: (model) => `scorecard.${ofModel(model)}.overall`,
    category: (model, category) => `scorecard.${ofModel(model)}.category.${ofCategory(category)}`,
    task: (model, task) => `scorecard.${ofModel(model)}.task.${ofTask(task)}`,
    rank: (model) => `rank.${ofModel(model)}`,
    categoryMean: (category) => `category.${ofCategory(category)}.mean`,
  };
}
