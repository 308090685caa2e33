import type { Problem } from "../core/errors.ts";
import type { Entry } from "./entries.ts";
import type { Ledger } from "./ledger.ts";
import { quote } from "./table/text.ts";

/** An entry whose score has been rescaled but not yet checked. */
export interface Scored {
  entry: Entry;
  /** The score as it was written. */
  text: string;
  /** The score as a share of full marks. */
  share: number;
  /** What the score as written was divided by. */
  fullMarks: number;
  problem(message: string, hint: string): Problem;
}

/**
 * Twelve digits are more than any score has, and fewer than a spreadsheet keeps, so saving a file again or writing
 * it in percents gives the very same number. Adding 0 turns −0 into 0.
 */
export function settle(score: number): number {
  return Number(score.toFixed(12)) + 0;
}

/**
 * The entries of one benchmark whose scores lie within `margin` of the scale. The others are faults, unless the
 * settings say to drop or clip them: clipping 85, typed for 0.85, would make it a perfect score.
 */
export function checkRange(scores: readonly Scored[], margin: number, ledger: Ledger): Entry[] {
  const isInside = ({ share }: Scored): boolean => share >= -margin && share <= 1 + margin;
  const outside = scores.filter((score) => !isInside(score));
  const { outOfRange } = ledger.settings;
  const wrongScale = outside.length > 1 && outside.length > scores.length / 2 ? diagnose(outside, scores.length) : null;
  if (wrongScale && outOfRange !== "error") ledger.notices.push(`${wrongScale.message}. ${wrongScale.hint}`);
  if (outOfRange === "drop") return ledger.keep(scores, "out-of-range", isInside).map(({ entry }) => entry);
  if (outOfRange === "error" && outside.length > 0) {
    if (wrongScale) {
      ledger.problems.push(outside[0].problem(wrongScale.message, wrongScale.hint));
    } else {
      const hint = `Correct it (85% is 0.85), give the full marks in input.scoreScale, or set input.outOfRange to "drop" or "clip".`;
      for (const { text, share, problem } of outside) {
        ledger.problems.push(
          problem(`The score ${quote(text)} is ${share > 1 ? "above full marks" : "below zero"}`, hint),
        );
      }
    }
  }
  return scores.map(({ entry }) => entry);
}

/** Why most of a benchmark's scores lie outside its scale: they are percents, or they are no share of anything. */
function diagnose(outside: readonly Scored[], total: number): { message: string; hint: string } {
  const { benchmark } = outside[0].entry;
  const values = outside.map(({ share, fullMarks }) => settle(share * fullMarks)).sort((a, b) => a - b);
  const [least, most] = [values[0], values[values.length - 1]];
  const tally = `${outside.length} of its ${total} scores`;
  if (least > 0 && most <= 100) {
    const message = `The scale of ${quote(benchmark)} looks wrong: ${tally} are above full marks, up to ${most}`;
    return { message, hint: scaleHint(benchmark, most <= 10 ? 10 : 100) };
  }
  return {
    message: `${quote(benchmark)} does not look like a share of full marks: ${tally} lie outside its scale, from ${least} to ${most}`,
    hint: `A rating or an amount has no full marks. Leave it out with input.exclude.benchmarks: [${JSON.stringify(benchmark)}], or give the scores that count as 1 and 0 in input.scoreScale and input.baselines, or under scale and baseline in benchmarks.csv.`,
  };
}

export function scaleHint(benchmark: string, fullMarks: number): string {
  return `Give its full marks, as in input.scoreScale: { ${JSON.stringify(benchmark)}: ${fullMarks} }.`;
}
