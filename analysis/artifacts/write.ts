import { mkdir, writeFile } from "node:fs/promises";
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

/** Writes straight into a folder. To replace an earlier run's, call it inside `replaceFolder`. */
export async function writeArtifacts(
  folder: string,
  { manifest, values, tables, prose }: Artifacts,
  { files = {}, cellLevel = true }: WriteOptions = {},
): Promise<void> {
  async function write(path: string, data: unknown, depth: number): Promise<void> {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), `${layOut(data, depth)}\n`);
  }
  await write("manifest.json", manifest, 3);
  await write("values.json", values, 1);
  await write("claims.json", prose, 2);
  for (const [name, table] of Object.entries(tables)) {
    if (cellLevel || !table.cellLevel) await write(`tables/${name}.json`, table, 2);
  }
  if (cellLevel) for (const [path, data] of Object.entries(files)) await write(path, data, 2);
}
