// Gives each row of scores what the settings and the side tables know of its model and its benchmark.

import { lookUp } from "./entries.ts";
import type { Ledger } from "./ledger.ts";
import { namesOf, type ScoreRow } from "./score-columns.ts";
import type { SideTables } from "./side-tables.ts";

export function applyRenames(rows: readonly ScoreRow[], { settings, renamed }: Ledger): void {
  for (const row of rows) {
    for (const key of ["model", "benchmark"] as const) {
      const written = namesOf(row)[key];
      const meant = lookUp(settings.rename[`${key}s`], written);
      if (meant === undefined) continue;
      row.values[key] = meant;
      renamed[`${key}s`].add(written);
    }
  }
}

/** A side table fills what the table of scores leaves blank, and never overrides it. */
export function applySideTables(rows: readonly ScoreRow[], { models, benchmarks }: SideTables, ledger: Ledger): void {
  const fills = [
    { side: models, of: "model", from: "lab", to: "lab" },
    { side: models, of: "model", from: "date", to: "modelDate" },
    { side: benchmarks, of: "benchmark", from: "date", to: "benchmarkDate" },
  ] as const;
  for (const { side, of, from, to } of fills) {
    if (!side) continue;
    const [unlisted, disputed] = [new Set<string>(), new Set<string>()];
    for (const row of rows) {
      const name = namesOf(row)[of];
      const listed = side.find(name);
      const fact = (listed?.values as Record<string, string | null> | undefined)?.[from] ?? null;
      // An unlisted benchmark may lack its scale too, whatever the rows say.
      const isMissed = !listed && (of === "benchmark" || row.values[to] === null);
      if (isMissed && !ledger.settings.exclude[`${of}s`].includes(name)) unlisted.add(name);
      if (fact !== null && (row.values[to] ?? fact) !== fact) disputed.add(name);
      row.values[to] ??= fact;
      row.faulty ||= listed?.faulty ?? false;
    }
    ledger.noteNames(`These ${of}s have scores but are not in ${side.title}`, unlisted);
    ledger.noteNames(
      `The table of scores and ${side.title} differ on the ${from}, and the former counts, for`,
      disputed,
    );
  }
}

/** As in `meta-llama/Llama-2-7b`, for a model that has no lab otherwise. */
export function applyLabPrefixes(rows: readonly ScoreRow[], separator: string | undefined): void {
  if (separator === undefined) return;
  for (const row of rows) {
    const [prefix, ...rest] = namesOf(row).model.split(separator);
    if (rest.length > 0) row.values.lab ??= prefix.trim() || null;
  }
}
