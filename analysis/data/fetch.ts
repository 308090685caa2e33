import { mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { fromBufferPromise } from "yauzl";
import { retryWhileBusy } from "../core/busy.ts";
import type { Snapshot } from "../core/cells.ts";
import { isReportError, type Problem, ReportError } from "../core/errors.ts";
import { cellsHash, sha256 } from "../core/hash.ts";
import { compareText } from "../core/names.ts";
import { shownPath } from "../core/paths.ts";
import { CATALOGUE_FILE, type Catalogue, findSnapshot, type Listing, readCatalogue, zipPath } from "./catalogue.ts";
import { downloadZip } from "./download.ts";
import { loadZip } from "./load.ts";
import { inputSchema, type LoadOptions } from "./options.ts";

export interface FetchOptions {
  /** The folder that holds the catalogue. */
  root: string;
  /** Where the zips go. */
  folder: string;
  /** A zip is listed only if it loads with these. */
  input: LoadOptions;
  timeoutSeconds: number;
  log(line: string): void;
}

/** Where a latest zip that does not load is kept, inside the folder of zips. */
const UNREAD = "unread";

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
      options.log(`${listing.date}: failed. ${listing.note ?? ""}`.trimEnd());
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
  const { variant } = listing.reconstruction ?? {};
  const other = variant ? ` It is not the other table of that date (${variant}), and is read in its place.` : "";
  return `downloaded, with ${describe(snapshot)}.${other}`;
}

/** Lists the makers' current zip under `date`, unless its cells are listed already. `use` moves the report onto it. */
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
  const snapshot = await loadOrSetAside(catalogue.latestUrl, zip, options);
  // It gets no url: that address will serve another file tomorrow.
  const fresh: Listing = { date: options.date, sha256: sha256(zip), cellsHash: cellsHash(snapshot.cells) };
  const equal = await findEqual(catalogue, fresh, options);
  if (!equal && catalogue.snapshots.some(({ date }) => date === fresh.date)) {
    throw new ReportError({
      file: CATALOGUE_FILE,
      message: `It already lists other data under today's date, ${fresh.date}.`,
      hint: "Fetch again tomorrow, or remove that entry and its zip first.",
    });
  }

  let listing = equal ?? fresh;
  if (!(await isAtHand(listing, options.folder))) {
    // The same cells in other bytes stand in for a zip that is lost, unless its address can bring it back.
    if (!listing.url) listing = { ...listing, sha256: fresh.sha256 };
    if (listing.sha256 === fresh.sha256) await save(zipPath(options.folder, listing), zip);
  }
  const snapshots = [...catalogue.snapshots.filter((other) => other !== equal), listing];
  const current = options.use ? listing.date : catalogue.current;
  if (listing.sha256 !== equal?.sha256 || current !== catalogue.current) {
    snapshots.sort((a, b) => compareText(a.date, b.date));
    const updated: Catalogue = { current, latestUrl: catalogue.latestUrl, snapshots };
    await save(join(options.root, CATALOGUE_FILE), `${JSON.stringify(updated, null, 2)}\n`);
  }
  options.log(
    equal
      ? `The latest data are those of ${listing.date}.`
      : `${fresh.date}: downloaded and listed, with ${describe(snapshot)}.`,
  );
  if (current === listing.date) options.log(`The report is on ${current}.`);
  else options.log("Add --use to move the report onto them.");
}

/** A whole zip that does not load is kept all the same: it may show a new layout, and its address will not serve it again. */
async function loadOrSetAside(url: string, zip: Buffer, options: FetchOptions & { date: string }): Promise<Snapshot> {
  try {
    return await loadZip(url, zip, options.input);
  } catch (error) {
    if (!(await fromBufferPromise(zip).catch(() => null))) throw error;
    const path = join(options.folder, UNREAD, `${options.date}-${sha256(zip).slice(0, 12)}.zip`);
    await save(path, zip);
    const entry = JSON.stringify({ date: options.date, sha256: sha256(zip) });
    const place = shownPath(zipPath(options.folder, { date: options.date }));
    options.log(`The zip does not load, so it is not listed. It is kept as ${shownPath(path)}.`);
    options.log(`Once it loads with --data, move it to ${place} and add ${entry} to ${CATALOGUE_FILE}.`);
    throw error;
  }
}

/** The listing that has the same bytes, or else the newest that has the same cells. */
async function findEqual(
  { snapshots }: Catalogue,
  fresh: Listing,
  options: FetchOptions,
): Promise<Listing | undefined> {
  const same = snapshots.findLast((listing) => listing.sha256 === fresh.sha256);
  if (same) return same;
  for (const listing of snapshots.toReversed()) {
    if ((listing.cellsHash ?? (await hashAtHand(listing, options))) === fresh.cellsHash) return listing;
  }
  return undefined;
}

/** The hash of a listed zip's cells, where the catalogue gives none. Undefined unless the zip is here and loads. */
async function hashAtHand(listing: Listing, { folder, input }: FetchOptions): Promise<string | undefined> {
  const path = zipPath(folder, listing);
  try {
    if (!(await isAtHand(listing, folder))) return undefined;
    return cellsHash((await loadZip(path, await readFile(path), input)).cells);
  } catch (error) {
    if (isReportError(error)) return undefined;
    throw error;
  }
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
    await retryWhileBusy(() => rename(aside, path));
  } catch (error) {
    await rm(aside, { force: true }).catch(() => undefined);
    throw new ReportError({
      file: path,
      message: `It could not be written (${(error as NodeJS.ErrnoException).code}).`,
    });
  }
}
