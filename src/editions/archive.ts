import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { brotliCompressSync, brotliDecompressSync, constants } from "node:zlib";
import { unzipSync, zipSync } from "fflate";
import { globSync } from "tinyglobby";
import type { Files } from "../../analysis/artifacts/write.ts";
import { ReportError } from "../../analysis/core/errors.ts";
import { shownPath } from "../../analysis/core/paths.ts";
import { isInnerPath } from "./schema.ts";

/** A zip that is compressed as a whole, since pages repeat each other far more than themselves. */
export const ARCHIVE_FILE = "pages.zip.br";

/** The artifacts are stored as plain files, and the rest means something only at the root of a site. */
const NOT_PAGES = ["results/**", "404.html", "robots.txt", "sitemap*.xml"];
const MOST_BYTES = 2 ** 30;
const ASSET = /^assets\/.*[.-][A-Z\d]{8}\.(js|css|woff2)$/;

export type Contents = Record<string, Uint8Array>;

export function toFiles(contents: Contents): Files {
  return Object.fromEntries(Object.entries(contents).map(([path, bytes]) => [path, () => bytes]));
}

/** What an edition keeps of a rendered site. */
export function pagesOf(site: string): Contents {
  const paths = globSync("**", { cwd: site, ignore: NOT_PAGES }).sort();
  return withoutUnusedAssets(Object.fromEntries(paths.map((path) => [path, readFileSync(join(site, path))])));
}

export function pack(contents: Contents): Uint8Array {
  // A zip's dates are in local time, so this gives the same bytes in any zone.
  const zip = zipSync(contents, { level: 0, mtime: new Date(2000, 0, 1) });
  const params = { [constants.BROTLI_PARAM_QUALITY]: 9, [constants.BROTLI_PARAM_LGWIN]: 24 };
  return brotliCompressSync(zip, { params });
}

export function unpack(folder: string): Contents {
  const file = shownPath(join(folder, ARCHIVE_FILE));
  try {
    const contents = unzipSync(brotliDecompressSync(readFileSync(file), { maxOutputLength: MOST_BYTES }));
    const stray = Object.keys(contents).find((path) => !isInnerPath(path));
    if (stray !== undefined) throw new Error(`"${stray}" is not a path inside the edition`);
    return contents;
  } catch (error) {
    throw new ReportError({ file, message: `It cannot be unpacked: ${(error as Error).message}.` });
  }
}

/** Undefined for an image, a font or any other file that is not text. */
export function textOf(path: string, bytes: Uint8Array): string | undefined {
  return /\.(html?|css|m?js|json|xml|svg|txt|md|bib|webmanifest)$/i.test(path)
    ? Buffer.from(bytes).toString()
    : undefined;
}

/** Leaves out the bundled scripts and fonts that nothing loads, such as the explorer's where there are no cells. */
export function withoutUnusedAssets(contents: Contents): Contents {
  const unused = new Set(Object.keys(contents).filter((path) => ASSET.test(path)));
  const used = new Set(Object.keys(contents).filter((path) => !unused.has(path)));
  for (const path of used) {
    const text = textOf(path, contents[path]) ?? "";
    for (const asset of unused) if (text.includes(basename(asset)) && unused.delete(asset)) used.add(asset);
  }
  return Object.fromEntries(Object.entries(contents).filter(([path]) => used.has(path)));
}
