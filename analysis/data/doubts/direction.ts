import type { BenchmarkScale, Cell } from "../../core/cells.ts";
import { groupBy } from "../../core/groups.ts";
import { correlation, sum } from "../../core/statistics.ts";
import type { Ledger } from "../ledger.ts";
import { roughFit, type Score, softLogit } from "../rough-fit.ts";
import { quote } from "../table/text.ts";

const FEWEST_MODELS = 4;
/** How strong a negative correlation must be, and how many standard errors from zero. */
const AGAINST = { correlation: -0.3, t: -2.5 };
/** Above this, a benchmark runs with the others. */
const ALONG = 0.5;
const SAYS_LOWER = /lower is better|↓|(error|hallucination) rate|perplexity|edit distance/i;
const HINTS_LOWER = /(?<![a-z])(errors?|wer|cer|loss|rmse|mae)(?![a-z])/i;

export interface Reversal {
  benchmark: string;
  /** Why it seems that lower is better, as a clause. */
  evidence: string;
  isByName: boolean;
}

/** The benchmarks on which lower seems better, going by how the same models do on the others. */
export function findReversals(scores: readonly Score[]): Reversal[] {
  const { ease } = roughFit(scores);
  const above = ({ benchmark, score }: Score): number => softLogit(score) - (ease.get(benchmark) ?? 0);
  const totals = new Map(
    [...groupBy(scores, ({ model }) => model)].map(([model, own]) => [
      model,
      { all: sum(own.map(above)), size: own.length },
    ]),
  );
  return [...groupBy(scores, ({ benchmark }) => benchmark)].flatMap(([benchmark, own]): Reversal[] => {
    const pairs = own.flatMap((cell) => {
      const { all, size } = totals.get(cell.model) ?? { all: 0, size: 0 };
      return size > 1 ? { here: above(cell), elsewhere: (all - above(cell)) / (size - 1) } : [];
    });
    const r =
      pairs.length < FEWEST_MODELS
        ? Number.NaN
        : correlation(
            pairs.map(({ here }) => here),
            pairs.map(({ elsewhere }) => elsewhere),
          );
    const t = r * Math.sqrt((pairs.length - 2) / Math.max(1 - r * r, Number.EPSILON));
    if (r <= AGAINST.correlation && t <= AGAINST.t) {
      const evidence = `models that do better elsewhere score lower on it (a correlation of −${(-r).toFixed(2)} over ${pairs.length} models)`;
      return [{ benchmark, evidence, isByName: false }];
    }
    if (!SAYS_LOWER.test(benchmark) && (r > ALONG || !HINTS_LOWER.test(benchmark))) return [];
    const evidence =
      r > ALONG
        ? "its name says so, yet its scores rise with the others, so some may be turned round already"
        : "its name says so, and its scores do not clearly follow the others";
    return [{ benchmark, evidence, isByName: true }];
  });
}

/** An error rate that is read as a share counts every good model as a poor one. */
export function noteReversals(
  cells: readonly Cell[],
  scales: ReadonlyMap<string, BenchmarkScale>,
  ledger: Ledger,
): void {
  for (const { benchmark, evidence, isByName } of findReversals(cells)) {
    if (scales.get(benchmark)?.ceiling !== 0) {
      ledger.notices.push(
        `Lower may be better on ${quote(benchmark)}: ${evidence}. If so, list it in input.lowerIsBetter, or mark it under lower_is_better in benchmarks.csv.`,
      );
    } else if (!isByName) {
      ledger.notices.push(
        `Lower is said to be better on ${quote(benchmark)}, but once turned round it runs against the others: ${evidence}. Check input.lowerIsBetter, or lower_is_better in benchmarks.csv.`,
      );
    }
  }
}
