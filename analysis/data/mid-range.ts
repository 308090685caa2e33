// Epoch's rule since November 2026: a model needs four cells that are neither at the floor nor at the ceiling.

import { distinct, groupBy } from "../core/groups.ts";
import type { Contents, Entry } from "./entries.ts";
import type { InputSettings } from "./options.ts";

/** Both ends count. */
const MID_RANGE = { low: 0.1, high: 0.9 };
const EPOCH_MINIMUM = 4;
/** Epoch's zip of 15 October 2026 was made without the rule, and its index of 18 November with it. */
const [LAST_MONTH_WITHOUT, FIRST_MONTH_WITH] = ["2026-10", "2026-11"];

/** For each model, its best score on each of its benchmarks. */
export function bestScores(entries: readonly Entry[]): Map<string, number[]> {
  const bestOf = (own: Entry[]): number =>
    own.reduce((best, { score }) => Math.max(best, score), Number.NEGATIVE_INFINITY);
  return new Map(
    [...groupBy(entries, ({ model }) => model)].map(([model, own]) => [
      model,
      [...groupBy(own, ({ benchmark }) => benchmark).values()].map(bestOf),
    ]),
  );
}

export function countMidRange(scores: readonly number[]): number {
  return scores.filter((score) => score >= MID_RANGE.low && score <= MID_RANGE.high).length;
}

/**
 * The mid-range cells that a model needs: what the settings say, else what Epoch asked when it made these data.
 * The data themselves tell that, so that a snapshot gives the same cells wherever it lies and whoever lists it.
 */
export function midRangeMinimum(
  entries: readonly Entry[],
  { isEpochs, published }: Contents,
  settings: InputSettings,
): number {
  if (settings.minMidRange !== undefined) return settings.minMidRange;
  if (!isEpochs && published.length === 0) return 0;
  const newest = distinct(entries.map(({ modelDate }) => modelDate ?? "")).at(-1) ?? "";
  if (newest < LAST_MONTH_WITHOUT) return 0;
  const failing = [...bestScores(entries)].filter(
    ([, scores]) => scores.length >= EPOCH_MINIMUM && countMidRange(scores) < EPOCH_MINIMUM,
  );
  const listed = new Set(published.map(({ model }) => model));
  // An index that Epoch published with the data shows whether it kept the models that the rule would drop.
  const isAdopted =
    listed.size > 0 && failing.length > 0 ? !failing.some(([model]) => listed.has(model)) : newest >= FIRST_MONTH_WITH;
  return isAdopted ? Math.min(EPOCH_MINIMUM, settings.minBenchmarks) : 0;
}
