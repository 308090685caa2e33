import { randomUUID } from "node:crypto";
import { readdirSync, readFileSync, renameSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { makeUntrackedFolder } from "../artifacts/work-folder.ts";
import { sha256 } from "../core/hash.ts";

export interface Cache {
  read(key: string): string | undefined;
  write(key: string, text: string): void;
  prune(): void;
}

export const noCache: Cache = { read: () => undefined, write: () => {}, prune: () => {} };

const HOUR = 3_600_000;
const KEEP = { bytes: 256 * 2 ** 20, entry: 30 * 24 * HOUR, unfinished: HOUR };

/**
 * Studies' outcomes on disk, one file each, under a checksum of the key and the text. An entry appears whole or
 * not at all, so runs can share the folder, and whatever goes wrong with one only means that it is computed again.
 */
export function openCache(scratch: string, warn: (text: string) => void): Cache {
  const folder = join(scratch, "cache");
  let writable = true;
  return {
    read(key) {
      const file = join(folder, key);
      const entry = attempt(() => readFileSync(file, "utf8")) ?? "";
      const text = entry.slice(entry.indexOf("\n") + 1);
      if (!entry.startsWith(`${sha256(key + text)}\n`)) return undefined;
      attempt(() => utimesSync(file, new Date(), new Date()));
      return text;
    },
    write(key, text) {
      const aside = join(folder, `${randomUUID()}.tmp`);
      try {
        makeUntrackedFolder(folder);
        writeFileSync(aside, `${sha256(key + text)}\n${text}`);
        renameSync(aside, join(folder, key));
      } catch (error) {
        attempt(() => rmSync(aside));
        if (writable)
          warn(`The cache in ${folder} cannot be written (${(error as Error).message}). Going on without it.`);
        writable = false;
      }
    },
    /** Removes what has gone unused for a month, then the least recently used entries beyond the size limit. */
    prune() {
      const names = (attempt(() => readdirSync(folder)) ?? []).filter((name) => !name.startsWith("."));
      const entries = names.flatMap((name) => attempt(() => ({ name, stats: statSync(join(folder, name)) })) ?? []);
      let bytes = 0;
      for (const { name, stats } of entries.sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs)) {
        bytes += stats.size;
        const expired = Date.now() - stats.mtimeMs > (name.endsWith(".tmp") ? KEEP.unfinished : KEEP.entry);
        if (expired || bytes > KEEP.bytes) attempt(() => rmSync(join(folder, name)));
      }
    },
  };
}

/** Another run may remove or replace any entry at any moment. */
function attempt<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
