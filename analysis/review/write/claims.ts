import type { Claim } from "../../artifacts/types.ts";
import { type ClaimChange, type ClaimChangeKind, isFlip } from "../diff/claims.ts";
import type { Move } from "../diff/numbers.ts";
import { type Block, type Item, ifAny, type Line, type Span } from "./blocks.ts";

const WORDS: Record<ClaimChangeKind, string> = {
  flipped: "",
  renamed: "names something else",
  added: "added",
  removed: "removed",
  reworded: "reworded",
  "test-changed": "test changed",
};

const STATES: Partial<Record<Claim["outcome"], string>> = { fails: "does not hold", unavailable: "not tested" };

const MOST_KEYS = 3;

function quote(label: string, { outcome, sentence }: Claim): Line {
  const state = STATES[outcome];
  return state ? [`${label} (`, { strong: state }, `): ${sentence}`] : `${label}: ${sentence}`;
}

/** The test that came out the other way, with the values that it reads. */
function explainFlip(before: Claim, after: Claim, moves: Map<string, Move>): Line[] {
  if ([before, after].some(({ outcome }) => outcome === "unavailable")) return [];
  const deciding = Math.min(before.wording ?? Infinity, after.wording ?? Infinity);
  const test = after.tests[deciding];
  if (!test) return [];
  const keys = new Set(test.match(/[\p{L}\p{N}_.-]+/gu));
  const read = [...keys].flatMap((key) => moves.get(key) ?? []).slice(0, MOST_KEYS);
  const values = read.flatMap(({ key, old, new: now }): Span[] => ["; ", { code: key }, ` ${old.text} → ${now.text}`]);
  return [[{ code: test }, deciding === after.wording ? " now passes" : " now fails", ...values]];
}

/** The entries that only one of two lists has, or both lists whole where only their order changed. */
function edits(
  label: string,
  before: (string | null)[],
  after: (string | null)[],
  show: (text: string) => Span,
): Line[] {
  const [gone, come] = [before.filter((x) => !after.includes(x)), after.filter((x) => !before.includes(x))];
  const sides = gone.length + come.length > 0 ? [gone, come] : [before, after];
  return sides.flatMap((entries, side): Line[] => {
    const spans = entries.slice(0, MOST_KEYS).flatMap((entry) => [" / ", show(entry ?? "otherwise")]);
    const more = entries.length > MOST_KEYS ? " / …" : "";
    return entries.length > 0 ? [[`${label} ${side === 0 ? "before" : "after"}: `, ...spans.slice(1), more]] : [];
  });
}

function details({ changes, old, new: now }: ClaimChange, moves: Map<string, Move>): Line[] {
  if (!old || !now) return [quote(old ? "Said" : "Says", (old ?? now) as Claim)];
  const isFlipped = changes.includes("flipped");
  const sentences = isFlipped || old.sentence !== now.sentence ? [quote("Before", old), quote("After", now)] : [];
  const isEditSeen = [old, now].every(({ wording, templates }) => {
    const other = (templates === old.templates ? now : old).templates;
    return templates.every((template, at) => other.includes(template) || (at === wording && sentences.length > 0));
  });
  const wordings = changes.includes("reworded") && !(isEditSeen && sentences.length > 0);
  const tests = changes.includes("test-changed");
  return [
    ...sentences,
    ...(wordings ? edits("Wording", old.templates, now.templates, (text) => text) : []),
    ...(tests ? edits("Test", old.tests, now.tests, (code) => ({ code })) : []),
    ...(isFlipped && !tests ? explainFlip(old, now, moves) : []),
  ];
}

function describeClaim(change: ClaimChange, moves: Map<string, Move>): Item {
  const { file, line, section } = ((change.new ?? change.old) as Claim).place;
  const what = change.changes.map((kind) => WORDS[kind]).filter(Boolean);
  const where: Span[] = [" · ", { code: change.id }, " at ", { code: `${file}:${line}` }];
  return {
    line: [{ strong: section || change.id }, what.length > 0 ? `: ${what.join(", ")}` : "", ...where],
    below: details(change, moves),
  };
}

export function outlineClaims(claims: ClaimChange[], moves: Move[]): Block[] {
  const byKey = new Map(moves.map((move) => [move.key, move]));
  const section = (text: string, changes: ClaimChange[]): Block[] =>
    ifAny(changes, { type: "heading", text }, { type: "list", items: changes.map((one) => describeClaim(one, byKey)) });
  const edited = claims.filter((change) => !isFlip(change));
  return [...section("Claims that flipped", claims.filter(isFlip)), ...section("Claims that were edited", edited)];
}
