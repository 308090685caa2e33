import { type Cell, NO_DATE, type RawResult } from "../core/cells.ts";
import { compareCells, groupBy } from "../core/groups.ts";
import { compareText } from "../core/names.ts";
import { type Contents, type Entry, lookUp } from "./entries.ts";
import type { Ledger } from "./ledger.ts";
import { SOURCE_KINDS } from "./provenance.ts";

/** Epoch's index leaves out earlier models. That is a rule of Epoch's layouts, not of anybody else's table. */
const EPOCH_EARLIEST = "2023-01-01";

export type DatedEntry = Entry & { modelDate: string };

/** The results that count, by the index's rules in their order: dates, successors, then benchmarks per model. */
export function selectEntries({ entries, benchmarks, isEpochs }: Contents, ledger: Ledger): DatedEntry[] {
  const { modelDates, minBenchmarks, earliestModelDate = isEpochs ? EPOCH_EARLIEST : null } = ledger.settings;
  const redated = entries.map((entry) => ({ ...entry, modelDate: lookUp(modelDates, entry.model) ?? entry.modelDate }));
  let kept = redated.map((entry) => ({ ...entry, modelDate: entry.modelDate ?? NO_DATE }));
  if (kept.some(({ modelDate }) => modelDate !== NO_DATE)) {
    kept = ledger.keep(kept, "no-date", ({ modelDate }) => modelDate !== NO_DATE);
    kept = ledger.keep(kept, "too-early", ({ modelDate }) => modelDate >= (earliestModelDate ?? ""));
  }

  for (const [predecessor, { successor }] of benchmarks) {
    if (!successor || successor === predecessor) continue;
    const moved = new Set(kept.filter(({ benchmark }) => benchmark === successor).map(({ model }) => model));
    kept = ledger.keep(kept, "superseded", ({ model, benchmark }) => benchmark !== predecessor || !moved.has(model));
  }

  const tooFew = new Set<string>();
  for (const [model, own] of groupBy(kept, (entry) => entry.model)) {
    if (new Set(own.map(({ benchmark }) => benchmark)).size < minBenchmarks) tooFew.add(model);
  }
  // In a typed table, this list is where a misspelt model shows up.
  if (!isEpochs) ledger.noteNames(`These models have fewer than ${minBenchmarks} benchmarks and were left out`, tooFew);
  return ledger.keep(kept, "few-benchmarks", ({ model }) => !tooFew.has(model));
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
