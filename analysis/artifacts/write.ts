import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Artifacts } from "./types.ts";

export interface WriteOptions {
  /** The inputs that the artifacts carry, as JSON by path. */
  files?: Record<string, unknown>;
  /** False leaves out `files` and the cell-level tables. */
  cellLevel?: boolean;
}

/** JSON with a line for each entry down to `depth`, and none below, so that a change to one entry is one line. */
function layOut(data: unknown, depth: number, indent = ""): string {
  if (depth === 0 || typeof data !== "object" || data === null) return JSON.stringify(data);
  const inner = `${indent}  `;
  const isList = Array.isArray(data);
  const lines = Object.entries(data)
    .filter(([, item]) => item !== undefined)
    // A list's items are rows, whatever their depth.
    .map(([key, item]) => (isList ? layOut(item, 0) : `${JSON.stringify(key)}: ${layOut(item, depth - 1, inner)}`));
  const [open, close] = isList ? "[]" : "{}";
  return lines.length === 0 ? open + close : `${open}\n${inner}${lines.join(`,\n${inner}`)}\n${indent}${close}`;
}

/** What makes each file, by its path. */
export type Files = Record<string, () => string | Uint8Array | Promise<string | Uint8Array>>;

export function jsonFiles(byPath: Record<string, unknown>, depth = 2): Files {
  return Object.fromEntries(Object.entries(byPath).map(([path, data]) => [path, () => `${layOut(data, depth)}\n`]));
}

export function artifactFiles({ manifest, values, tables, prose }: Artifacts, options: WriteOptions = {}): Files {
  const { files = {}, cellLevel = true } = options;
  const kept = Object.entries(tables).filter(([, table]) => cellLevel || !table.cellLevel);
  return {
    ...jsonFiles({ "manifest.json": manifest }, 3),
    ...jsonFiles({ "values.json": values }, 1),
    ...jsonFiles({ "claims.json": prose, ...(cellLevel && files) }),
    ...jsonFiles(Object.fromEntries(kept.map(([name, table]) => [`tables/${name}.json`, table]))),
  };
}

/** Images are drawn on other threads, so several files are made at a time. */
const AT_ONCE = 3;

/** Writes straight into a folder. To replace an earlier run's, call it inside `replaceFolder`. */
export async function writeFiles(folder: string, files: Files): Promise<void> {
  const left = Object.entries(files).values();
  const writeRest = async (): Promise<void> => {
    for (const [path, make] of left) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), await make());
    }
  };
  // Even after a failure all must end first, or one would write into a folder that is being removed.
  const ends = await Promise.allSettled(Array.from({ length: AT_ONCE }, writeRest));
  for (const end of ends) if (end.status === "rejected") throw end.reason;
}

export function writeArtifacts(folder: string, artifacts: Artifacts, options?: WriteOptions): Promise<void> {
  return writeFiles(folder, artifactFiles(artifacts, options));
}
