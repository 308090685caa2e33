import { groupBy } from "../../../analysis/core/groups.ts";
import { count, signed } from "../../../analysis/core/words.ts";
import { isFlip, isLapse } from "../../changes/claims.ts";
import { tellModels } from "../../changes/models.ts";
import { isLarge } from "../../changes/numbers.ts";
import { hasCodeChanged } from "../../changes/setup.ts";
import { joinNames } from "../../prose/format.ts";
import { type Diff, hasChanges } from "./compare.ts";

export type CauseKind = "data" | "settings" | "code";

export function causesOf({ cause: { data, settings, code } }: Diff): CauseKind[] {
  const found = { data: data.changed, settings: settings.length > 0, code: hasCodeChanged(code) };
  return (["data", "settings", "code"] as const).filter((kind) => found[kind]);
}

function ofClaims({ claims }: Diff): string {
  const flips = claims.filter(isFlip);
  const verdicts = flips.filter((claim) => claim.new?.verdict).length;
  const among =
    verdicts > 0 && flips.length > 1 ? ` (${count(verdicts, "of them a verdict", "of them verdicts")})` : "";
  const untrue = claims.filter((claim) => claim.new?.outcome === "fails" && claim.old?.outcome !== "fails").length;
  const kinds = groupBy(claims, (claim) => {
    if (isFlip(claim)) return "flipped";
    if (isLapse(claim)) return "no longer tested";
    return claim.old && claim.new ? "edited" : claim.changes[0];
  });
  const parts = ["flipped", "no longer tested", "added", "removed", "edited"].flatMap((kind) => {
    const own = kinds.get(kind);
    return own ? `${count(own.length, "claim")} ${kind}${kind === "flipped" ? among : ""}` : [];
  });
  if (untrue > 0) parts.push(`${count(untrue, "now has", "now have")} no true wording`);
  return `${parts.join(", ") || "No claim changed"}.`;
}

function ofHeadline({ headline }: Diff): string {
  if (!headline) return "";
  const { name, old, new: now, standardErrors } = headline;
  if (old.text === now.text) return `The ${name} stays at ${now.text}.`;
  const size = standardErrors === null ? "" : ` (${signed(standardErrors)} standard errors)`;
  return `The ${name} went from ${old.text} to ${now.text}${size}.`;
}

/** The first kind of change that there is, from the one that readers would notice most. */
function ofNumbers({ numbers: { moved, added, removed, tables }, figures }: Diff): string {
  const printed = moved.filter(({ place }) => place !== null);
  const told = printed.length > 0 ? printed : moved;
  const beyond = told.filter(({ beyondInterval }) => beyondInterval).length;
  const far = beyond > 0 ? ` (${count(beyond, "beyond its interval", "beyond their intervals")})` : "";
  const where = told === printed ? " in the text" : "";
  if (told.length > 0) return `${count(told.length, "number")}${where} moved${told.some(isLarge) ? far : " slightly"}.`;
  const parts = [
    added.length > 0 ? count(added.length, "value is new", "values are new") : "",
    removed.length > 0 ? count(removed.length, "value is gone", "values are gone") : "",
    tables.length > 0 ? `${count(tables.length, "table")} changed` : "",
    figures.changed.length > 0 ? `${count(figures.changed.length, "figure")} changed` : "",
  ];
  return `${joinNames(parts.filter(Boolean)) || "No number moved to speak of"}.`;
}

function ofProse({ prose }: Diff): string {
  return prose?.length ? `${count(prose.length, "passage of prose was", "passages of prose were")} edited.` : "";
}

function ofCauses(diff: Diff): string {
  const { summary } = diff.cause.data;
  const named = causesOf(diff).map((cause) => (cause === "data" && summary ? `data (${summary})` : cause));
  return named.length > 0 ? `Cause: ${named.join(", ")}.` : "";
}

function joined(...sentences: string[]): string {
  return sentences.filter(Boolean).join(" ");
}

/** What a reviewer reads first. A report with a headline opens with that, and counts the other changes in a `tally`. */
export function verdictOf(diff: Diff): { lead: string; rest: string; tally?: string } {
  if (!hasChanges(diff)) {
    const causes = causesOf(diff);
    const idle = causes.length > 0 ? `The ${joinNames(causes)} changed, but no result did.` : "";
    return { lead: "No change in the findings.", rest: joined(ofProse(diff), idle) };
  }
  const { answer } = diff.cause.data;
  if (answer?.lead) {
    const tally = joined(ofClaims(diff), ofNumbers(diff), tellModels(diff.models), ofProse(diff));
    return { lead: answer.lead, rest: joined(...answer.sentences), tally };
  }
  const [lead, ...rest] = [diff.highlight?.summary ?? "", ofClaims(diff)].filter(Boolean);
  const others = [ofHeadline(diff), ofNumbers(diff), ofCauses(diff), tellModels(diff.models), ofProse(diff)];
  return { lead, rest: joined(...rest, ...others) };
}
