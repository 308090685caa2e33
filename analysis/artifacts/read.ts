import { existsSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import type { z } from "zod";
import { ReportError } from "../core/errors.ts";
import { compareText } from "../core/names.ts";
import { VERSION } from "../core/package.ts";
import { withDefaults } from "../core/settings.ts";
import { checked, manifestSchema, proseSchema, tableSchema, valuesSchema } from "./schema.ts";
import { type Artifacts, FORMAT_VERSION, type Manifest, type Table } from "./types.ts";

/** Where a built site keeps its artifacts. */
export const SITE_RESULTS = "results";

export async function readJson(file: string): Promise<unknown> {
  if (!existsSync(file)) throw new ReportError({ file, message: "The file is missing." });
  const text = new TextDecoder().decode(await readFile(file));
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new ReportError({ file, message: `It is not valid JSON: ${(error as Error).message}` });
  }
}

export async function readChecked<Data>(file: string, schema: z.ZodType): Promise<Data> {
  return checked(schema, await readJson(file), file);
}

async function readManifest(file: string): Promise<Manifest> {
  const manifest = (await readJson(file)) as Partial<Manifest> | null;
  const found = manifest?.formatVersion;
  if (found === undefined)
    throw new ReportError({ file, message: "It has no formatVersion, so eci-report did not write it." });
  if (found !== FORMAT_VERSION) {
    throw new ReportError({
      file,
      message: `These artifacts have format version ${JSON.stringify(found)}, and eci-report ${VERSION} reads only version ${FORMAT_VERSION}.`,
      hint: "Use the version of eci-report that wrote them, or write them again with this one.",
    });
  }
  const stored = checked<Manifest>(manifestSchema, manifest, file);
  return stored.kind === "analysis" ? { ...stored, settings: withDefaults(stored.settings) } : stored;
}

async function readTables(folder: string): Promise<Record<string, Table>> {
  const files = existsSync(folder) ? await readdir(folder) : [];
  const names = files.filter((file) => /^[^.].*\.json$/.test(file)).map((file) => file.slice(0, -".json".length));
  const tables: Record<string, Table> = {};
  for (const name of names.sort(compareText))
    tables[name] = await readChecked(join(folder, `${name}.json`), tableSchema);
  return tables;
}

/** Reads a folder of artifacts, or those of a built site. `folder` in the result is where they were. */
export async function readArtifacts(path: string): Promise<Artifacts & { folder: string }> {
  const folder = [join(path, SITE_RESULTS), path].find((place) => existsSync(join(place, "manifest.json")));
  if (!folder) {
    throw new ReportError({
      message: existsSync(path) ? `${path} holds no artifacts: it has no manifest.json.` : `${path} does not exist.`,
      hint: "Give a folder that `eci-report analyse` or `eci-report build` wrote.",
    });
  }
  return {
    folder,
    manifest: await readManifest(join(folder, "manifest.json")),
    values: await readChecked(join(folder, "values.json"), valuesSchema),
    tables: await readTables(join(folder, "tables")),
    prose: await readChecked(join(folder, "claims.json"), proseSchema),
  };
}
