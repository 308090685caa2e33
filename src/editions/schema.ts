import { z } from "zod";
import { ReportError } from "../../analysis/core/errors.ts";

const NAME = /^[a-z\d]+(?:[.-][a-z\d]+)*$/;
/** The files beside the editions on the site, and the names that Windows keeps for itself. */
const RESERVED = /^(index\.html|feed\.xml|(con|prn|aux|nul|com\d|lpt\d)(\..*)?)$/;
const LONGEST_NAME = 60;

function isName(name: string): boolean {
  return NAME.test(name) && !RESERVED.test(name) && name.length <= LONGEST_NAME;
}

/** A name becomes a folder and an address, so it must mean the same on every system. */
export function checkName(name: string): void {
  if (isName(name)) return;
  throw new ReportError({
    message: `"${name}" cannot name an edition${RESERVED.test(name) ? ": it is reserved" : ""}.`,
    hint: `Use up to ${LONGEST_NAME} small letters and digits, with hyphens or dots between them, as in 2026-09 or v1.1.`,
  });
}

/** Whether a path that a stored file gives stays inside its folder. */
export function isInnerPath(path: string): boolean {
  return !path.includes("\\") && path.split("/").every((step) => !["", ".", ".."].includes(step));
}

// Loose, so that a later version can add a field without a new format.
const object = z.looseObject;
const [text, texts] = [z.string(), z.array(z.string())];
const name = text.refine(isName, "is not the name of an edition.");
const hash = text.regex(/^[\da-f]{64}$/, "is not a SHA-256.");

export const changesSchema = object({
  since: name,
  changed: z.boolean(),
  lead: text,
  sentences: texts,
  caveats: texts,
  refitted: z.boolean(),
  flips: z.array(object({ section: text, path: text.optional(), before: text, after: text })),
  editedPassages: z.int(),
  note: object({ html: text, corrects: z.array(name) }).optional(),
});

export const editionSchema = object({
  name,
  frozen: z.iso.datetime(),
  asOf: z.iso.date().nullable(),
  cells: z.boolean(),
  changes: changesSchema.nullable(),
  finding: text,
  source: text,
  sourceHash: text,
  madeWith: object({ version: text, content: text }),
  address: z.url().optional(),
  pdf: text.optional(),
  files: z.record(text.refine(isInnerPath, "is not a path inside the edition."), hash),
});

/** `editions.json`: each edition with the SHA-256 of its `edition.json`. */
export const listSchema = object({ editions: z.array(object({ name, sha256: hash })) });
