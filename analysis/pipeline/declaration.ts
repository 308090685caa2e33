import { z } from "zod";
import { ReportError } from "../core/errors.ts";
import { KEY_PATTERN } from "../core/keys.ts";
import { validate } from "../core/validate.ts";
import { DEFAULT_REQUIREMENTS } from "../study/requirements.ts";
import type { StudyInfo } from "./types.ts";

const key = z.string().regex(KEY_PATTERN, "must be letters, digits and hyphens, in parts joined by dots.");
const callable = z.custom((value) => typeof value === "function", "must be a function.");

/** What a study in any language says of itself. */
export const declarationSchema = z.strictObject({
  id: key,
  title: z.string().min(1),
  prefixes: z.array(key),
  needs: z.array(z.string()).default([]),
  uses: z.array(z.enum(["origin", "facts", "others", "registrations"])).default([]),
  requires: z.array(z.enum(["dates", "modelDates", "benchmarkDates", "labs"])).default(DEFAULT_REQUIREMENTS),
  essential: z.boolean().default(false),
  replicates: z.record(z.string(), z.int().min(0)).default({}),
});

const studySchema = declarationSchema.extend({
  tasks: z
    .array(z.object({ name: z.string().min(1), prepare: callable }))
    .refine(
      (tasks) => new Set(tasks.map(({ name }) => name)).size === tasks.length,
      "must each have a name of their own.",
    )
    .optional(),
  run: callable,
});

/** Checks what a study's file exports, and returns what it declares. */
export function readDeclaration(exported: unknown, source: string, codeHash: string): StudyInfo {
  if (exported === undefined) {
    throw new ReportError({
      file: source,
      message: "It is listed as a study but has no default export.",
      hint: "Write `export default defineStudy({ ... })`, or move code that studies share into a folder below.",
    });
  }
  const { run, tasks, ...declared } = validate(studySchema, exported, { file: source });
  return { ...declared, source, codeHash };
}
