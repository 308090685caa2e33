import { compareText } from "../../../analysis/core/names.ts";
import { someOf } from "../../../analysis/core/words.ts";
import {
  type BenchmarkDraws,
  chanceAheadOf,
  place,
  placedInterval,
  placedRanks,
} from "../../../analysis/model/index/place.ts";
import type { Board } from "../board.ts";
import { hasOwnUnit, readScores, type Score, toReported } from "./scores.ts";

export interface Neighbour {
  model: string;
  index: number;
  /** That the new model is ahead of it. */
  probability: number;
}

export interface ScoreCheck {
  benchmark: string;
  /** Whether `score`, `predicted` and `difference` are shares of full marks. Otherwise they are in its own unit. */
  isShare: boolean;
  score: number;
  /** From the model's other scores. */
  predicted: number;
  difference: number;
  /** The difference in standard deviations of the prediction. It is positive where the score is the better. */
  z: number;
  /** The score with chance at 0 and the ceiling at 1. */
  rescaled: number;
  /** Null where not known. */
  baseline: number | null;
  ceiling: number | null;
}

/** Where a new model stands. The interval and the range of the rank cover 90%. */
export interface Placement {
  index: number;
  low: number;
  high: number;
  rank: number;
  rankLow: number;
  rankHigh: number;
  /** Counting the new one. */
  models: number;
  /** Each from the highest index down. */
  neighbours: { above: Neighbour[]; below: Neighbour[] };
  scores: ScoreCheck[];
  notes: string[];
}

const NEIGHBOURS = 3;
/** In standard deviations. */
const FAR = 3;

function caveats(checks: ScoreCheck[], placed: number, { models }: Board): string[] {
  const about = (test: (check: ScoreCheck) => boolean, say: (names: string) => string): string[] => {
    const names = checks.filter(test).map(({ benchmark }) => benchmark);
    return names.length > 0 ? [say(someOf(names))] : [];
  };
  const beyond = placed > models[0].index ? "above" : placed < models[models.length - 1].index ? "below" : null;
  return [
    ...about(
      ({ baseline }) => baseline === null,
      (names) => `The baseline and ceiling are unknown, and were taken as 0% and 100%, for: ${names}.`,
    ),
    ...about(
      ({ rescaled }) => rescaled < 0,
      (names) => `Worse than the baseline, and counted as at it: ${names}.`,
    ),
    ...about(
      ({ rescaled }) => rescaled > 1,
      (names) => `Better than the ceiling, and counted as at it: ${names}.`,
    ),
    ...about(
      ({ z }) => Math.abs(z) > FAR,
      (names) => `Far from what the other scores predict, so check the version and how it was run: ${names}.`,
    ),
    ...(beyond ? [`It lies ${beyond} every model of the index, where the benchmarks' curves are extrapolated.`] : []),
  ];
}

/** Places the model whose scores a text gives. Throws `ReportError` with every fault in the text. */
export function placeModel(board: Board, text: string, file?: string): Placement {
  const read = readScores(text, board.benchmarks, file);
  const drawsOf = (name: string): BenchmarkDraws => ({
    difficulty: board.drawsOf("difficulty", name),
    slope: board.drawsOf("slope", name),
    noise: board.drawsOf("noise", name),
  });
  // In a fixed order, so that the order of the lines cannot reach the last digit.
  const sorted = read.scores.toSorted((a, b) => compareText(a.benchmark.benchmark, b.benchmark.benchmark));
  const { placed, predictions } = place(
    sorted.map(({ benchmark, rescaled }) => ({ draws: drawsOf(benchmark.benchmark), score: rescaled })),
    board.benchmarks.map(({ benchmark }) => drawsOf(benchmark)),
  );

  const check = (own: Score): ScoreCheck => {
    const { benchmark, baseline, ceiling } = own.benchmark;
    const { mean, deviation } = predictions[sorted.indexOf(own)];
    const predicted = toReported(own.benchmark, mean);
    const z = (Math.min(Math.max(own.rescaled, 0), 1) - mean) / deviation;
    const isShare = !hasOwnUnit(own.benchmark);
    const { reported: score, rescaled } = own;
    return { benchmark, isShare, score, predicted, difference: score - predicted, z, rescaled, baseline, ceiling };
  };
  const scores = read.scores.map(check);

  const { value: index, low, high } = placedInterval(placed);
  const others = board.models.map(({ model }) => board.drawsOf("index", model));
  const ahead = board.models.filter((model) => model.index > index).length;
  const [best, worst] = placedRanks(placed, others);
  const between = (from: number, to: number): Neighbour[] =>
    board.models.slice(from, to).map((row, k) => {
      return { model: row.model, index: row.index, probability: chanceAheadOf(placed, others[from + k]) };
    });
  return {
    ...{ index, low, high, rank: ahead + 1, rankLow: Math.min(best, ahead + 1), rankHigh: Math.max(worst, ahead + 1) },
    models: board.models.length + 1,
    neighbours: { above: between(Math.max(0, ahead - NEIGHBOURS), ahead), below: between(ahead, ahead + NEIGHBOURS) },
    scores,
    notes: [...read.notes, ...caveats(scores, index, board)],
  };
}
