import type { Claim } from "../../../analysis/artifacts/types.ts";
import { groupBy } from "../../../analysis/core/groups.ts";
import { count, someOf } from "../../../analysis/core/words.ts";
import { type ClaimChangeKind, isFlip, isLapse } from "../../changes/claims.ts";
import type { ExplainedChange } from "../diff/compare.ts";
import type { Reason } from "../diff/reasons.ts";
import { type Block, type Item, ifAny, type Line, type Span } from "./blocks.ts";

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
/** Up to `all` claims stand in the open; of more, at least `least`. */
const OPEN = { least: 3, all: 5 };

function quote(label: string, { outcome, sentence }: Claim): Line {
  const state = STATES[outcome];
  return state ? [`${label} (`, { strong: state }, `): ${sentence}`] : `${label}: ${sentence}`;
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
  const { file, line, section } = ((change.new ?? change.old) as Claim).place;
  const what = change.changes.map((kind) => WORDS[kind]).filter(Boolean);
  const where: Span[] = [" · ", { code: change.id }, " at ", { code: `${file}:${line}` }];
  return {
    line: [{ strong: section || change.id }, what.length > 0 ? `: ${what.join(", ")}` : "", ...where],
    below: details(change),
  };
}

/** A claim with no true wording comes first, then titles and verdicts. Lesser ones are folded if there are many. */
function listClaims(text: string, changes: ExplainedChange[]): Block[] {
  const rank = ({ old, new: now }: ExplainedChange): number =>
    now?.outcome === "fails" ? 0 : (now ?? old)?.verdict ? 1 : 2;
  const ranked = changes.toSorted((a, b) => rank(a) - rank(b));
  const urgent = ranked.filter((change) => rank(change) < 2).length;
  const open = ranked.length <= OPEN.all ? ranked.length : Math.max(urgent, OPEN.least);
  const list = (some: ExplainedChange[]): Block => ({ type: "list", items: some.map(describeClaim) });
  const rest = ranked.slice(open);
  const summary = count(rest.length, "more sentence within a section", "more sentences within sections");
  return ifAny(
    changes,
    { type: "heading", text },
    list(ranked.slice(0, open)),
    ...ifAny(rest, { type: "fold", summary, blocks: [list(rest)] }),
  );
}

/** One line for each reason, which an untested claim holds in place of its sentence. */
function listLapses(lapses: ExplainedChange[]): Block[] {
  const items = [...groupBy(lapses, (lapse) => lapse.new?.sentence ?? "")].map(([reason, own]) => {
    const ids = own.map(({ id }) => id);
    return { line: [{ strong: someOf(ids, 8) }, `: ${reason}`] };
  });
  return ifAny(lapses, { type: "heading", text: "Claims that are no longer tested" }, { type: "list", items });
}

export function outlineClaims(claims: ExplainedChange[]): Block[] {
  const edited = claims.filter((change) => !isFlip(change) && !isLapse(change));
  return [
    ...listClaims("Claims that flipped", claims.filter(isFlip)),
    ...listLapses(claims.filter(isLapse)),
    ...listClaims("Claims that were added, removed or edited", edited),
  ];
}
