import { count, someOf } from "../../../analysis/core/words.ts";
import { allMoves } from "../../changes/numbers.ts";
import { type CodeChanges, hasCodeChanged, type SettingChange } from "../../changes/setup.ts";
import { type Diff, hasChanges } from "../diff/compare.ts";
import { type FigureChange, type FigureChanges, isRetitled } from "../diff/figures.ts";
import { causesOf, verdictOf } from "../diff/verdict.ts";
import { type Block, type Item, ifAny, type Section } from "./blocks.ts";
import { outlineClaims } from "./claims.ts";
import { foldSections } from "./fold.ts";
import { outlineModels } from "./models.ts";
import { outlineNumbers } from "./numbers.ts";
import { outlinePassages } from "./passages.ts";

function showSetting(value: unknown): string {
  const text = value === null ? "not set" : typeof value === "string" ? value : JSON.stringify(value);
  return text.length > 100 ? `${text.slice(0, 100)}…` : text;
}

export function describeSetting({ setting, old, new: now }: SettingChange): string {
  return `${setting} from ${showSetting(old)} to ${showSetting(now)}`;
}

export function describeCode({ changed, added, removed, shared, versions }: CodeChanges): string {
  const studies = (ids: string[], verb: string): string =>
    ids.length > 0 ? `${count(ids.length, "study", "studies")} ${verb} (${someOf(ids, 12)})` : "";
  const parts = [
    versions ? `eci-report ${versions.old} became ${versions.new}` : "",
    shared > 3 && changed.length === shared ? `all ${shared} studies changed` : studies(changed, "changed"),
    studies(added, "added"),
    studies(removed, "removed"),
  ];
  return parts.filter(Boolean).join("; ");
}

function outlineCause(diff: Diff): Block[] {
  const { data, settings, code } = diff.cause;
  const blocks: Block[] = [];
  if (causesOf(diff).length === 0) {
    const line =
      "The data, the settings and the studies' code are the same. What differs is the posts, or the artifacts were edited or made on another platform.";
    return ifAny(allMoves(diff.numbers), { type: "paragraph", line });
  }
  if (settings.length > 0) {
    blocks.push({
      type: "paragraph",
      line: [{ strong: "Settings:" }, ` ${someOf(settings.map(describeSetting), 8)}.`],
    });
  }
  if (hasCodeChanged(code)) blocks.push({ type: "paragraph", line: [{ strong: "Code:" }, ` ${describeCode(code)}.`] });
  return [...blocks, ...data.blocks];
}

function describeTitles({ id, old, new: now }: FigureChange): Item {
  if (old && now) return { line: { code: id }, below: [`Before: ${old.title}`, `After: ${now.title}`] };
  return { line: [{ code: id }, old ? ` was removed: ${old.title}` : ` was added: ${now?.title}`] };
}

function outlineFigures({ changed, notCompared }: FigureChanges): Block[] {
  const retitled = changed.filter(isRetitled);
  const redrawn = changed.filter((figure) => !isRetitled(figure)).map(({ id }) => id);
  const sentences = [
    redrawn.length > 0 ? `Redrawn, with the same finding in the title: ${someOf(redrawn, 6)}.` : "",
    notCompared.length > 0 ? `Not compared, since a side lacks what they draw: ${someOf(notCompared, 8)}.` : "",
  ].filter(Boolean);
  return ifAny(
    changed,
    ...ifAny(retitled, { type: "list", items: retitled.map(describeTitles) }),
    ...ifAny(sentences, { type: "paragraph", line: sentences.join(" ") }),
    { type: "fold", summary: "Each figure before and after", blocks: [{ type: "drawings", figures: changed }] },
  );
}

/** A diff in the order in which it matters to a reviewer: the answer, and then as much as one screen holds. */
export function outlineDiff(diff: Diff): Block[] {
  const { lead, rest, tally } = verdictOf(diff);
  const opening: Block[] = [
    { type: "paragraph", line: [{ strong: lead }, ` ${rest}`] },
    ...diff.caveats.map((caveat): Block => ({ type: "paragraph", line: [{ strong: "Note:" }, ` ${caveat}`] })),
    ...(tally ? [{ type: "paragraph" as const, line: tally }] : []),
  ];
  const sections: Section[] = [
    ...((hasChanges(diff) && diff.highlight?.sections) || []),
    ...outlineClaims(diff.claims),
    outlineModels(diff.models),
    outlineNumbers(diff.numbers),
    { title: "Cause", blocks: outlineCause(diff) },
    outlinePassages(diff.prose ?? []),
    { title: "Figures that changed", count: diff.figures.changed.length, blocks: outlineFigures(diff.figures) },
  ];
  return foldSections(opening, sections);
}
