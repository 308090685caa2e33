import type { Passage, Prose } from "../../analysis/artifacts/types.ts";
import { groupBy } from "../../analysis/core/groups.ts";

/** A passage that was edited has both sides. One that was added or removed has one. */
export interface PassageChange {
  old: Passage | null;
  new: Passage | null;
}

/** Two passages are versions of one where they share this much of their words. */
const LEAST_SHARED = 0.4;

/** The passages that have no twin among the others, wherever it may stand. */
function without(passages: Passage[], others: Passage[]): Passage[] {
  const twins = groupBy(others, ({ text }) => text);
  return passages.filter(({ text }) => !twins.get(text)?.pop());
}

function wordsOf({ text }: Passage): Set<string> {
  return new Set(text.toLowerCase().match(/[\p{L}\p{N}]+/gu));
}

function sharedPart(a: Set<string>, b: Set<string>): number {
  let shared = 0;
  for (const word of a) shared += Number(b.has(word));
  return (2 * shared) / (a.size + b.size);
}

/** In reading order, and then those removed. A passage that only moved has not changed. Null if a side records none. */
export function comparePassages({ passages: before }: Prose, { passages: after }: Prose): PassageChange[] | null {
  if (!before || !after) return null;
  const [gone, come] = [without(before, after), without(after, before)];
  const goneWords = gone.map(wordsOf);
  const pairs = come.flatMap((now) => {
    const words = wordsOf(now);
    return gone
      .map((old, at) => ({ old, now, shared: sharedPart(goneWords[at], words) }))
      .filter(
        ({ old, shared }) =>
          shared >= LEAST_SHARED || (old.place.file === now.place.file && old.place.line === now.place.line),
      );
  });
  const earlier = new Map<Passage, Passage>();
  const unpaired = new Set(gone);
  for (const { old, now } of pairs.sort((a, b) => b.shared - a.shared)) {
    if (!earlier.has(now) && unpaired.delete(old)) earlier.set(now, old);
  }
  return [
    ...come.map((now) => ({ old: earlier.get(now) ?? null, new: now })),
    ...[...unpaired].map((old) => ({ old, new: null })),
  ];
}
