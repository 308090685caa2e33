import type { Claim, Prose } from "../../analysis/artifacts/types.ts";
import { type Problem, ReportError } from "../../analysis/core/errors.ts";

export function failedClaims({ claims }: Prose): Problem[] {
  const describe = ({ id, place: { file, line } }: Claim): Problem => ({
    ...{ file, line },
    message: `The claim "${id}" has no wording that is true of these results.`,
  });
  return claims.filter(({ outcome }) => outcome === "fails").map(describe);
}

export function refuseQuick({ strict, quick }: { strict?: boolean; quick?: boolean }): void {
  const message = "--strict is for publishing, which needs every replicate.";
  if (strict && quick) throw new ReportError({ message, hint: "Leave out --quick." });
}

export function refuseFailedClaims(prose: Prose, others: Problem[] = []): void {
  const hint = "--strict publishes no such claim. Correct its sentence or its test, or give it another wording.";
  const problems = [...others, ...failedClaims(prose).map((problem) => ({ ...problem, hint }))];
  if (problems.length > 0) throw new ReportError(problems);
}
