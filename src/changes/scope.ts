import type { Claim, Results } from "../../analysis/artifacts/types.ts";
import { isReportError, isUnavailable, ReportError } from "../../analysis/core/errors.ts";
import { resultScope } from "../prose/choose.ts";
import { compileTest, type Scope } from "../prose/expression.ts";
import { Faults } from "../prose/faults.ts";

/** What the names in recorded tests stand for, without the posts that they came from. */
export function scopeOf(results: Results, claims: Claim[], asking: string[] = []): Scope {
  return {
    ...resultScope({ results, claims: new Map(), faults: new Faults() }),
    holds(id) {
      const claim = claims.find((other) => other.id === id);
      if (!claim || asking.includes(id))
        throw new ReportError(`It rests on the claim "${id}", which cannot be tested.`);
      return compileTest(claim.tests[0] ?? "true")(scopeOf(results, claims, [...asking, id]));
    },
  };
}

/** Undefined where the results cannot say. The posts' own small interpreter reads the test, so it is never run as code. */
export function tryTest(test: string, scope: Scope): boolean | undefined {
  try {
    return compileTest(test)(scope);
  } catch (error) {
    if (isUnavailable(error) || isReportError(error)) return undefined;
    throw error;
  }
}
