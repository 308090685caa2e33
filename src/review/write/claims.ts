import type { Claim } from "../../../analysis/artifacts/types.ts";
import { groupBy } from "../../../analysis/core/groups.ts";
import { someOf } from "../../../analysis/core/words.ts";
import { type ClaimChangeKind, isFlip, isLapse, rankClaims } from "../../changes/claims.ts";
import { isOnFrontPage } from "../../changes/headline.ts";
import type { ExplainedChange } from "../diff/compare.ts";
import type { Reason } from "../diff/reasons.ts";
import { type Item, ifAny, type Line, type Section, type Span } from "./blocks.ts";

const WORDS: Record<ClaimChangeKind, string> = {
  flipped: "",
  renamed: "names something else",
  untested: "no longer tested",
  added: "added",
  removed: "removed",
  reworded: "reworded",
  "test-changed": "test changed",
};

const STATES: Partial<Record<Claim["outcome"], string>> = { fails: "does not hold", unavailable: "not tested" };

const MOST_SHOWN = 3;

function quote(label: string, { outcome, sentence }: Claim): Line {
  const state = STATES[outcome];
  return state ? [`${label} (`, { strong: state }, `): ${sentence}`] : `${label}: ${sentence || "(nothing)"}`;
}

function describeReason({ test, passes, values }: Reason): Line {
  const moves = values.map(({ old, new: now }) => (old === now ? now : `${old} → ${now}`)).join("; ");
  return ["Why: ", { code: test }, ` now ${passes ? "passes" : "fails"}${moves && ` (${moves})`}`];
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
    const spans = entries.slice(0, MOST_SHOWN).flatMap((entry) => [" / ", show(entry ?? "otherwise")]);
    const more = entries.length > MOST_SHOWN ? " / …" : "";
    return entries.length > 0 ? [[`${label} ${side === 0 ? "before" : "after"}: `, ...spans.slice(1), more]] : [];
  });
}

function details({ changes, old, new: now, reasons }: ExplainedChange): Line[] {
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
    ...reasons.slice(0, MOST_SHOWN).map(describeReason),
  ];
}

function describeClaim(change: ExplainedChange): Item {
  const { place, context } = (change.new ?? change.old) as Claim;
  const { file, line, section } = place;
  const what = change.changes.map((kind) => WORDS[kind]).filter(Boolean);
  const where: Span[] = [" · ", ...(context ? [] : [{ code: change.id }, " at "]), { code: `${file}:${line}` }];
  const title = isOnFrontPage(place) ? "Front page" : section || change.id;
  return {
    line: [{ strong: title }, what.length > 0 ? `: ${what.join(", ")}` : "", ...where],
    below: details(change),
  };
}

function listClaims(title: string, changes: ExplainedChange[]): Section {
  const items = rankClaims(changes).map(describeClaim);
  return { title, count: changes.length, blocks: ifAny(items, { type: "list", items }) };
}

/** One line for each reason, which an untested claim holds in place of its sentence. */
function listLapses(lapses: ExplainedChange[]): Section {
  const items = [...groupBy(lapses, (lapse) => lapse.new?.sentence ?? "")].map(([reason, own]) => {
    const ids = own.map(({ id }) => id);
    return { line: [{ strong: someOf(ids, 8) }, `: ${reason}`] };
  });
  const blocks = ifAny(items, { type: "list", items });
  return { title: "Claims that are no longer tested", count: lapses.length, blocks };
}

export function outlineClaims(claims: ExplainedChange[]): Section[] {
  const edited = claims.filter((change) => !isFlip(change) && !isLapse(change));
  return [
    listClaims("Claims that flipped", claims.filter(isFlip)),
    listLapses(claims.filter(isLapse)),
    listClaims("Claims that were added, removed or edited", edited),
  ];
}
