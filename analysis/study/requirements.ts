import type { Snapshot } from "../core/cells.ts";
import { type Coverage, coverageOf } from "../core/coverage.ts";
import { Unavailable } from "../core/errors.ts";
import type { Settings } from "../core/settings.ts";

/** What a table of scores may come without. `dates` is both kinds of date. */
export type Requirement = keyof Coverage;

/** A study that does not say what it requires would otherwise compute on dates that nobody gave. */
export const DEFAULT_REQUIREMENTS: Requirement[] = ["dates"];

const PARTS = [
  { name: "modelDates", what: "models' release dates", add: "a date for each model in models.csv" },
  { name: "benchmarkDates", what: "benchmarks' release dates", add: "a date for each benchmark in benchmarks.csv" },
  { name: "labs", what: "models' labs", add: "a lab for each model in models.csv" },
] as const;

interface Data {
  snapshot: Snapshot;
  settings: Settings;
}

export function hasData({ snapshot, settings }: Data, requirement: Requirement): boolean {
  return coverageOf(snapshot.cells, settings)[requirement];
}

function listed(items: string[], last: string): string {
  return [items.slice(0, -1).join(", "), ...items.slice(-1)].filter(Boolean).join(` ${last} `);
}

/** Throws `Unavailable`, saying what to add, unless the data have all of these. */
export function requireData(data: Data, ...requirements: Requirement[]): void {
  const wanted = requirements.flatMap((name) => (name === "dates" ? ["modelDates", "benchmarkDates"] : name));
  const missing = PARTS.filter(({ name }) => wanted.includes(name) && !hasData(data, name));
  if (missing.length === 0) return;
  const [lacking, remedies] = [missing.map(({ what }) => `the ${what}`), missing.map(({ add }) => add)];
  throw new Unavailable(
    `The data do not give ${listed(lacking, "or")}. To get this result, add ${listed(remedies, "and")}.`,
  );
}
