import { distinct } from "../core/groups.ts";
import { type Contents, type Entry, lookUp } from "./entries.ts";
import type { Ledger } from "./ledger.ts";
import type { KnownDates } from "./options.ts";
import { quote } from "./table/text.ts";

/**
 * The date of each benchmark in use: from the settings, else the input, else the data set's profile.
 * It is empty for data that do without. Otherwise a benchmark that it lacks is a fault, or is to be dropped.
 */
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
  const givenDate = (name: string): string | null | undefined =>
    lookUp(ledger.settings.benchmarkDates, name) ?? contents.benchmarks.get(name)?.date;
  const benchmarks = distinct(names.benchmarks);
  const dates = new Map(
    benchmarks.flatMap((name) => {
      const date = givenDate(name) ?? lookUp(known, name);
      return date ? [[name, date] as const] : [];
    }),
  );
  const undated = benchmarks.filter((name) => !dates.has(name));
  // A table that dates no benchmark is not made faulty by dates that happen to be known for some.
  if (undated.length > 0 && !benchmarks.some(givenDate)) return new Map();
  if (undated.length > 0 && ledger.settings.undated === "keep") {
    ledger.noteNames("No benchmark's release date is used, because these have none", undated);
    return new Map();
  }
  if (ledger.settings.undated === "drop")
    ledger.noteNames("These benchmarks have no release date and were left out", undated);
  for (const name of ledger.settings.undated === "error" ? undated : []) {
    const info = contents.benchmarks.get(name);
    if (info?.isFaulty) continue;
    ledger.problems.push({
      ...info?.place,
      message: `The benchmark ${quote(name)} has no release date.`,
      hint: `In the config, date it with input.benchmarkDates: { ${JSON.stringify(name)}: "YYYY-MM-DD" }, or leave it out with input.exclude.benchmarks: [${JSON.stringify(name)}]. input.undated: "drop" leaves out all that is undated.`,
    });
  }
  const filled = [...dates.keys()].filter((name) => !givenDate(name));
  ledger.noteNames("The input gives no release date for these benchmarks, so their known dates were used", filled);
  return dates;
}
