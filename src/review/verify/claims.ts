import { isDeepStrictEqual } from "node:util";
import type { Claim, PrintedValue, Prose, Results } from "../../../analysis/artifacts/types.ts";
import { someOf } from "../../../analysis/core/words.ts";
import { print } from "../../changes/numbers.ts";
import { scopeOf, tryTest } from "../../changes/scope.ts";
import type { Scope } from "../../prose/expression.ts";
import { findValue } from "../../prose/lookup.ts";
import type { Findings } from "../kind.ts";

export interface CheckedClaim extends Claim {
  /** Whether the project's posts have it, with the same tests and wordings. */
  isOwn: boolean;
}

function retest(claim: Claim, scope: Scope): Claim {
  // A guard around a claim leaves it untested whatever its test says, and the artifacts do not record guards.
  if (claim.outcome === "unavailable") return claim;
  const outcomes = claim.tests.map((test) => test === null || tryTest(test, scope));
  const wording = outcomes.findIndex((passes) => passes !== false);
  if (wording < 0) return { ...claim, wording: null, outcome: "fails" };
  if (outcomes[wording] === undefined) return { ...claim, wording: null, outcome: "unavailable" };
  return { ...claim, wording, outcome: wording === 0 ? "holds" : "reworded" };
}

/** The recorded claims as they should stand on these results. `own` are the claims of the project's posts. */
export function decideClaims(recorded: Claim[], own: Claim[], results: Results): CheckedClaim[] {
  const scope = scopeOf(results, recorded);
  return recorded.map((claim) => {
    const twin = own.find(({ id, tests, templates }) =>
      isDeepStrictEqual([id, tests, templates], [claim.id, claim.tests, claim.templates]),
    );
    return { ...(twin ?? retest(claim, scope)), isOwn: twin !== undefined };
  });
}

function describeOutcome({ outcome, wording }: Claim): string {
  return wording === null ? `"${outcome}"` : `"${outcome}" (wording ${wording + 1})`;
}

function claimFaults(found: Claim, expected: Claim): string[] {
  if (describeOutcome(found) !== describeOutcome(expected)) {
    return [
      `The claim ${found.id} is recorded as ${describeOutcome(found)}, but its tests give ${describeOutcome(expected)}.`,
    ];
  }
  return found.sentence === expected.sentence
    ? []
    : [`The claim ${found.id} reads "${found.sentence}", not "${expected.sentence}"`];
}

function printedFaults({ key, format, text }: PrintedValue, results: Results): string[] {
  const value = findValue(results, key);
  const expected = value && print(value, format);
  return expected === text ? [] : [`${key} is recorded as printed "${text}", not "${expected ?? "nothing"}".`];
}

/** Checks `claims.json` against `decideClaims` and the results. */
export function checkClaims(
  { claims, printed }: Prose,
  decided: CheckedClaim[],
  own: Claim[],
  results: Results,
): Findings {
  const messages = [
    ...claims.flatMap((claim, index) => claimFaults(claim, decided[index])),
    ...printed.flatMap((use) => printedFaults(use, results)),
  ];
  const note = (words: string, some: Claim[]): string[] =>
    some.length > 0
      ? [
          `${words}: ${someOf(
            some.map(({ id }) => id),
            8,
          )}.`,
        ]
      : [];
  return {
    mismatches: [...new Set(messages)].map((message) => ({ file: "claims.json", message })),
    notes: [
      ...note(
        "These claims are not as in this project's posts, and were checked only against the tests that they carry",
        decided.filter(({ isOwn }) => !isOwn),
      ),
      ...note(
        "This project's posts make claims that it lacks",
        own.filter(({ id }) => !claims.some((claim) => claim.id === id)),
      ),
    ],
  };
}
