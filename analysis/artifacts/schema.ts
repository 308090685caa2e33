import { z } from "zod";
import { validate } from "../core/validate.ts";

// Loose, so that a later version can add a field without a new format.
const object = z.looseObject;
const texts = z.array(z.string());
const byName = <Item extends z.ZodType>(item: Item) => z.record(z.string(), item);

const manifestBase = {
  version: z.string(),
  studies: byName(
    object({
      title: z.string(),
      source: z.string(),
      codeHash: z.string(),
      prefixes: texts,
      replicates: byName(object({ requested: z.number(), failed: z.number(), discarded: z.number() })),
    }),
  ),
  unavailable: byName(z.string()),
  notices: texts,
};

const anchor = object({ model: z.string(), value: z.number() });

const settings = object({
  focus: z.string(),
  seed: z.number(),
  minBenchmarks: z.number(),
  scale: object({ unit: z.string(), low: anchor, high: anchor, pinned: z.string(), fallbacks: object({}) }),
  labs: object({ merge: byName(texts), split: byName(texts), reassign: byName(z.string()), main: texts }),
  ridges: object({ base: z.number(), step: z.number(), drift: z.number() }),
  solver: object({ maxIterations: z.number() }),
});

export const originSchema = object({
  kind: z.enum(["listed", "given", "sample"]),
  date: z.string().nullable(),
  reconstruction: z.boolean(),
});

export const manifestSchema = z.discriminatedUnion("kind", [
  object({
    ...manifestBase,
    kind: z.literal("analysis"),
    cellsHash: z.string(),
    origin: originSchema,
    credit: object({ name: z.string(), by: z.string() }).nullable(),
    others: z.array(object({ date: z.string(), cellsHash: z.string() })),
    settings,
    facts: object({}),
    replicates: byName(z.number()),
    quick: z.boolean(),
  }),
  object({ ...manifestBase, kind: z.literal("scorecard"), inputHash: z.string(), settings: object({}) }),
]);

export const valuesSchema = byName(
  object({
    value: z.union(
      [z.number(), z.string(), z.boolean(), texts],
      "must be a number, a text, a flag or a list of names.",
    ),
    se: z.number().optional(),
    mcse: z.number().optional(),
    range: z.tuple([z.number(), z.number()]).optional(),
    unit: z.string().optional(),
    label: z.string().optional(),
    study: z.string(),
  }),
);

function isRow(row: unknown): boolean {
  const isPlain = (field: unknown): boolean => field === null || typeof field !== "object";
  return !isPlain(row) && Object.values(row as object).every(isPlain);
}

export const tableSchema = object({
  study: z.string(),
  cellLevel: z.boolean(),
  rows: z.array(z.custom(isRow, "must be a row of numbers, texts, flags and nulls.")),
});

const place = object({ file: z.string(), line: z.number(), section: z.string() });

export const proseSchema = object({
  claims: z.array(
    object({
      id: z.string(),
      verdict: z.boolean(),
      tests: z.array(z.string().nullable()),
      outcome: z.enum(["holds", "reworded", "fails", "unavailable"]),
      wording: z.number().nullable(),
      sentence: z.string(),
      templates: texts,
      place,
    }),
  ),
  printed: z.array(object({ key: z.string(), format: z.string(), text: z.string(), place })),
  passages: z.array(object({ text: z.string(), place })).optional(),
});

/** Checks a file's content and returns it as it stands, since the schema's copy would have its fields reordered. */
export function checked<Data>(schema: z.ZodType, data: unknown, file: string): Data {
  validate(schema, data, { file });
  return data as Data;
}
