import { z } from "zod";

const name = z.string().trim().min(1);
const date = z.iso.date('Write the date as "YYYY-MM-DD".');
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
    })
    .partial()
    .default({}),
  /** How to read 01/02/2024, where no other date in the file settles it. */
  dateOrder: z.enum(["day-first", "month-first", "year-first"]).optional(),
  /** How to read 1,234 or 1.234, where no other number in the column settles it. */
  decimalMark: z.enum([".", ","]).optional(),
  /** The score that means full marks, such as 100: one number for a table, or one for each benchmark named. */
  scoreScale: z
    .union([fullMarks, z.record(name, fullMarks)], 'Give the full marks, as 100 or as { "A benchmark": 10 }.')
    .optional(),
  /** What to do with a score far outside its scale. */
  outOfRange: z.enum(["error", "drop", "clip"]).default("error"),
  /** Release dates that fill gaps in the data or override it. */
  benchmarkDates: z.record(name, date).default({}),
  modelDates: z.record(name, date).default({}),
  exclude: z
    .strictObject({
      models: z.array(name).default([]),
      benchmarks: z.array(name).default([]),
      labs: z.array(name).default([]),
    })
    .prefault({}),
  minBenchmarks: count.default(4),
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
