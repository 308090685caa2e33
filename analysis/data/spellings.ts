import { byFrequency, distinct, groupBy } from "../core/groups.ts";
import type { Ledger } from "./ledger.ts";
import { quote } from "./table/text.ts";

/** What is left of a name without its letter case and spacing. */
export const foldName = (name: string): string => name.normalize("NFKC").toLowerCase().replaceAll(" ", "");

/**
 * Gives one spelling, the most frequent, to names that differ only in letter case or spacing. Where `factOf` (a date)
 * tells two spellings apart they are different things that happen to look alike, and stay so. Either way a notice says it.
 */
export function unifySpellings<Key extends string, Row extends Record<Key, string | null>>(
  rows: readonly Row[],
  key: Key,
  factOf: (row: Row) => string | null,
  ledger: Ledger,
): void {
  const byName = groupBy(
    rows.filter((row) => row[key] !== null),
    (row) => row[key] ?? "",
  );
  const alike = groupBy(distinct(byName.keys()), foldName);
  for (const names of [...alike.values()].filter(({ length }) => length > 1)) {
    const own = names.map((name) => byName.get(name) ?? []);
    const [usual, ...variants] = byFrequency(own.flat().map((row) => row[key] ?? ""));
    const facts = own.map((group) => new Set(group.flatMap((row) => factOf(row) ?? []))).filter(({ size }) => size > 0);
    if (facts.every((some) => [...some].some((fact) => facts[0].has(fact)))) {
      for (const row of own.flat()) (row as Record<Key, string>)[key] = usual;
      ledger.notices.push(
        `The ${key} ${variants.map(quote).join(" or ")} was read as ${quote(usual)}, from which it differs only in letter case or spacing.`,
      );
    } else {
      ledger.notices.push(
        `The ${key}s ${names.map(quote).join(" and ")} are spelled alike but have different dates, so they were kept apart.`,
      );
    }
  }
}
