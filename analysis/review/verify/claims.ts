import { isDeepStrictEqual } from "node:util";
import type { Claim, PrintedValue, Prose, Results } from "../../artifacts/types.ts";
import { isReportError, isUnavailable, ReportError } from "../../errors.ts";
import { resultScope } from "../../prose/choose.ts";
import { compileTest, type Scope } from "../../prose/expression.ts";
import { Faults } from "../../prose/faults.ts";
import { findValue } from "../../prose/lookup.ts";
import { print } from "../diff/numbers.ts";
import type { Findings } from "../kind.ts";
import { someOf } from "../words.ts";

export interface CheckedClaim extends Claim {
  /** Whether the project's posts have it, with the same tests and wordings. */
  isOwn: boolean;
}

/** Tests are read by the posts' own small interpreter, so none of them is run as code. */
function scopeOf(results: Results, claims: Claim[], asking: string[] = []): Scope {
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

function retest(claim: Claim, scope: Scope): Claim {
  // A guard around a claim leaves it untested whatever its test says, and the artifacts do not record guards.
  if (claim.outcome === "unavailable") return claim;
  try {
    const wording = claim.tests.findIndex((test) => test === null || compileTest(test)(scope));
    return wording < 0
      ? { ...claim, wording: null, outcome: "fails" }
      : { ...claim, wording, outcome: wording === 0 ? "holds" : "reworded" };
  } catch (error) {
    if (isUnavailable(error) || isReportError(error)) return { ...claim, wording: null, outcome: "unavailable" };
    throw error;
  }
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
