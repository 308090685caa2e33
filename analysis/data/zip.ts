import { buffer } from "node:stream/consumers";
import { crc32 } from "node:zlib";
import { fromBufferPromise } from "yauzl";
import { isReportError, ReportError } from "../core/errors.ts";
import type { Limits } from "./options.ts";

const MOST_FILES = 10_000;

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

/** The names in a zip, with the content of those that `wanted` accepts. yauzl stops a file that outgrows its stated size. */
export async function unpack(
  file: string,
  bytes: Buffer,
  limits: Limits,
  wanted: (name: string) => boolean,
): Promise<Map<string, Uint8Array | null>> {
  const contents = new Map<string, Uint8Array | null>();
  let total = 0;
  try {
    const zip = await fromBufferPromise(bytes);
    if (zip.entryCount > MOST_FILES)
      throw new ReportError({ file, message: `It holds more than the limit of ${MOST_FILES} files.` });
    for await (const entry of zip.eachEntry()) {
      const name = entry.fileName;
      total += entry.uncompressedSize;
      checkSize(file, total, limits, "Unpacked, it is");
      if (contents.get(name)) throw new Error(`it holds ${name} twice`);
      const content = wanted(name) ? await buffer(await zip.openReadStreamPromise(entry)) : null;
      if (content && crc32(content) !== entry.crc32) throw new Error(`${name} fails its checksum`);
      contents.set(name, content);
    }
    return contents;
  } catch (error) {
    if (isReportError(error)) throw error;
    throw new ReportError({
      file,
      message: `This zip is damaged, incomplete or protected by a password (${(error as Error).message}).`,
      hint: "Download it again, or unpack it and give the folder.",
    });
  }
}
