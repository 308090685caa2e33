import { groupBy } from "../core/groups.ts";

export interface Score {
  model: string;
  benchmark: string;
  /** From 0 to 1. */
  score: number;
}

/** An additive model of the scores' log-odds: rough, but it needs no settings and cannot fail. */
export interface RoughFit {
  abilities: Map<string, number>;
  ease: Map<string, number>;
}

/** Log-odds that stay finite at 0 and 1. */
export const softLogit = (score: number): number => Math.log((score + 0.02) / (1.02 - score));

const PASSES = 20;

export function roughFit(scores: readonly Score[]): RoughFit {
  const points = scores.map(({ model, benchmark, score }) => ({ model, benchmark, logit: softLogit(score) }));
  type Point = (typeof points)[number];
  const means = (groups: Map<string, Point[]>, of: (point: Point) => number): Map<string, number> =>
    new Map([...groups].map(([name, own]) => [name, own.reduce((sum, point) => sum + of(point), 0) / own.length]));
  const byModel = groupBy(points, ({ model }) => model);
  const byBenchmark = groupBy(points, ({ benchmark }) => benchmark);
  const fit: RoughFit = { abilities: new Map(), ease: new Map() };
  for (let pass = 0; pass < PASSES; pass++) {
    fit.ease = means(byBenchmark, ({ model, logit }) => logit - (fit.abilities.get(model) ?? 0));
    fit.abilities = means(byModel, ({ benchmark, logit }) => logit - (fit.ease.get(benchmark) ?? 0));
  }
  return fit;
}
