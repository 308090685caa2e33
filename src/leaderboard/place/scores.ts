import { type Problem, ReportError } from "../../../analysis/core/errors.ts";
import type { BenchmarkRow } from "../../../analysis/model/index/rows.ts";
import { readLines, type Written } from "./lines.ts";

export interface Score {
  benchmark: BenchmarkRow;
  /** As a share of full marks, or in the benchmark's own unit where it has one. */
  reported: number;
  /** With chance at 0 and the ceiling at 1, and not clipped. */
  rescaled: number;
}

const FEWEST_SCORES = 2;

/** Whether its scores are ratings, dollars or marks out of ten, and so neither shares nor percentages. */
export function hasOwnUnit({ full_marks, baseline, ceiling }: BenchmarkRow): boolean {
  const ends = [baseline ?? 0, ceiling ?? 1];
  return ![null, 1, 100].includes(full_marks) || ends.some((end) => end < 0 || end > 1);
}

/** Turns a rescaled score back into what a launch post would print. */
export function toReported(benchmark: BenchmarkRow, rescaled: number): number {
  const [baseline, ceiling] = [benchmark.baseline ?? 0, benchmark.ceiling ?? 1];
  return (baseline + rescaled * (ceiling - baseline)) * (hasOwnUnit(benchmark) ? (benchmark.full_marks ?? 1) : 1);
}

function repeats(written: Written[]): Problem[] {
  return written.flatMap(({ line, benchmark }) => {
    const first = written.find((other) => other.benchmark === benchmark)?.line;
    const hint = "Keep one. The index takes a model's best result.";
    return first === line ? [] : { line, message: `${benchmark} already has a score, on line ${first}.`, hint };
  });
}

/** A new model's scores, from text with one benchmark and its score on each line. Throws `ReportError`. */
export function readScores(
  text: string,
  benchmarks: BenchmarkRow[],
  file?: string,
): { scores: Score[]; notes: string[] } {
  const rows = new Map(benchmarks.map((row) => [row.benchmark, row]));
  const rowOf = ({ benchmark }: Written): BenchmarkRow => rows.get(benchmark) as BenchmarkRow;
  const { scores: written, notes, problems } = readLines(text, [...rows.keys()]);
  problems.push(...repeats(written));

  const bare = written.filter((score) => score.outOf === null && !hasOwnUnit(rowOf(score)));
  const percentage = bare.find(({ number }) => number > 1);
  for (const { line, text: own } of bare.filter(({ number }) => percentage && number > 0 && number <= 1)) {
    const message = `${own} could be a share or a percentage, since line ${percentage?.line} has ${percentage?.text}.`;
    problems.push({ line, message, hint: "Write it as a percentage, with its % sign." });
  }

  const scores = written.map((score): Score => {
    const benchmark = rowOf(score);
    const own = hasOwnUnit(benchmark) ? (benchmark.full_marks ?? 1) : undefined;
    const share = score.number / (score.outOf ?? own ?? (percentage ? 100 : 1));
    const [baseline, ceiling] = [benchmark.baseline ?? 0, benchmark.ceiling ?? 1];
    const isBounded = [baseline, ceiling].every((end) => end >= 0 && end <= 1);
    if (!Number.isFinite(share) || (isBounded && (share < 0 || share > 1))) {
      const message = `The score ${score.text} on ${score.benchmark} is ${share < 0 ? "below zero" : "above full marks"}.`;
      problems.push({
        line: score.line,
        message,
        hint: "Write it as a percentage, or as marks out of so many: 8.6/10.",
      });
    }
    // Twelve digits, so that 87.3% and 0.873 are the very same number.
    const settled = Number(share.toPrecision(12));
    return { benchmark, reported: settled * (own ?? 1), rescaled: (settled - baseline) / (ceiling - baseline) };
  });

  if (problems.length === 0 && scores.length < FEWEST_SCORES) {
    problems.push({
      message: `Placing a model takes at least two scores, and there ${scores.length === 1 ? "is only one" : "are none"}.`,
      hint: `Give one benchmark a line, as in "${benchmarks[0].benchmark}, 87.3%".`,
    });
  }
  if (problems.length > 0) {
    throw new ReportError(problems.sort((a, b) => (a.line ?? 0) - (b.line ?? 0)).map((own) => ({ ...own, file })));
  }
  return { scores, notes };
}
