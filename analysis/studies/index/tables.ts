import {
  cellsByModel,
  compareText,
  mergedLabs,
  modelDates,
  NO_LAB,
  type Panel,
  type StudyContext,
} from "eci-report/study";
import type { IndexPosterior } from "../../model/index/bayesian.ts";
import { type Interval, rankRanges } from "../../model/index/interval.ts";
import type { BenchmarkRow, ModelRow } from "../../model/index/rows.ts";
import { storeDraws } from "../../model/index/stored-draws.ts";

/** From the highest index down. */
export function modelRows(
  { snapshot }: StudyContext,
  panel: Panel,
  { index }: IndexPosterior,
  squares: Interval[] | undefined,
): ModelRow[] {
  const [labs, dates, cells] = [mergedLabs(panel), modelDates(panel), cellsByModel(panel)];
  const ranges = rankRanges(index.map(({ draws }) => draws));
  const published = new Map(snapshot.published.map(({ model, eci }) => [model, eci]));
  const order = [...index.keys()].sort((a, b) => index[b].value - index[a].value || a - b);
  let earliestAbove: string | undefined;
  return order.map((i, place) => {
    const frontier = earliestAbove === undefined || compareText(dates[i], earliestAbove) < 0;
    if (frontier) earliestAbove = dates[i];
    return {
      model: panel.models[i],
      lab: labs[i] === NO_LAB ? null : labs[i],
      date: dates[i] || null,
      index: index[i].value,
      low: index[i].low,
      high: index[i].high,
      rank: place + 1,
      rank_low: Math.min(ranges[i][0], place + 1),
      rank_high: Math.max(ranges[i][1], place + 1),
      benchmarks: cells[i].length,
      frontier: dates[i] ? frontier : null,
      mcse: index[i].mcse,
      squares: squares?.[i].value ?? null,
      squares_low: squares?.[i].low ?? null,
      squares_high: squares?.[i].high ?? null,
      published: published.get(panel.models[i]) ?? null,
    };
  });
}

/** From the hardest down. */
export function benchmarkRows(
  { snapshot, facts }: StudyContext,
  panel: Panel,
  posterior: IndexPosterior,
): BenchmarkRow[] {
  const scales = new Map<string, { fullMarks?: number; baseline: number; ceiling: number }>(
    Object.entries({ ...facts.benchmarkScales, ...snapshot.scales }),
  );
  const released = new Map(panel.cells.map((cell) => [cell.benchmark, cell.benchmarkDate]));
  const counts = new Int32Array(panel.benchmarks.length);
  for (const j of panel.benchmark) counts[j]++;
  const rows = panel.benchmarks.map((benchmark, j): BenchmarkRow => {
    const [difficulty, slope, noise] = [posterior.difficulty[j], posterior.slope[j], posterior.noise[j]];
    const { fullMarks = null, baseline = null, ceiling = null } = scales.get(benchmark) ?? {};
    return {
      ...{ benchmark, date: released.get(benchmark) || null, models: counts[j] },
      ...{ difficulty: difficulty.value, difficulty_low: difficulty.low, difficulty_high: difficulty.high },
      ...{ slope: slope.value, slope_low: slope.low, slope_high: slope.high },
      ...{ noise: noise.value, noise_low: noise.low, noise_high: noise.high },
      ...{ full_marks: fullMarks, baseline, ceiling },
    };
  });
  return rows.sort((a, b) => b.difficulty - a.difficulty);
}

export function drawRows({ models, benchmarks }: Panel, posterior: IndexPosterior): ReturnType<typeof storeDraws>[] {
  return (["index", "difficulty", "slope", "noise"] as const).flatMap((kind) =>
    (kind === "index" ? models : benchmarks).map((name, k) => storeDraws(kind, name, posterior[kind][k])),
  );
}
