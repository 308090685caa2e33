import type { AnalysisManifest, Artifacts, Row, Table } from "../../analysis/artifacts/types.ts";
import type { Snapshot } from "../../analysis/core/cells.ts";
import { ReportError } from "../../analysis/core/errors.ts";
import { groupBy } from "../../analysis/core/groups.ts";
import type { Catalogue } from "../../analysis/data/catalogue.ts";
import { compareClaims } from "../changes/claims.ts";
import { compareSettings } from "../changes/setup.ts";
import { agree } from "../changes/tolerance.ts";
import type { Mismatch } from "./kind.ts";
import { checkResults } from "./verify/results.ts";
import { describeSetting } from "./write/outline.ts";

/** A table may quote a few scores to make a point. More than this is a copy of the data. */
const MOST_QUOTED = 10;

/** Whether a row names a model and a benchmark, and holds the one's score on the other. */
function quotesScore({ cells }: Snapshot): (row: Row) => boolean {
  const byModel = groupBy(cells, ({ model }) => model);
  return (row) => {
    const fields = Object.values(row);
    const holds = (number: number): boolean => fields.some((field) => agree(field, number));
    return fields
      .flatMap((name) => (typeof name === "string" && byModel.get(name)) || [])
      .some(({ benchmark, score }) => score > 0 && fields.includes(benchmark) && (holds(score) || holds(100 * score)));
  };
}

/** Throws if a table that would be committed repeats the data, which may not be the author's to pass on. */
export function refuseCopies({ manifest, tables }: Artifacts, snapshot: Snapshot): void {
  const isQuote = quotesScore(snapshot);
  const isCopy = ({ cellLevel, rows }: Table): boolean => !cellLevel && rows.filter(isQuote).length > MOST_QUOTED;
  const problems = Object.entries(tables)
    .filter(([, table]) => isCopy(table))
    .map(([name, { study }]) => ({
      file: manifest.studies[study]?.source,
      message: `The table "${name}" repeats scores from the data, and the baseline is to hold none.`,
      hint: "Record it with { cellLevel: true }.",
    }));
  if (problems.length > 0) throw new ReportError(problems);
}

/** The dates of the other snapshots that a baseline read and that are still listed, but are not at hand as they were. */
export function absentSnapshots(
  baseline: AnalysisManifest,
  fresh: AnalysisManifest,
  { snapshots }: Catalogue,
): string[] {
  return baseline.others
    .filter(({ date }) => snapshots.some((listing) => listing.date === date))
    .filter(({ cellsHash }) => !fresh.others.some((other) => other.cellsHash === cellsHash))
    .map(({ date }) => date);
}

/**
 * Where a baseline is behind a fresh analysis of the same cells. Code hashes, line numbers and the digits inside a
 * claim's sentence do not count: they change with a refactoring, an edit of the prose or a version of Node.
 */
export function checkBaseline(baseline: Artifacts, fresh: Artifacts): Mismatch[] {
  const tables = Object.fromEntries(Object.entries(fresh.tables).filter(([, { cellLevel }]) => !cellLevel));
  const settings = compareSettings(baseline.manifest.settings, fresh.manifest.settings);
  return [
    ...settings.map((change) => ({ file: "manifest.json", message: `A setting changed: ${describeSetting(change)}.` })),
    ...compareClaims(baseline.prose.claims, fresh.prose.claims).map(({ id, changes }) => ({
      file: "claims.json",
      message: `The claim ${id}: ${changes.join(", ").replace("-", " ")}.`,
    })),
    ...checkResults({ ...fresh, tables }, baseline),
  ];
}
