import { median } from "../../core/statistics.ts";

/** A little over full marks is rounding, and no sign of another scale. */
const SLACK = 1.05;

/**
 * Each benchmark's likely full marks, or null where its scores are no share. It goes by most of the scores, so that
 * one slip is still named as a slip.
 */
export function guessFullMarks(scores: ReadonlyMap<string, number[]>): Map<string, number | null> {
  const isInPercents = median([...scores.values()].flat()) > SLACK;
  const guess = (own: number[]): number | null => {
    const [middle, most] = [median(own), own.reduce((a, b) => Math.max(a, b))];
    const beyond = own.filter((score) => score > 100 * SLACK).length;
    if (middle < 0 || middle > 100 * SLACK || beyond > Math.max(2, own.length / 20)) return null;
    if ((isInPercents ? most : middle) <= SLACK) return 1;
    // Among percents, a hard benchmark stays under 10 too, but with most scores near 0.
    return most <= 10 && (!isInPercents || middle >= 5) ? 10 : 100;
  };
  return new Map([...scores].map(([benchmark, own]) => [benchmark, guess(own)]));
}
