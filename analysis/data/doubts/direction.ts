import type { BenchmarkScale, Cell } from "../../core/cells.ts";
import { groupBy } from "../../core/groups.ts";
import { correlation, sum } from "../../core/statistics.ts";
import type { Ledger } from "../ledger.ts";
import { roughFit, type Score, softLogit } from "../rough-fit.ts";
import { quote } from "../table/text.ts";

const FEWEST_MODELS = 4;
/** Each round costs a fit. */
const MOST_ROUNDS = 10;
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

interface Agreement {
  benchmark: string;
  /** Between the scores here and the same models' elsewhere; not a number with too few models. */
  r: number;
  t: number;
  models: number;
}

function measureAgreement(scores: readonly Score[]): Agreement[] {
  const { ease } = roughFit(scores);
  const above = ({ benchmark, score }: Score): number => softLogit(score) - (ease.get(benchmark) ?? 0);
  const totals = new Map(
    [...groupBy(scores, ({ model }) => model)].map(([model, own]) => [
      model,
      { all: sum(own.map(above)), size: own.length },
    ]),
  );
  return [...groupBy(scores, ({ benchmark }) => benchmark)].map(([benchmark, own]) => {
    const [here, elsewhere]: number[][] = [[], []];
    for (const cell of own) {
      const { all, size } = totals.get(cell.model) ?? { all: 0, size: 0 };
      if (size < 2) continue;
      here.push(above(cell));
      elsewhere.push((all - above(cell)) / (size - 1));
    }
    const r = here.length < FEWEST_MODELS ? Number.NaN : correlation(here, elsewhere);
    return {
      benchmark,
      r,
      t: r * Math.sqrt((here.length - 2) / Math.max(1 - r * r, Number.EPSILON)),
      models: here.length,
    };
  });
}

/**
 * The benchmarks on which lower seems better, going by how the same models do on the others. The worst is turned
 * round before the rest are judged again, since it makes the benchmarks that share its models look reversed too.
 */
export function findReversals(given: readonly Score[]): Reversal[] {
  const found = new Map<string, Reversal>();
  let scores = given;
  let agreements = measureAgreement(scores);
  for (let round = 1; ; round++) {
    const against = agreements
      .filter(({ benchmark, r, t }) => !found.has(benchmark) && r <= AGAINST.correlation && t <= AGAINST.t)
      .sort((a, b) => a.t - b.t);
    for (const { benchmark, r, models } of round < MOST_ROUNDS ? against.slice(0, 1) : against) {
      const evidence = `models that do better elsewhere score lower on it (a correlation of −${(-r).toFixed(2)} over ${models} models)`;
      found.set(benchmark, { benchmark, evidence, isByName: false });
    }
    if (against.length === 0 || round === MOST_ROUNDS) break;
    scores = scores.map((cell) =>
      cell.benchmark === against[0].benchmark ? { ...cell, score: 1 - cell.score } : cell,
    );
    agreements = measureAgreement(scores);
  }
  return [...found.values(), ...agreements.filter(({ benchmark }) => !found.has(benchmark)).flatMap(doubtByName)];
}

function doubtByName({ benchmark, r }: Agreement): Reversal[] {
  if (!SAYS_LOWER.test(benchmark) && (r > ALONG || !HINTS_LOWER.test(benchmark))) return [];
  const evidence =
    r > ALONG
      ? "its name says so, yet its scores rise with the others, so some may be turned round already"
      : "its name says so, and its scores do not clearly follow the others";
  return [{ benchmark, evidence, isByName: true }];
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
