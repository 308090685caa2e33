import { sha256 } from "../../analysis/core/hash.ts";
import type { Cache } from "../../analysis/pipeline/cache.ts";
import { packageHash } from "../figure/memo.ts";
import { lastParsed } from "../prose/load.ts";

/** Runs `read` with the files that the last build parsed at hand, so that only an edited one is parsed again. */
export function withParsedFiles<T>(cache: Cache, root: string, read: () => T): T {
  const key = `site-${sha256(`parsed ${root} ${packageHash()}`)}`;
  const kept: typeof lastParsed = new Map(JSON.parse(cache.read(key) ?? "[]"));
  for (const [path, entry] of kept) lastParsed.set(path, entry);
  const result = read();
  const own = [...lastParsed].filter(([path]) => path.startsWith(root));
  if (own.some(([path, entry]) => kept.get(path) !== entry)) cache.write(key, JSON.stringify(own));
  return result;
}
