import { z } from "zod";

const name = z.string().trim().min(1);
const date = z.iso.date('Write the date as "YYYY-MM-DD".');
const release = z.union(
  [date, z.string().regex(/^\d{4}-(0[1-9]|1[0-2])$/)],
  'Write the date as "YYYY-MM-DD" or "YYYY-MM".',
);
const baseline = z.union(
  [z.number(), z.string().regex(/^-?\d*\.?\d+%$/)],
  'Give a score, as 25, or a share, as "25%".',
);
const count = z.number().int().positive();
const fullMarks = z.number().positive();

/** The `input` section of the config: how to read a snapshot, and what to leave out of it. */
export const inputSchema = z.strictObject({
  /** The headings of a table's columns, where they are not the usual ones. */
  columns: z
    .strictObject({
      model: name,
      lab: name,
      modelDate: name,
      benchmark: name,
      benchmarkDate: name,
      score: name,
      sourceKind: name,
      shots: name,
      /** In a wide table, the columns that hold scores. */
      benchmarks: z.array(name).min(1),
    })
    .partial()
    .default({}),
  /** The sheet of a workbook, or the list in a JSON object, that holds the scores. */
  sheet: name.optional(),
  /** The folder of models.csv and benchmarks.csv, where they are not beside the scores. */
  sideTables: name.optional(),
  /** A model without a lab takes the part of its name before this, such as "/". */
  labBefore: z.string().min(1).optional(),
  /** From a name in the table to the name that was meant. */
  rename: z
    .strictObject({ models: z.record(name, name).default({}), benchmarks: z.record(name, name).default({}) })
    .prefault({}),
  /** How to read 01/02/2024, where no other date in the file settles it. */
  dateOrder: z.enum(["day-first", "month-first", "year-first"]).optional(),
  /** How to read 1,234 or 1.234, where no other number in the column settles it. */
  decimalMark: z.enum([".", ","]).optional(),
  /** The score that means full marks, such as 100: one number for a table, or one for each benchmark named. */
  scoreScale: z
    .union([fullMarks, z.record(name, fullMarks)], 'Give the full marks, as 100 or as { "A benchmark": 10 }.')
    .optional(),
  /** The score that chance gets, by benchmark. It counts as 0. */
  baselines: z.record(name, baseline).default({}),
  lowerIsBetter: z.array(name).default([]),
  /** What to do with a score far outside its scale. */
  outOfRange: z.enum(["error", "drop", "clip"]).default("error"),
  /** Release dates that fill gaps in the data or override it. */
  benchmarkDates: z.record(name, release).default({}),
  modelDates: z.record(name, release).default({}),
  /** What to do where only some models, or some benchmarks, have dates. `keep` does without that kind of date. */
  undated: z.enum(["error", "drop", "keep"]).default("error"),
  /** What to do with groups of models that share no benchmark. */
  unconnected: z.enum(["error", "largest"]).default("error"),
  exclude: z
    .strictObject({
      models: z.array(name).default([]),
      benchmarks: z.array(name).default([]),
      labs: z.array(name).default([]),
    })
    .prefault({}),
  minBenchmarks: count.default(4),
  /** The scores from 0.1 to 0.9 that a model needs. Epoch's data default to the rule of their time, others to none. */
  minMidRange: z.number().int().min(0).optional(),
  minModels: count.default(1),
  /** Earlier models are left out. Epoch's own layouts default to Epoch's cut-off; null turns that off. */
  earliestModelDate: date.nullable().optional(),
  limits: z
    .strictObject({
      megabytes: z.number().positive().default(128),
      rows: count.default(500_000),
      models: count.default(20_000),
      benchmarks: count.default(1_000),
    })
    .prefault({}),
});

export type InputOptions = z.input<typeof inputSchema>;
export type InputSettings = z.output<typeof inputSchema>;
export type Limits = InputSettings["limits"];

/** Release dates from a data set's profile, which fill the gaps in that data set and in no other. */
export interface KnownDates {
  /** Used for Epoch's own layouts, and for a table that `recognises` accepts. */
  knownDates?: Record<string, string | null>;
  recognises?: (names: { models: Set<string>; benchmarks: Set<string> }) => boolean;
}

export type LoadOptions = InputOptions & KnownDates;
