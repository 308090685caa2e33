import type { Artifacts } from "../../analysis/artifacts/types.ts";
import { describeProblem } from "../../analysis/core/errors.ts";
import { count } from "../../analysis/core/words.ts";
import { failedClaims } from "../site/strict.ts";

/** Says what was written and what in it deserves a look. */
export function summarise({ manifest, values, tables, prose }: Artifacts, folder: string): void {
  for (const problem of failedClaims(prose)) console.error(`warning: ${describeProblem(problem)} The page marks it.`);
  const unavailable = Object.keys(manifest.unavailable).length;
  if (unavailable > 0) {
    console.error(
      `note: These data cannot support ${count(unavailable, "part")} of the analysis; manifest.json says why.`,
    );
  }
  const counts = [count(Object.keys(values).length, "value"), count(Object.keys(tables).length, "table")];
  console.log(
    `Wrote ${folder}: ${counts.join(", ")}, ${count(prose.claims.filter(({ context }) => !context).length, "claim")}.`,
  );
}
