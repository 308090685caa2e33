import { isDeepStrictEqual } from "node:util";
import type { Claim } from "../../analysis/artifacts/types.ts";
import { isOnFrontPage } from "./headline.ts";
import type { Move } from "./numbers.ts";

/**
 * `renamed`: the same wording now says its piece of another lab, model or benchmark.
 * `untested`: the new data cannot test it, which neither confirms nor contradicts it.
 */
export type ClaimChangeKind = "flipped" | "renamed" | "untested" | "added" | "removed" | "reworded" | "test-changed";

export interface ClaimChange {
  id: string;
  /** In the order of the type. A claim can flip because its test was changed, and then has both. */
  changes: ClaimChangeKind[];
  old: Claim | null;
  new: Claim | null;
}

function shownTemplate({ wording, templates }: Claim): string | undefined {
  return wording === null ? undefined : templates[wording];
}

function hasFlipped(before: Claim, after: Claim): boolean {
  if (before.outcome === after.outcome && before.wording === after.wording) return false;
  // A wording that was put in above the shown one moves it down the list, and the reader sees no difference.
  const isEdited = !isDeepStrictEqual(before.templates, after.templates);
  return !(isEdited && before.wording !== null && shownTemplate(before) === shownTemplate(after));
}

function namesAnother(before: Claim, after: Claim, moves: Move[]): boolean {
  if (before.sentence === after.sentence || shownTemplate(before) !== shownTemplate(after)) return false;
  return moves.some(
    ({ isName, old, new: now }) => isName && before.sentence.includes(old.text) && after.sentence.includes(now.text),
  );
}

function changesOf(before: Claim, after: Claim, moves: Move[]): ClaimChangeKind[] {
  const changes: ClaimChangeKind[] = [];
  if (after.outcome === "unavailable" && before.outcome !== "unavailable") changes.push("untested");
  else if (hasFlipped(before, after)) changes.push("flipped");
  else if (namesAnother(before, after, moves)) changes.push("renamed");
  if (!isDeepStrictEqual(before.templates, after.templates)) changes.push("reworded");
  if (!isDeepStrictEqual(before.tests, after.tests)) changes.push("test-changed");
  return changes;
}

/** In reading order. A claim that only moved in its file, or in which only numbers moved, has not changed. */
export function compareClaims(before: Claim[], after: Claim[], moves: Move[] = []): ClaimChange[] {
  const earlier = new Map(before.map((claim) => [claim.id, claim]));
  const kept = new Set(after.map(({ id }) => id));
  const present = after.map((claim): ClaimChange => {
    const old = earlier.get(claim.id) ?? null;
    return { id: claim.id, changes: old ? changesOf(old, claim, moves) : ["added"], old, new: claim };
  });
  const removed = before
    .filter(({ id }) => !kept.has(id))
    .map((old): ClaimChange => ({ id: old.id, changes: ["removed"], old, new: null }));
  // The text of an `<If>` is known by its test, so that it comes and goes with any edit.
  const isTold = (change: ClaimChange): boolean =>
    (change.new ?? change.old)?.context ? isFlip(change) : change.changes.length > 0;
  return [...present, ...removed].filter(isTold);
}

/** Whether the results, and not only an edit, changed what the claim says. */
export function isFlip({ changes }: ClaimChange): boolean {
  return changes.includes("flipped") || changes.includes("renamed");
}

/** Whether all that happened to the claim is that it can no longer be tested. */
export function isLapse({ changes }: ClaimChange): boolean {
  return changes.length === 1 && changes[0] === "untested";
}

/** Lower matters more. */
function rankOf({ old, new: now }: ClaimChange): number {
  const { place, verdict, context } = (now ?? old) as Claim;
  const within = now?.outcome === "fails" ? 0 : verdict ? 1 : context ? 3 : 2;
  return isOnFrontPage(place) ? within - 4 : within;
}

/**
 * The front page's first. There and elsewhere, a claim with no true wording leads, then titles and verdicts, then
 * sentences, then text that only gives context. Equals stay in reading order.
 */
export function rankClaims<Change extends ClaimChange>(changes: Change[]): Change[] {
  return changes.toSorted((a, b) => rankOf(a) - rankOf(b));
}
