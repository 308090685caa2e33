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
  if (outOfRange === "drop") return ledger.keep(scores, "out-of-range", isInside).map(({ entry }) => entry);
  if (outOfRange === "error" && outside.length > 0) {
    const { benchmark } = outside[0].entry;
    if (outside.length > 1 && outside.length > scores.length / 2 && outside.every(({ share }) => share > 1)) {
      const message = `The scale looks wrong: ${outside.length} of this benchmark's ${scores.length} scores are above full marks, such as ${quote(outside[0].text)}`;
      ledger.problems.push(outside[0].problem(message, scaleHint(benchmark, 100)));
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

export function scaleHint(benchmark: string, fullMarks: number): string {
  return `Give its full marks, as in input.scoreScale: { ${JSON.stringify(benchmark)}: ${fullMarks} }.`;
}
