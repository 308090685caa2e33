import { z } from "zod";
import type { Snapshot } from "../core/cells.ts";
import { ReportError } from "../core/errors.ts";
import { distinct } from "../core/groups.ts";
import { compareText } from "../core/names.ts";
import { dateBenchmarks } from "./benchmark-dates.ts";
import { checkAnyLeft, checkConnected, checkLimits, noteClipped, noteIdleSettings } from "./checks.ts";
import { noteReversals } from "./doubts/direction.ts";
import type { Contents } from "./entries.ts";
import { findFileLayout, findLayout, findZipLayout, type Layout } from "./layout.ts";
import { Ledger } from "./ledger.ts";
import { midRangeMinimum } from "./mid-range.ts";
import { settleMonths } from "./months.ts";
import { type InputSettings, inputSchema, type KnownDates, type LoadOptions } from "./options.ts";
import { readRaw } from "./raw.ts";
import { combineEntries, type DatedEntry, enforceMinimums, keepLargestGroup, selectEntries } from "./rules.ts";
import { readScoreTable } from "./score-table.ts";
import { gather, throwProblems } from "./table/problems.ts";
import { noteRescaled } from "./table-scales.ts";
import { checkSize } from "./zip.ts";

/**
 * Reads and validates Epoch's zip, its unpacked folder, Epoch's processed table, a table of scores in text, in a
 * workbook or in JSON, or a folder that holds one. Throws a `ReportError` with every fault that it found.
 */
export async function loadSnapshot(path: string, options: LoadOptions = {}): Promise<Snapshot> {
  return load(path, options, (settings) => findLayout(path, settings));
}

/** The same for a file in memory, such as a download or what a script printed. `name` is the path that it stands for. */
export function loadBytes(name: string, bytes: Uint8Array, options: LoadOptions = {}): Promise<Snapshot> {
  return load(name, options, (settings) => {
    checkSize(name, bytes.length, settings.limits);
    return findFileLayout({ name, bytes }, settings);
  });
}

/** For a download, which is a zip or else a fault. */
export function loadZip(name: string, zip: Buffer, options: LoadOptions = {}): Promise<Snapshot> {
  return load(name, options, (settings) => findZipLayout(name, zip, settings));
}

async function load(
  name: string,
  options: LoadOptions,
  open: (settings: InputSettings) => Promise<Layout>,
): Promise<Snapshot> {
  const { knownDates, recognises, ...input } = options;
  const parsed = inputSchema.safeParse(input);
  if (!parsed.success) {
    const { issues } = parsed.error;
    throw new ReportError(
      issues.map(({ path, message }) => ({ message: `${z.core.toDotPath(["input", ...path])}: ${message}` })),
    );
  }
  const ledger = new Ledger(parsed.data);
  const layout = await open(ledger.settings);
  const contents = gather(ledger.problems, () =>
    layout.kind === "raw" ? readRaw(layout, ledger) : readScoreTable(layout, ledger),
  );
  if (!contents) throw new ReportError(ledger.problems);
  checkLimits(name, ledger);

  const { entries, dates } = applyRules(contents, { knownDates, recognises }, ledger);
  throwProblems(ledger.problems);
  checkAnyLeft(name, entries, ledger);
  checkConnected(name, entries);
  noteClipped(entries, ledger);
  noteIdleSettings(ledger, layout.kind === "raw");

  const cells = settleMonths(combineEntries(entries, dates, contents.hasRawRows), ledger);
  const used = new Set(cells.map(({ benchmark }) => benchmark));
  const scales = new Map([...contents.scales].filter(([name]) => used.has(name)).sort(([a], [b]) => compareText(a, b)));
  if (layout.kind !== "raw") {
    noteRescaled(scales, ledger);
    noteReversals(cells, scales, ledger);
  }
  return {
    cells,
    ...(scales.size > 0 && { scales: Object.fromEntries(scales) }),
    hasRawRows: contents.hasRawRows,
    published: contents.published,
    rowsRead: ledger.rowsRead,
    dropped: ledger.dropped(),
    // Sorted, so that the order of the rows leaves no trace.
    notices: distinct(ledger.notices),
  };
}

/** The results that count, and their benchmarks' dates. */
function applyRules(
  contents: Contents,
  known: KnownDates,
  ledger: Ledger,
): { entries: DatedEntry[]; dates: Map<string, string> } {
  const { settings } = ledger;
  const selected = selectEntries(contents, ledger);
  const minMidRange = midRangeMinimum(selected, contents, settings);
  let entries = enforceMinimums(selected, minMidRange, contents.isEpochs, ledger);
  // Only now, since a benchmark that has gone already needs no date.
  const dates = dateBenchmarks(entries, contents, known, ledger);
  if (settings.undated === "drop" && dates.size > 0) {
    const dated = ledger.keep(entries, "no-benchmark-date", ({ benchmark }) => dates.has(benchmark));
    entries = enforceMinimums(dated, minMidRange, contents.isEpochs, ledger);
  }
  return { entries: settings.unconnected === "largest" ? keepLargestGroup(entries, ledger) : entries, dates };
}
