import { z } from "zod";
import type { Snapshot } from "../core/cells.ts";
import { ReportError } from "../core/errors.ts";
import { distinct } from "../core/groups.ts";
import { dateBenchmarks } from "./benchmark-dates.ts";
import { checkAnyLeft, checkConnected, checkLimits, noteClipped, noteIdleSettings } from "./checks.ts";
import { findLayout, findZipLayout, type Layout } from "./layout.ts";
import { Ledger } from "./ledger.ts";
import { inputSchema, type Limits, type LoadOptions } from "./options.ts";
import { readRaw } from "./raw.ts";
import { combineEntries, selectEntries } from "./rules.ts";
import { readScoreTable } from "./score-table.ts";
import { gather, throwProblems } from "./table/problems.ts";

/**
 * Reads and validates Epoch's zip, its unpacked folder, Epoch's processed table, a table of scores, or a folder that
 * holds one as `scores.csv`. Throws a `ReportError` with every fault that it found.
 */
export async function loadSnapshot(path: string, options: LoadOptions = {}): Promise<Snapshot> {
  return load(path, options, (limits) => findLayout(path, limits));
}

/** The same for a zip in memory. `name` is what messages call it. */
export function loadZip(name: string, zip: Buffer, options: LoadOptions = {}): Promise<Snapshot> {
  return load(name, options, (limits) => findZipLayout(name, zip, limits));
}

async function load(name: string, options: LoadOptions, open: (limits: Limits) => Promise<Layout>): Promise<Snapshot> {
  const { knownDates, recognises, ...input } = options;
  const parsed = inputSchema.safeParse(input);
  if (!parsed.success) {
    const { issues } = parsed.error;
    throw new ReportError(
      issues.map(({ path, message }) => ({ message: `${z.core.toDotPath(["input", ...path])}: ${message}` })),
    );
  }
  const ledger = new Ledger(parsed.data);
  const layout = await open(ledger.settings.limits);
  const contents = gather(ledger.problems, () =>
    layout.kind === "raw" ? readRaw(layout, ledger) : readScoreTable(layout, ledger),
  );
  if (!contents) throw new ReportError(ledger.problems);
  checkLimits(name, ledger);

  const entries = selectEntries(contents, ledger);
  const dates = dateBenchmarks(entries, contents, { knownDates, recognises }, ledger);
  throwProblems(ledger.problems);
  checkAnyLeft(name, entries, ledger);
  checkConnected(name, entries);
  noteClipped(entries, ledger);
  noteIdleSettings(ledger);

  return {
    cells: combineEntries(entries, dates, contents.hasRawRows),
    hasRawRows: contents.hasRawRows,
    published: contents.published,
    rowsRead: ledger.rowsRead,
    dropped: ledger.dropped(),
    // Sorted, so that the order of the rows leaves no trace.
    notices: distinct(ledger.notices),
  };
}
