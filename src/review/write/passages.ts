import { diffArrays } from "diff";
import type { Passage } from "../../../analysis/artifacts/types.ts";
import { isOnFrontPage } from "../../changes/headline.ts";
import type { PassageChange } from "../../changes/passages.ts";
import { type Item, ifAny, type Line, type Section, type Span } from "./blocks.ts";

/** The words that are kept on each side of an edit. */
const CONTEXT = 5;

function abridge(words: string[], isFirst: boolean, isLast: boolean): string {
  const [head, tail] = [isFirst ? 0 : CONTEXT, isLast ? 0 : CONTEXT];
  if (words.length <= head + tail + 1) return words.join(" ");
  return [...words.slice(0, head), "…", ...words.slice(words.length - tail)].join(" ");
}

/** Each side around its edits, with the words that only it has in bold. */
function showEdits(old: Passage, now: Passage): Line[] {
  const runs = diffArrays(old.text.split(" "), now.text.split(" "));
  const side = (label: string, hidden: "added" | "removed"): Span[] => [
    label,
    ...runs.flatMap((run, at): Span[] => {
      if (run[hidden]) return [];
      const isEdit = run.added || run.removed;
      return [" ", isEdit ? { strong: run.value.join(" ") } : abridge(run.value, at === 0, at === runs.length - 1)];
    }),
  ];
  return [side("Before:", "added"), side("After:", "removed")];
}

function passageOf(change: PassageChange): Passage {
  return (change.new ?? change.old) as Passage;
}

function describePassage(change: PassageChange): Item {
  const { text, place } = passageOf(change);
  const title = isOnFrontPage(place) ? "Front page" : place.section;
  const where: Span[] = [...(title ? [{ strong: title }, " · "] : []), { code: `${place.file}:${place.line}` }];
  const { old, new: now } = change;
  return { line: where, below: old && now ? showEdits(old, now) : [`${old ? "Removed" : "Added"}: ${text}`] };
}

/** The front page's first. */
export function outlinePassages(changes: PassageChange[]): Section {
  const isFront = (change: PassageChange): number => Number(isOnFrontPage(passageOf(change).place));
  const items = changes.toSorted((a, b) => isFront(b) - isFront(a)).map(describePassage);
  return { title: "Prose that was edited", count: items.length, blocks: ifAny(items, { type: "list", items }) };
}
