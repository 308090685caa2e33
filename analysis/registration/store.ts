import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Project } from "../config/project.ts";
import { ReportError } from "../errors.ts";
import { readRegistrations } from "../pipeline/companions.ts";
import { shownPath } from "../pipeline/data.ts";
import type { Registration } from "../settings.ts";

/** Writes a new registration into a project and returns its path. It never replaces one. */
export async function storeRegistration({ root }: Project, registration: Registration): Promise<string> {
  const { id } = registration;
  const file = shownPath(join(root, "content/registrations", `${id}.json`));
  const taken = new ReportError({
    message: `A test is already registered as "${id}", and a registration is never replaced.`,
    hint: "To register another beside it, give it a name of its own with --id.",
  });
  // A file may have been renamed, and two registrations with one id would stop every build.
  if ((await readRegistrations(root)).some((earlier) => earlier.id === id)) throw taken;
  await mkdir(dirname(file), { recursive: true });
  try {
    await writeFile(file, `${JSON.stringify(registration, null, 2)}\n`, { flag: "wx" });
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code === "EEXIST" ? taken : error;
  }
  return file;
}
