import type { Problem } from "../core/errors.ts";
import { distinct } from "../core/groups.ts";
import { type Contents, type Entry, lookUp } from "./entries.ts";
import type { Ledger } from "./ledger.ts";
import type { KnownDates } from "./options.ts";
import { quote } from "./table/text.ts";

/** The date of each benchmark in use: from the settings, else the input, else the data set's profile. */
export function dateBenchmarks(
  entries: readonly Entry[],
  contents: Contents,
  { knownDates, recognises }: KnownDates,
  ledger: Ledger,
): Map<string, string> {
  const names = {
    models: new Set(entries.map(({ model }) => model)),
    benchmarks: new Set(entries.map(({ benchmark }) => benchmark)),
  };
  const known = contents.isEpochs || recognises?.(names) ? knownDates : undefined;
  const dates = new Map<string, string>();
  const filled: string[] = [];
  const undated: Problem[] = [];
  for (const name of distinct(names.benchmarks)) {
    const info = contents.benchmarks.get(name);
    const given = lookUp(ledger.settings.benchmarkDates, name) ?? info?.date;
    const date = given ?? lookUp(known, name);
    if (date) dates.set(name, date);
    if (date && !given) filled.push(name);
    if (date || info?.isFaulty) continue;
    undated.push({
      ...info?.place,
      message: `The benchmark ${quote(name)} has no release date.`,
      hint: `In the config, date it with input.benchmarkDates: { ${JSON.stringify(name)}: "YYYY-MM-DD" }, or leave it out with input.exclude.benchmarks: [${JSON.stringify(name)}].`,
    });
  }
  if (dates.size > 0) ledger.problems.push(...undated);
  ledger.noteNames("The input gives no release date for these benchmarks, so their known dates were used", filled);
  return dates;
}
