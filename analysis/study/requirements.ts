import type { Snapshot } from "../core/cells.ts";
import { Unavailable } from "../core/errors.ts";

/** What a table of scores may come without. */
export type Requirement = "dates" | "labs";

/** A study that does not say what it requires would otherwise compute on dates that nobody gave. */
export const DEFAULT_REQUIREMENTS: Requirement[] = ["dates"];

const REASONS = {
  dates:
    "The data give no release dates. To get this result, add a date for each model in models.csv and for each benchmark in benchmarks.csv.",
  labs: "The data do not say which lab made each model. To get this result, add a lab for each model in models.csv.",
  both: "The data give no release dates and no labs. To get this result, add a date and a lab for each model in models.csv, and a date for each benchmark in benchmarks.csv.",
};

export function hasData(snapshot: Snapshot & { lacks?: Requirement[] }, requirement: Requirement): boolean {
  return !snapshot.lacks?.includes(requirement);
}

/** Throws `Unavailable`, saying what to add, unless the data have all of these. */
export function requireData(snapshot: Snapshot, ...requirements: Requirement[]): void {
  const missing = [...new Set(requirements)].filter((requirement) => !hasData(snapshot, requirement));
  if (missing.length > 0) throw new Unavailable(REASONS[missing.length > 1 ? "both" : missing[0]]);
}
