import { z } from "zod";
import type { Credit } from "../core/cells.ts";
import type { Facts, Registration } from "../core/settings.ts";

export const name = z.string().trim().min(1);
export const names = z.array(name);
export const date = z.iso.date();
export const address = z.url({
  protocol: /^https?$/,
  error: 'must be a whole address, such as "https://example.org/".',
});

export const creditSchema = z.strictObject({
  name,
  by: name,
  url: address.optional(),
  licence: name.optional(),
  licenceUrl: address.optional(),
}) satisfies z.ZodType<Credit>;

/** Loose, because an author's own studies may read facts of their own. */
export const factsSchema = z.looseObject({
  benchmarkTypes: z
    .record(name, z.strictObject({ type: name, agenticStrict: z.boolean(), toolUsing: z.boolean() }))
    .optional(),
  benchmarkScales: z
    .record(
      name,
      z.strictObject({ fullMarks: z.number().positive().optional(), baseline: z.number(), ceiling: z.number() }),
    )
    .optional(),
  history: z.strictObject({ scores: name.optional(), reconstructions: z.record(date, names).optional() }).optional(),
  borderlineTogether: names.optional(),
  filters: z
    .strictObject({
      named: z.record(name, names),
      unnamed: names,
      older: names,
      unfiltered: names.optional(),
      partly: names.optional(),
    })
    .optional(),
  launchScores: z
    .array(z.strictObject({ lab: name, model: name, benchmark: name, score: z.number().min(0).max(1) }))
    .optional(),
  reissued: z.record(name, date).optional(),
  doubtfulLabs: z.record(name, name).optional(),
  oldBenchmarks: z.strictObject({ all: names, shown: names }).optional(),
  referenceRidges: z.looseObject({ step: z.number(), ceiling: z.number(), nuclear: z.number() }).optional(),
  reference: z
    .looseObject({
      snapshot: date,
      focus: name,
      figures: z.array(
        z.looseObject({
          key: name,
          section: z.string(),
          quantity: z.string(),
          value: z.string(),
          se: z.string().nullable(),
          kind: z.enum(["exact", "folds", "simulated"]),
          ours: name.optional(),
          isBound: z.boolean().optional(),
          ofFocus: z.boolean().optional(),
          cause: name.optional(),
          check: name.optional(),
        }),
      ),
      causes: z.record(name, z.strictObject({ label: name, ofReconstruction: z.boolean().optional() })).optional(),
    })
    .optional(),
}) satisfies z.ZodType<Facts>;

export const registrationSchema = z.looseObject({
  formatVersion: z.literal([1, 2]),
  id: name,
  kind: z.enum(["blind", "hold-out"]),
  focus: name,
  snapshot: z.looseObject({ date, cellsHash: name }),
  rule: z.looseObject({
    rung: z.literal(6).optional(),
    maxStandardError: z.number().positive(),
    minZ: z.number(),
    effect: z.number(),
    text: name,
  }),
  models: names.min(1),
}) satisfies z.ZodType<Registration>;
