import { crc32 } from "node:zlib";
import { Unzip, UnzipInflate, unzipSync } from "fflate";
import { isReportError, ReportError } from "../errors.ts";
import type { Limits } from "./options.ts";

const MOST_FILES = 10_000;
/** Deflate can expand a thousandfold, so this bounds what one step can unpack to about 16 MB. */
const STEP = 2 ** 14;

export function isZip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x50 && bytes[1] === 0x4b && [3, 5, 7].includes(bytes[2]);
}

export function checkSize(file: string, bytes: number, limits: Limits, what = "It is"): void {
  if (bytes <= limits.megabytes * 2 ** 20) return;
  throw new ReportError({
    file,
    message: `${what} larger than the limit of ${limits.megabytes} MB.`,
    hint: "If that size is right, raise input.limits.megabytes.",
  });
}

/** The names in a zip, with the content of those that `wanted` accepts. */
export function unpack(
  file: string,
  zip: Buffer,
  limits: Limits,
  wanted: (name: string) => boolean,
): Map<string, Uint8Array | null> {
  try {
    const sizes = listSizes(file, zip, limits);
    const contents = inflate(zip, sizes, wanted);
    const missing = [...sizes.keys()].find((name) => wanted(name) && !contents.has(name));
    if (missing) throw new Error(`${missing} is cut short`);
    return new Map([...sizes.keys()].map((name) => [name, contents.get(name) ?? null]));
  } catch (error) {
    if (isReportError(error)) throw error;
    throw new ReportError({
      file,
      message: `This zip is damaged, incomplete or protected by a password (${(error as Error).message}).`,
      hint: "Download it again, or unpack it and give the folder.",
    });
  }
}

/** Reads the zip's directory and unpacks nothing. */
function listSizes(file: string, zip: Buffer, limits: Limits): Map<string, number> {
  const sizes = new Map<string, number>();
  let [total, count] = [0, 0];
  unzipSync(zip, {
    filter({ name, originalSize }) {
      total += originalSize;
      checkSize(file, total, limits, "Unpacked, it is");
      if (++count > MOST_FILES)
        throw new ReportError({ file, message: `It holds more than the limit of ${MOST_FILES} files.` });
      sizes.set(name, originalSize);
      return false;
    },
  });
  return sizes;
}

/** Unpacks step by step, to stop at once where a file outgrows the size that the directory gives for it. */
function inflate(zip: Buffer, sizes: Map<string, number>, wanted: (name: string) => boolean): Map<string, Uint8Array> {
  const contents = new Map<string, Uint8Array>();
  const started = new Set<string>();
  const stream = new Unzip((entry) => {
    const size = sizes.get(entry.name);
    if (size === undefined || !wanted(entry.name)) return;
    if (started.has(entry.name)) throw new Error(`it holds ${entry.name} twice`);
    started.add(entry.name);
    const content = new Uint8Array(size);
    let filled = 0;
    entry.ondata = (error, chunk, isLast) => {
      if (error) throw error;
      if (filled + chunk.length > size) throw new Error(`${entry.name} unpacks to more than its stated size`);
      content.set(chunk, filled);
      filled += chunk.length;
      if (!isLast) return;
      if (!holdsChecksum(zip, content)) throw new Error(`${entry.name} fails its checksum`);
      contents.set(entry.name, content);
    };
    entry.start();
  });
  stream.register(UnzipInflate);
  for (let at = 0; at < zip.length; at += STEP) stream.push(zip.subarray(at, at + STEP), at + STEP >= zip.length);
  return contents;
}

/** fflate neither checks nor exposes checksums. An intact file's is in the zip's directory; a damaged one's is not. */
function holdsChecksum(zip: Buffer, content: Uint8Array): boolean {
  const checksum = Buffer.alloc(4);
  checksum.writeUInt32LE(crc32(content));
  return zip.lastIndexOf(checksum) >= 0;
}
