import { mkdir, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Snapshot } from "../core/cells.ts";
import { isReportError, type Problem, ReportError } from "../core/errors.ts";
import { cellsHash, sha256 } from "../core/hash.ts";
import { compareText } from "../core/names.ts";
import { CATALOGUE_FILE, type Catalogue, findSnapshot, type Listing, readCatalogue, zipPath } from "./catalogue.ts";
import { downloadZip } from "./download.ts";
import { loadZip } from "./load.ts";
import { inputSchema, type LoadOptions } from "./options.ts";

export interface FetchOptions {
  /** The folder that holds the catalogue. */
  root: string;
  /** Where the zips go. */
  folder: string;
  /** A zip is kept only if it loads with these. */
  input: LoadOptions;
  timeoutSeconds: number;
  log(line: string): void;
}

/** Downloads the listed snapshots that the folder lacks. One that fails does not stop the others. */
export async function fetchListed(options: FetchOptions): Promise<void> {
  const { snapshots } = await readCatalogue(options.root);
  if (snapshots.length === 0) options.log(`${CATALOGUE_FILE} lists no snapshots, so there is nothing to fetch.`);
  const problems: Problem[] = [];
  for (const listing of snapshots) {
    try {
      options.log(`${listing.date}: ${await fetchListing(listing, options)}`);
    } catch (error) {
      if (!isReportError(error)) throw error;
      options.log(`${listing.date}: failed.`);
      problems.push(...error.problems);
    }
  }
  if (problems.length > 0) throw new ReportError(problems);
}

async function fetchListing(listing: Listing, options: FetchOptions): Promise<string> {
  const found = await findSnapshot(listing, [options.folder]);
  if (found && !(found.origin.reconstruction && listing.url)) return "already here.";
  if (!listing.url) return "skipped, since it has no address to download from.";
  const zip = await download(listing.url, options);
  if (sha256(zip) !== listing.sha256) {
    throw new ReportError({
      file: listing.url,
      message: `The download has the SHA-256 hash ${sha256(zip)}, but ${CATALOGUE_FILE} lists ${listing.sha256}.`,
      hint: "Nothing was kept. Either the download was damaged, or the address now serves another file.",
    });
  }
  const snapshot = await loadZip(listing.url, zip, options.input);
  await save(zipPath(options.folder, listing), zip);
  return `downloaded, with ${describe(snapshot)}.`;
}

/** Lists the makers' current zip under `date`, unless it is listed already. `use` moves the report onto it. */
export async function fetchLatest(options: FetchOptions & { date: string; use: boolean }): Promise<void> {
  const catalogue = await readCatalogue(options.root);
  if (!catalogue.latestUrl) {
    throw new ReportError({
      file: CATALOGUE_FILE,
      message: "It does not say where the latest snapshot is.",
      hint: 'Add the address of the zip as "latestUrl".',
    });
  }
  const zip = await download(catalogue.latestUrl, options);
  const snapshot = await loadZip(catalogue.latestUrl, zip, options.input);
  // It gets no url: that address will serve another file tomorrow.
  const fresh: Listing = { date: options.date, sha256: sha256(zip), cellsHash: cellsHash(snapshot.cells) };
  const listing = (await findEqual(catalogue, fresh, options.folder)) ?? fresh;

  if (listing === fresh && catalogue.snapshots.some(({ date }) => date === fresh.date)) {
    throw new ReportError({
      file: CATALOGUE_FILE,
      message: `It already lists other data under today's date, ${fresh.date}.`,
      hint: "Fetch again tomorrow, or remove that entry and its zip first.",
    });
  }
  if (listing.sha256 === fresh.sha256 && !(await isAtHand(listing, options.folder))) {
    await save(zipPath(options.folder, listing), zip);
  }
  const snapshots = [...new Set([...catalogue.snapshots, listing])].sort((a, b) => compareText(a.date, b.date));
  const current = options.use ? listing.date : catalogue.current;
  if (listing === fresh || current !== catalogue.current) {
    const updated: Catalogue = { current, latestUrl: catalogue.latestUrl, snapshots };
    await save(join(options.root, CATALOGUE_FILE), `${JSON.stringify(updated, null, 2)}\n`);
  }
  options.log(
    listing === fresh
      ? `${fresh.date}: downloaded and listed, with ${describe(snapshot)}.`
      : `The latest data are those of ${listing.date}.`,
  );
  if (current === listing.date) options.log(`The report is on ${current}.`);
  else options.log("Add --use to move the report onto them.");
}

/** The same bytes, or the same cells zipped anew where the first zip is still at hand. */
async function findEqual({ snapshots }: Catalogue, fresh: Listing, folder: string): Promise<Listing | undefined> {
  const sameCells = snapshots.findLast((listing) => listing.cellsHash === fresh.cellsHash);
  return (
    snapshots.findLast((listing) => listing.sha256 === fresh.sha256) ??
    (sameCells && (await isAtHand(sameCells, folder)) ? sameCells : undefined)
  );
}

/** Throws if another file has the zip's name, so that nothing of the user's is written over. */
async function isAtHand(listing: Listing, folder: string): Promise<boolean> {
  return (await findSnapshot(listing, [folder]))?.path === zipPath(folder, listing);
}

function download(url: string, { input, timeoutSeconds }: FetchOptions): Promise<Buffer> {
  return downloadZip(url, inputSchema.shape.limits.parse(input.limits), timeoutSeconds);
}

function describe({ cells }: Snapshot): string {
  const count = (key: "model" | "benchmark"): number => new Set(cells.map((cell) => cell[key])).size;
  return `${cells.length} cells of ${count("model")} models on ${count("benchmark")} benchmarks`;
}

/** Writes aside and then moves into place, so that no file is ever half there. */
async function save(path: string, content: string | Uint8Array): Promise<void> {
  const aside = `${path}.${process.pid}.part`;
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(aside, content);
    await rename(aside, path);
  } catch (error) {
    await rm(aside, { force: true }).catch(() => undefined);
    throw new ReportError({
      file: path,
      message: `It could not be written (${(error as NodeJS.ErrnoException).code}).`,
    });
  }
}
