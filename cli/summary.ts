import type { Artifacts, Claim } from "../analysis/artifacts/types.ts";
import { describeProblem, type Problem } from "../analysis/errors.ts";
import { plural } from "./progress.ts";

export function claimProblem({ id, place }: Claim): Problem {
  return {
    file: place.file,
    line: place.line,
    message: `The claim "${id}" has no wording that is true of these results.`,
  };
}

export function failedClaims({ prose }: Pick<Artifacts, "prose">): Claim[] {
  return prose.claims.filter(({ outcome }) => outcome === "fails");
}

/** Says what was written and what in it deserves a look. */
export function summarise(artifacts: Artifacts, folder: string): void {
  const { manifest, values, tables, prose } = artifacts;
  for (const claim of failedClaims(artifacts)) {
    console.error(`warning: ${describeProblem(claimProblem(claim))} The page marks it.`);
  }
  const unavailable = Object.keys(manifest.unavailable).length;
  if (unavailable > 0) {
    console.error(
      `note: These data cannot support ${plural(unavailable, "part")} of the analysis; manifest.json says why.`,
    );
  }
  const counts = [plural(Object.keys(values).length, "value"), plural(Object.keys(tables).length, "table")];
  console.log(`Wrote ${folder}: ${counts.join(", ")}, ${plural(prose.claims.length, "claim")}.`);
}
