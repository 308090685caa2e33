import type { BenchmarkScale } from "../core/cells.ts";
import { lookUp } from "./entries.ts";
import type { Ledger } from "./ledger.ts";
import { settle } from "./scale.ts";
import type { BenchmarkTable } from "./side-tables.ts";
import { quote } from "./table/text.ts";

export const hasPercentSign = (text: string): boolean => /[%％]/.test(text);

export const isPlain = ({ fullMarks, baseline, ceiling }: BenchmarkScale): boolean =>
  fullMarks === 1 && baseline === 0 && ceiling === 1;

/** A benchmark's scale: from the settings that name it, else its row in the side table, else the `usual` full marks. */
export function scaleOf(
  benchmark: string,
  usual: number,
  side: BenchmarkTable | undefined,
  ledger: Ledger,
): BenchmarkScale {
  const { scoreScale, baselines, lowerIsBetter } = ledger.settings;
  const row = side?.find(benchmark);
  const fault = (key: "scale" | "baseline", isInSettings: boolean, message: string, hint: string): void => {
    const ofSetting = { message: `input.baselines, for ${quote(benchmark)}: ${message}.`, hint };
    ledger.problems.push(side && row && !isInSettings ? side.problem(row, key, message, hint) : ofSetting);
  };

  let listedMarks = row?.values.scale ?? undefined;
  if (listedMarks !== undefined && (listedMarks <= 0 || listedMarks === 0.01)) {
    fault(
      "scale",
      false,
      `Full marks cannot be ${listedMarks}`,
      "The scale is the best possible score: 100 for percents.",
    );
    listedMarks = undefined;
  }
  const fullMarks =
    (typeof scoreScale === "object" ? lookUp(scoreScale, benchmark) : undefined) ?? listedMarks ?? usual;
  const ceiling = lowerIsBetter.includes(benchmark) || row?.values.lowerIsBetter ? 0 : 1;
  const plain = { fullMarks, baseline: 1 - ceiling, ceiling };

  const given = lookUp(baselines, benchmark);
  const stated = typeof given === "string" ? Number.parseFloat(given) / 100 : (given ?? row?.values.baseline ?? null);
  if (stated === null) return plain;
  const isShare = hasPercentSign(String(given ?? row?.text.baseline));
  const baseline = isShare ? settle(stated) : stated / fullMarks;
  const refuse = (message: string, hint: string): BenchmarkScale => {
    fault("baseline", given !== undefined, message, hint);
    return plain;
  };
  if (!isShare && fullMarks >= 10 && stated > 0 && stated < 1) {
    const [asShare, asPoints] = [100 * stated, 100 * baseline].map(settle);
    return refuse(
      `The baseline ${stated} could be a share of full marks, or points out of ${fullMarks}`,
      `Write "${asShare}%" for the first, or "${asPoints}%" for the second.`,
    );
  }
  if (ceiling === 1 ? baseline >= 1 : baseline <= 0 || baseline > 1) {
    const hint =
      'The baseline is the score that chance gets, in the scores\' own units or with a percent sign, as "25%".';
    return refuse(
      `A baseline of ${settle(baseline * fullMarks)} does not fit a scale from 0 to ${fullMarks}${ceiling ? "" : " on which lower is better"}`,
      hint,
    );
  }
  return { ...plain, baseline };
}

/** Readers see only the rescaled scores, so they are told where those are not the reported ones. */
export function noteRescaled(scales: ReadonlyMap<string, BenchmarkScale>, ledger: Ledger): void {
  const where = (test: (scale: BenchmarkScale) => boolean): string[] =>
    [...scales].filter(([, scale]) => test(scale)).map(([name]) => name);
  ledger.noteNames(
    "Lower is better on these benchmarks, so their scores were turned round",
    where(({ ceiling }) => ceiling === 0),
  );
  ledger.noteNames(
    "Scores on these benchmarks were rescaled so that the baseline counts as 0",
    where(({ baseline, ceiling }) => baseline !== 1 - ceiling),
  );
}
