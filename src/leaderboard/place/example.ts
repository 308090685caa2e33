import { logistic } from "../../../analysis/core/statistics.ts";
import type { BenchmarkRow } from "../../../analysis/model/index/rows.ts";
import { hasOwnUnit, toReported } from "./scores.ts";

const LINES = 4;

/** Made-up scores for the form: what a model at some index is expected to get on much-used benchmarks that suit it. */
export function exampleScores(benchmarks: BenchmarkRow[], index: number): string {
  const expected = ({ slope, difficulty }: BenchmarkRow): number => logistic(slope * (index - difficulty));
  const worth = (row: BenchmarkRow): number =>
    row.models * Math.sqrt(expected(row) * (1 - expected(row))) * (row.baseline === null ? 0.1 : 1);
  return benchmarks
    .toSorted((a, b) => worth(b) - worth(a))
    .slice(0, LINES)
    .map((row) => {
      const score = toReported(row, expected(row));
      return `${row.benchmark}, ${hasOwnUnit(row) ? score.toFixed(1) : `${(100 * score).toFixed(1)}%`}`;
    })
    .join("\n");
}
