import { readFileSync } from "node:fs";
import { join } from "node:path";
import { globSync } from "tinyglobby";
import { sha256 } from "../../analysis/core/hash.ts";
import { MANIFEST, PACKAGE_ROOT } from "../../analysis/core/package.ts";
import type { Cache } from "../../analysis/pipeline/cache.ts";

/** Gives what `make` gave before for the same inputs, which must be all that it reads. The result is plain JSON. */
export type Memo = <T>(inputs: unknown[], make: () => Promise<T>) => Promise<T>;

export const noMemo: Memo = (_, make) => make();

let known: string | undefined;

const SOURCES = [
  "src/{figure,prose,things,leaderboard,client/search}/**/*.ts",
  "src/site/{card,html/places}.ts",
  "analysis/core/*.ts",
];

/** Any change to the package's code for figures, prose and search, or to a library's version, makes every entry stale. */
export function packageHash(): string {
  if (known) return known;
  const files = globSync(SOURCES, { cwd: PACKAGE_ROOT });
  const sources = files.sort().map((file) => readFileSync(join(PACKAGE_ROOT, file), "utf8"));
  known = sha256(JSON.stringify([sources, MANIFEST.dependencies]));
  return known;
}

export function memoIn(cache: Cache): Memo {
  return async (inputs, make) => {
    // A specification may hold Infinity or NaN, which JSON would both write as null.
    const exact = (_: string, value: unknown): unknown =>
      typeof value === "number" && !Number.isFinite(value) ? { number: String(value) } : value;
    const key = `site-${sha256(JSON.stringify([packageHash(), inputs], exact))}`;
    const kept = cache.read(key);
    if (kept !== undefined) return JSON.parse(kept);
    const made = await make();
    cache.write(key, JSON.stringify(made));
    return made;
  };
}
