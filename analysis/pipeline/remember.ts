import { readFileSync, statSync } from "node:fs";
import { globSync } from "tinyglobby";
import { sha256 } from "../core/hash.ts";
import { PACKAGE_ROOT } from "../core/package.ts";
import type { Cache } from "./cache.ts";

export interface Made<Value> {
  /** Plain JSON. */
  value: Value;
  /** Every file that it was made from. Without them it is not kept. */
  files?: string[];
}

let ownCode: string | undefined;

function hashFiles(files: string[]): string | undefined {
  try {
    return sha256(files.map((file) => sha256(readFileSync(file))).join());
  } catch {
    return undefined;
  }
}

/** A version would do for an installed package, but a checkout changes without one. */
function hashOwnCode(): string | undefined {
  const options = { cwd: PACKAGE_ROOT, absolute: true, ignore: ["analysis/studies"] };
  ownCode ??= hashFiles(globSync(["package.json", "analysis/**/*.ts"], options).sort());
  return ownCode;
}

/** What `make` gives, from the cache as long as `given` and the bytes of the files that it read are the same. */
export async function remember<Value>(cache: Cache, given: unknown, make: () => Promise<Made<Value>>): Promise<Value> {
  const key = `made-${sha256(JSON.stringify([hashOwnCode(), given])).slice(0, 40)}`;
  const kept: (Required<Made<Value>> & { hash: string }) | null = JSON.parse(cache.read(key) ?? "null");
  if (kept && hashFiles(kept.files) === kept.hash) return kept.value;

  const began = Date.now();
  const { value, files } = await make();
  const hash = files && hashFiles(files);
  // A file that was saved meanwhile may have been read as it was before.
  const isSteady = (file: string): boolean => (statSync(file, { throwIfNoEntry: false })?.ctimeMs ?? began) < began;
  if (hash && files.every(isSteady)) cache.write(key, JSON.stringify({ value, files, hash }));
  return value;
}
