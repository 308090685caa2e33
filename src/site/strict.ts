import type { Claim, Prose, Results } from "../../analysis/artifacts/types.ts";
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

/** A sampler that has not converged still gives numbers, and the pages warn of them. */
export function unconverged({ values, manifest }: Results): Problem[] {
  const converged = values["index.converged"];
  if (converged?.value !== false) return [];
  const file = manifest.studies[converged.study]?.source;
  return [{ file, message: "The index's sampler did not converge, so its estimates and intervals may be wrong." }];
}

/** What `--strict` refuses once the results are known. */
export function refuseUnsound({ results, prose }: { results: Results; prose: Prose }): void {
  const hint =
    "--strict publishes no such index. /leaderboard/ gives the diagnostics. Leave out any model or benchmark whose scores are nearly all 0 or full marks.";
  refuseFailedClaims(
    prose,
    unconverged(results).map((problem) => ({ ...problem, hint })),
  );
}

export function refuseFailedClaims(prose: Prose, others: Problem[] = []): void {
  const hint = "--strict publishes no such claim. Correct its sentence or its test, or give it another wording.";
  const problems = [...others, ...failedClaims(prose).map((problem) => ({ ...problem, hint }))];
  if (problems.length > 0) throw new ReportError(problems);
}
