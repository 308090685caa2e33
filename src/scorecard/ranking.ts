import { type ModelScores, overallScore } from "./score.ts";
import type { Task } from "./sheets/types.ts";

export interface Standing {
  model: string;
  score: number;
  rank: number;
}

/** Scores that differ by less are equal but for the order in which they were added up. */
const TIE = 1e-9;

/** Best first. Those who tie share the better rank, and the next rank is skipped: 1, 1, 3. */
export function rankBy<Item extends { score: number }>(items: Item[]): (Item & { rank: number })[] {
  return items
    .map((item) => ({ ...item, rank: 1 + items.filter(({ score }) => score > item.score + TIE).length }))
    .sort((a, b) => a.rank - b.rank);
}

/** Ranks the models that have a run of every task. */
export function rankModels(models: ModelScores[], tasks: Task[]): Standing[] {
  return rankBy(
    models.flatMap((scores) => {
      const score = overallScore(scores, tasks);
      return score === null ? [] : [{ model: scores.model, score }];
    }),
  );
}

/**
 * The ranking without each task in turn. A category that loses its only task drops out of the mean. Only models that
 * are ranked on all the tasks take part, so that no rank moves because an incomplete model came in.
 */
export function leaveOneOut(models: ModelScores[], tasks: Task[]): { task: string; standings: Standing[] }[] {
  const complete = models.filter((scores) => overallScore(scores, tasks) !== null);
  if (tasks.length < 2 || complete.length < 2) return [];
  return tasks.map(({ task }, index) => ({ task, standings: rankModels(complete, tasks.toSpliced(index, 1)) }));
}
