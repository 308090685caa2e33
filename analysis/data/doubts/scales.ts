import { compareCells, groupBy } from "../../core/groups.ts";
import { logistic, median } from "../../core/statistics.ts";
import { count, someOf } from "../../core/words.ts";
import type { Ledger } from "../ledger.ts";
import { roughFit } from "../rough-fit.ts";
import type { Scored } from "../scale.ts";
import { quote } from "../table/text.ts";

/** A model that is expected to score less than this share may really have scored under one point. */
const FLOOR = 0.15;
const LONE_FLOOR = 0.4;
const NEAR_ZERO = 0.1;

const written = ({ share, fullMarks }: Scored): number => share * fullMarks;
const mayBeFraction = (score: Scored): boolean => score.fullMarks >= 5 && written(score) > 0 && written(score) <= 1;

/** Names the scores that are within their scale but seem to be on a smaller one, such as 0.58 among percents. */
export function noteOtherScales(unsorted: readonly Scored[], ledger: Ledger): void {
  if (unsorted.every(({ fullMarks }) => fullMarks === 1)) return;
  const scores = unsorted.toSorted((a, b) => compareCells(a.entry, b.entry) || a.share - b.share);
  const sound = scores.filter((score) => !mayBeFraction(score));
  const { abilities, ease } = roughFit(
    sound.map(({ entry }) => ({ ...entry, score: Math.min(1, Math.max(0, entry.score)) })),
  );

  for (const [benchmark, own] of groupBy(scores, ({ entry }) => entry.benchmark)) {
    const fullMarks = own.reduce((most, score) => Math.max(most, score.fullMarks), 1);
    const small = own.filter(mayBeFraction);
    const allUpTo = (top: number): boolean =>
      own.every((score) => score.fullMarks === fullMarks && written(score) <= top);
    const isOutOfTen = fullMarks === 100 && own.length > 2 && allUpTo(10) && median(own.map(written)) >= 5;
    const top = small.length > 0 && allUpTo(1) ? 1 : isOutOfTen ? 10 : null;
    if (top !== null) {
      ledger.notices.push(
        `No score on ${quote(benchmark)} is above ${top}, yet its full marks are ${fullMarks}. If they should be ${top}, say so in input.scoreScale, or under scale in benchmarks.csv.`,
      );
      continue;
    }
    const fitsAsFraction = (score: Scored, floor: number): boolean => {
      const fitted = logistic((abilities.get(score.entry.model) ?? 0) + (ease.get(benchmark) ?? 0));
      // Under one point is nearly full marks only where lower is better.
      const expected = score.entry.score > 0.5 ? 1 - fitted : fitted;
      return expected > floor && Math.abs(written(score) - expected) < Math.abs(score.share - expected);
    };
    const strays = small.filter((score) => fitsAsFraction(score, FLOOR));
    // Where other scores come near zero too, a lone one needs more evidence.
    const isLone = strays.length === 1 && own.some((score) => score !== strays[0] && score.share < NEAR_ZERO);
    if (strays.length === 0 || (isLone && !fitsAsFraction(strays[0], LONE_FLOOR))) continue;
    const listed = someOf(
      strays.map(({ entry, text }) => `${quote(entry.model)} (${text})`),
      25,
    );
    ledger.notices.push(
      `${quote(benchmark)} may be on two scales. Its full marks are ${fullMarks}, but ${count(strays.length, "score")} would fit better out of 1: ${listed}. Write them on the scale of the rest or with a percent sign, or leave the benchmark out with input.exclude.benchmarks.`,
    );
  }
}
