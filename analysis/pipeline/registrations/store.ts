import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { globSync } from "tinyglobby";
import { readChecked } from "../../artifacts/read.ts";
import { registrationSchema } from "../../config/facts.ts";
import type { Project } from "../../config/project.ts";
import { namesIn } from "../../config/recognise.ts";
import { isReportError, type Problem, ReportError } from "../../core/errors.ts";
import { cellsHash } from "../../core/hash.ts";
import { compareText } from "../../core/names.ts";
import { shownPath } from "../../core/paths.ts";
import type { Registration } from "../../core/settings.ts";
import { isOfListedSeries, type ReportData } from "../data.ts";

export async function readRegistrations(root: string): Promise<Registration[]> {
  const folder = join(root, "content/registrations");
  const registrations: Registration[] = [];
  const problems: Problem[] = [];
  for (const name of globSync("*.json", { cwd: folder }).sort(compareText)) {
    const file = shownPath(join(folder, name));
    try {
      const registration = await readChecked<Registration>(file, registrationSchema);
      if (registrations.some(({ id }) => id === registration.id)) {
        problems.push({ file, message: `Another registration has the id "${registration.id}".` });
      }
      registrations.push(registration);
    } catch (error) {
      if (!isReportError(error)) throw error;
      problems.push(...error.problems);
    }
  }
  if (problems.length > 0) throw new ReportError(problems);
  return registrations;
}

/**
 * The registrations that are about these data. One frozen at a listed snapshot goes with that series, even though
 * another leaderboard may have the same models. Any other applies where most of its frozen models are present.
 */
export async function loadRegistrations({ root }: Project, data: ReportData): Promise<Registration[]> {
  const { models } = namesIn(data.snapshot.cells);
  const hash = cellsHash(data.snapshot.cells);
  return (await readRegistrations(root)).filter(({ snapshot, models: frozen }) => {
    if (data.asOf !== null && snapshot.date > data.asOf) return false;
    if (snapshot.cellsHash === hash) return true;
    if (data.catalogue.snapshots.some(({ date }) => date === snapshot.date)) return isOfListedSeries(data);
    return frozen.filter((model) => models.has(model)).length > frozen.length / 2;
  });
}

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
