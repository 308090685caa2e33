import { existsSync } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import type { Origin, Snapshot } from "../core/cells.ts";
import { ReportError } from "../core/errors.ts";
import { cellsHash, sha256 } from "../core/hash.ts";
import { compareText } from "../core/names.ts";

export const CATALOGUE_FILE = "snapshots.json";

const date = z.iso.date('Write the date as "YYYY-MM-DD".');
const hash = z.string().regex(/^[0-9a-f]{64}$/, "A SHA-256 is 64 hexadecimal digits in lower case.");
const url = z.url({ protocol: /^https?$/, error: "Give an http or https address." });
/** A few words that tell apart two tables of one date. */
const variant = z.string().min(1).optional();

const listingSchema = z
  .strictObject({
    date,
    variant,
    url: url.optional(),
    /** Of the makers' zip. */
    sha256: hash.optional(),
    /** Of that zip's cells, which identifies it once unpacked or zipped again. */
    cellsHash: hash.optional(),
    /** Where the address is from. `fetch` prints it when the download fails. */
    note: z.string().optional(),
    /** A transcription that stands in for the zip. With a `variant`, it is of another table that has the same date. */
    reconstruction: z.strictObject({ variant, cellsHash: hash }).optional(),
  })
  .refine((listing) => !listing.url || listing.sha256, "A snapshot with a url needs a sha256 to check it against.");

const catalogueSchema = z
  .strictObject({
    /** The snapshot that the report is on. */
    current: date.optional(),
    /** Where the makers serve their newest zip. */
    latestUrl: url.optional(),
    snapshots: z.array(listingSchema).default([]),
  })
  .refine(({ current, snapshots }) => !current || snapshots.some((listing) => listing.date === current), {
    path: ["current"],
    error: "It must be the date of one of the snapshots.",
  })
  .refine(({ snapshots }) => new Set(snapshots.map((listing) => listing.date)).size === snapshots.length, {
    path: ["snapshots"],
    error: "Two snapshots have the same date.",
  });

export type Listing = z.output<typeof listingSchema>;
export type Catalogue = z.output<typeof catalogueSchema>;

/** A project's listed snapshots, oldest first. A project without the file lists none. */
export async function readCatalogue(root: string): Promise<Catalogue> {
  const file = join(root, CATALOGUE_FILE);
  if (!existsSync(file)) return { snapshots: [] };
  const parsed = catalogueSchema.safeParse(parseJson(new TextDecoder().decode(await readFile(file))));
  if (!parsed.success) {
    throw new ReportError(
      parsed.error.issues.map(({ path, message }) => ({
        file: CATALOGUE_FILE,
        message: path.length > 0 ? `${z.core.toDotPath(path)}: ${message}` : message,
      })),
    );
  }
  parsed.data.snapshots.sort((a, b) => compareText(a.date, b.date));
  return parsed.data;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new ReportError({ file: CATALOGUE_FILE, message: `This is not valid JSON: ${(error as Error).message}` });
  }
}

export function zipPath(folder: string, listing: Listing): string {
  return join(folder, `${listing.date}.zip`);
}

/** Looks in the folders for a listed snapshot: the makers' zip in any of them, else a folder named by its date. */
export async function findSnapshot(
  listing: Listing,
  folders: readonly string[],
): Promise<{ path: string; origin: Origin } | null> {
  for (const path of folders.map((folder) => zipPath(folder, listing)).filter(existsSync)) {
    if (listing.sha256 && sha256(await readFile(path)) !== listing.sha256) {
      throw new ReportError({
        file: path,
        message: `This is not the snapshot of ${listing.date}: its SHA-256 differs from the one in ${CATALOGUE_FILE}.`,
        hint: "Move it away and run `eci-report fetch`, or pass it with --data to use it as it is.",
      });
    }
    return { path, origin: listed(listing, false) };
  }
  const path = folders.map((folder) => join(folder, listing.date)).find(existsSync);
  if (!path) return null;
  const isTranscribed = listing.reconstruction !== undefined && existsSync(join(path, "scores.csv"));
  return { path, origin: listed(listing, isTranscribed) };
}

/** Recognises a listed snapshot by its content, wherever it lies and however it was saved. */
export async function originOf(catalogue: Catalogue, snapshot: Snapshot, path?: string): Promise<Origin> {
  const cells = cellsHash(snapshot.cells);
  const bytes = path && (await stat(path)).isFile() ? sha256(await readFile(path)) : null;
  const original =
    catalogue.snapshots.find((listing) => listing.sha256 === bytes) ??
    catalogue.snapshots.find((listing) => listing.cellsHash === cells);
  if (original) return listed(original, false);
  const transcribed = catalogue.snapshots.find((listing) => listing.reconstruction?.cellsHash === cells);
  return transcribed ? listed(transcribed, true) : { kind: "given", date: null, reconstruction: false };
}

function listed(listing: Listing, reconstruction: boolean): Origin {
  const { variant } = (reconstruction && listing.reconstruction) || listing;
  return { kind: "listed", date: listing.date, reconstruction, ...(variant && { variant }) };
}
