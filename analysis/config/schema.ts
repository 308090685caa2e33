import { z } from "zod";
import { DEFAULT_SETTINGS, type Facts } from "../core/settings.ts";
import type { Dataset } from "../data/dataset.ts";
import { inputSchema } from "../data/options.ts";
import { address, creditSchema, date, factsSchema, name, names } from "./facts.ts";

const anchor = z.strictObject({ model: name, value: z.number() });

const scale = z.strictObject({
  unit: name,
  low: anchor,
  high: anchor,
  pinned: name,
  fallbacks: z.strictObject({ leaveOneOut: name.optional(), objections: name.optional() }),
});

const labs = z
  .strictObject({
    merge: z.record(name, names.min(1)),
    split: z.record(name, names),
    reassign: z.record(name, name),
    main: names,
  })
  .partial();

const dataset = z.strictObject({
  credit: creditSchema.nullable(),
  benchmarks: z.record(name, date.nullable()),
  focus: name,
  scale,
  labs,
  facts: factsSchema,
}) satisfies z.ZodType<Dataset>;

const ridge = z.number().positive();

export const configSchema = z.strictObject({
  site: z
    .strictObject({ title: name, url: address, authors: z.array(name), publisher: name })
    .partial()
    .default({}),
  /** Files, or `FOLDER/*` for every .ts, .py and .R file in a folder. Built-in studies are under `eci-report/studies/`. */
  studies: names.default(["eci-report/studies/*", "eci-report/studies/objections/*", "./content/studies/*"]),
  /** The report's data. Without it, the current snapshot of snapshots.json, sought in `snapshotFolders`. */
  data: name.optional(),
  snapshotFolders: names.default(["data"]),
  /** The latest snapshot or registration that a study may read: a date, or "snapshot" for the report's own. */
  asOf: z
    .union([date, z.literal("snapshot")], { error: 'must be a date such as "2026-09-29", or "snapshot".' })
    .optional(),
  /** `cells`: the data's licence lets an edition carry single scores. */
  editions: z.strictObject({ cells: z.boolean().default(false) }).prefault({}),
  input: inputSchema.prefault({}),
  /** The interpreters, each a command or a path from the project's root, and the seconds that a script may run. */
  scripts: z
    .strictObject({ python: name.optional(), r: name.optional(), timeLimit: z.number().positive().default(600) })
    .prefault({}),
  /** The first of these that recognises the data supplies the settings, facts and credit that are not given here. */
  datasets: z.array(dataset).default([]),
  credit: creditSchema.optional(),
  facts: factsSchema.default({}),
  focus: name.optional(),
  scale: scale.partial().default({}),
  labs: labs.default({}),
  seed: z.int().default(1),
  ridges: z
    .strictObject({ base: ridge.default(0.1), step: ridge.default(0.001), drift: ridge.default(0.1) })
    .prefault({}),
  solver: z.strictObject({ maxIterations: z.int().min(1).default(1000) }).prefault({}),
  significance: z.number().min(0.001).max(0.2).default(DEFAULT_SETTINGS.significance),
  naming: z
    .strictObject({
      minModels: z.int().min(1).default(DEFAULT_SETTINGS.naming.minModels),
      minBenchmarks: z.int().min(1).default(DEFAULT_SETTINGS.naming.minBenchmarks),
    })
    .prefault({}),
  thingPages: z.int().min(0).default(DEFAULT_SETTINGS.thingPages),
  /** Counts by `study.name`, in place of those that the studies declare. */
  replicates: z.record(name, z.int().min(1)).default({}),
});

/** A config as an author writes it. */
export interface UserConfig extends Omit<z.input<typeof configSchema>, "datasets" | "facts"> {
  datasets?: Dataset[];
  facts?: Facts | Record<string, unknown>;
}

/** A config once checked, with its defaults filled in. */
export type Config = z.output<typeof configSchema>;
