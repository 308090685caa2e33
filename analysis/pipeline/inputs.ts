import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { readChecked } from "../artifacts/read.ts";
import { originSchema } from "../artifacts/schema.ts";
import { registrationSchema } from "../config/facts.ts";
import { NO_DATE } from "../core/cells.ts";
import type { Inputs } from "./types.ts";

/** The inputs that travel beside the artifacts. With the manifest, they are all that it takes to recompute those. */
export type CarriedInputs = Pick<Inputs, "snapshot" | "others" | "registrations">;

const FILES = { snapshot: "cells.json", others: "inputs/others.json", registrations: "inputs/registrations.json" };

const cellDate = z.iso.date().or(z.literal(NO_DATE));
const sourceKind = z.enum(["epoch", "third-party", "developer"]).nullable();

const snapshotSchema = z.object({
  cells: z.array(
    z.object({
      model: z.string(),
      lab: z.string(),
      modelDate: cellDate,
      benchmark: z.string(),
      benchmarkDate: cellDate,
      score: z.number().min(0).max(1),
      sourceKind,
      results: z.array(z.object({ score: z.number(), sourceKind, shots: z.number().nullable() })).optional(),
    }),
  ),
  hasRawRows: z.boolean(),
  published: z.array(
    z.object({ model: z.string(), eci: z.number(), low: z.number().nullable(), high: z.number().nullable() }),
  ),
  rowsRead: z.number(),
  dropped: z.array(z.object({ reason: z.string(), description: z.string(), rows: z.number() })),
  notices: z.array(z.string()),
});

const othersSchema = z.array(z.object({ date: z.iso.date(), origin: originSchema, snapshot: snapshotSchema }));

/** For the `files` option of `writeArtifacts`. */
export function inputFiles({ snapshot, others, registrations }: CarriedInputs): Record<string, unknown> {
  return { [FILES.snapshot]: snapshot, [FILES.others]: others, [FILES.registrations]: registrations };
}

/** The inputs in a folder of artifacts, or null where it was written without them. */
export async function readInputs(folder: string): Promise<CarriedInputs | null> {
  if (!existsSync(join(folder, FILES.snapshot))) return null;
  return {
    snapshot: await readChecked(join(folder, FILES.snapshot), snapshotSchema),
    others: await readChecked(join(folder, FILES.others), othersSchema),
    registrations: await readChecked(join(folder, FILES.registrations), z.array(registrationSchema)),
  };
}
