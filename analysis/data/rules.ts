import { type Cell, NO_DATE, type RawResult } from "../core/cells.ts";
import { compareCells, connectedGroups, groupBy } from "../core/groups.ts";
import { compareText } from "../core/names.ts";
import { type Contents, type Entry, lookUp } from "./entries.ts";
import type { Ledger } from "./ledger.ts";
import { bestScores, countMidRange } from "./mid-range.ts";
import { dayOf } from "./months.ts";
import { SOURCE_KINDS } from "./provenance.ts";

/** Epoch's index leaves out earlier models. That is a rule of Epoch's layouts, not of anybody else's table. */
const EPOCH_EARLIEST = "2023-01-01";

export type DatedEntry = Entry & { modelDate: string };

/** The results that the index's rules on dates and on successors leave. */
export function selectEntries({ entries, benchmarks, isEpochs }: Contents, ledger: Ledger): DatedEntry[] {
  const { modelDates, earliestModelDate = isEpochs ? EPOCH_EARLIEST : null } = ledger.settings;
  let kept = entries.map((entry) => ({
    ...entry,
    modelDate: lookUp(modelDates, entry.model) ?? entry.modelDate ?? NO_DATE,
  }));
  const undated = kept.filter(({ modelDate }) => modelDate === NO_DATE).map(({ model }) => model);
  if (undated.length > 0 && undated.length < kept.length && ledger.settings.undated === "keep") {
    ledger.noteNames("No model's release date is used, because these have none", undated);
    kept = kept.map((entry) => ({ ...entry, modelDate: NO_DATE }));
  } else if (undated.length < kept.length) {
    if (!isEpochs) ledger.noteNames("Rows of these models have no release date and were left out", undated);
    kept = ledger.keep(kept, "no-date", ({ modelDate }) => modelDate !== NO_DATE);
    kept = ledger.keep(kept, "too-early", ({ modelDate }) => dayOf(modelDate) >= (earliestModelDate ?? ""));
  }

  for (const [predecessor, { successor }] of benchmarks) {
    if (!successor || successor === predecessor) continue;
    const moved = new Set(kept.filter(({ benchmark }) => benchmark === successor).map(({ model }) => model));
    kept = ledger.keep(kept, "superseded", ({ model, benchmark }) => benchmark !== predecessor || !moved.has(model));
  }
  return kept;
}

/** The results of the models and benchmarks that have enough scores. A loss on one side can cause one on the other. */
export function enforceMinimums(
  entries: readonly DatedEntry[],
  minMidRange: number,
  isEpochs: boolean,
  ledger: Ledger,
): DatedEntry[] {
  const { minBenchmarks, minModels } = ledger.settings;
  const [fewBenchmarks, fewMidRange, fewModels] = [new Set<string>(), new Set<string>(), new Set<string>()];
  let kept = [...entries];
  for (let hasLostBenchmarks = true; hasLostBenchmarks; ) {
    for (const [model, scores] of bestScores(kept)) {
      if (scores.length < minBenchmarks) fewBenchmarks.add(model);
      else if (countMidRange(scores) < minMidRange) fewMidRange.add(model);
    }
    kept = ledger.keep(kept, "few-benchmarks", ({ model }) => !fewBenchmarks.has(model));
    kept = ledger.keep(kept, "few-mid-range", ({ model }) => !fewMidRange.has(model));
    const before = kept.length;
    for (const [benchmark, own] of groupBy(kept, (entry) => entry.benchmark)) {
      if (new Set(own.map(({ model }) => model)).size < minModels) fewModels.add(benchmark);
    }
    kept = ledger.keep(kept, "few-models", ({ benchmark }) => !fewModels.has(benchmark));
    hasLostBenchmarks = kept.length < before;
  }
  // In a typed table, this list is where a misspelt model shows up.
  if (!isEpochs)
    ledger.noteNames(`These models have fewer than ${minBenchmarks} benchmarks and were left out`, fewBenchmarks);
  ledger.noteNames(
    `These models have fewer than ${minMidRange} scores from 0.1 to 0.9 (input.minMidRange) and were left out`,
    fewMidRange,
  );
  ledger.noteNames(`These benchmarks have fewer than ${minModels} models and were left out`, fewModels);
  return kept;
}

/** The results of the largest group of models that shared benchmarks link. */
export function keepLargestGroup(entries: readonly DatedEntry[], ledger: Ledger): DatedEntry[] {
  const apart = new Set(
    connectedGroups(entries)
      .slice(1)
      .flatMap(({ models }) => models),
  );
  ledger.noteNames("These models share no benchmark with the largest group and were left out", apart);
  return ledger.keep(entries, "unconnected", ({ model }) => !apart.has(model));
}

/** One cell for each model and benchmark: the best result, under the latest date of any. */
export function combineEntries(
  entries: readonly DatedEntry[],
  dates: Map<string, string>,
  hasRawRows: boolean,
): Cell[] {
  const groups = groupBy(entries, ({ model, benchmark }) => `${model}\n${benchmark}`);
  return Array.from(groups.values(), (own): Cell => {
    const { model, lab, benchmark } = own[0];
    const results = own.map(({ score, sourceKind, shots }) => ({ score, sourceKind, shots })).sort(compareResults);
    return {
      model,
      lab,
      modelDate: own.map(({ modelDate }) => modelDate).sort(compareText)[own.length - 1],
      benchmark,
      benchmarkDate: dates.get(benchmark) ?? NO_DATE,
      score: Math.min(1, Math.max(0, results[0].score)),
      sourceKind: results[0].sourceKind,
      ...(hasRawRows && { results }),
    };
  }).sort(compareCells);
}

/** Best first. A tie goes to the more independent source and then to fewer shots, never to the earlier row. */
function compareResults(a: RawResult, b: RawResult): number {
  const rank = ({ sourceKind }: RawResult): number =>
    sourceKind ? SOURCE_KINDS.indexOf(sourceKind) : SOURCE_KINDS.length;
  const shots = (result: RawResult): number => result.shots ?? Number.MAX_SAFE_INTEGER;
  return b.score - a.score || rank(a) - rank(b) || shots(a) - shots(b);
}
