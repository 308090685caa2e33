import { distance } from "fastest-levenshtein";
import { groupBy } from "../../../analysis/core/groups.ts";

const SUGGESTIONS = 3;
/** Marks that end a name or a score. */
export const FIELD_MARK = /[,;:|=\t%]/;

function wordsOf(name: string): string[] {
  const plain = name.normalize("NFKC").toLowerCase().replace(/['’]/g, "").replaceAll("+", " plus ");
  return plain.match(/\p{L}+|\p{N}+/gu) ?? [];
}

/** What is left of a name without its letter case, spacing and punctuation. Two numbers stay apart. */
export function keyOf(name: string): string {
  return wordsOf(name)
    .join(" ")
    .replace(/(?<!\d) | (?!\d)/g, "");
}

/** What finds the one benchmark that a name spells. */
export function nameFinder(names: string[]): (typed: string) => string | undefined {
  const byKey = groupBy(names, keyOf);
  return (typed) => {
    if (names.includes(typed)) return typed;
    // "ARC-AGI, 2%" has the letters and digits of "ARC-AGI-2", but it is another name and its score.
    const matches = byKey.get(keyOf(typed))?.filter((name) => FIELD_MARK.test(name) || !FIELD_MARK.test(typed));
    return matches?.length === 1 ? matches[0] : undefined;
  };
}

/** Launch posts shorten and lengthen names more often than they misspell them, so shared words count most. */
export function nearestNames(typed: string, names: string[]): string[] {
  const [words, key] = [wordsOf(typed), keyOf(typed)];
  const initials = words.map((word) => word[0]).join("");
  const likeness = (name: string): number => {
    const own = keyOf(name);
    const shared = words.filter((word) => word.length > 2 && own.includes(word)).join("").length;
    const spelling = 1 - distance(key, own) / Math.max(key.length, own.length, 1);
    return Number(own === initials) + Math.min(shared, 6) / 6 + spelling;
  };
  return names.toSorted((a, b) => likeness(b) - likeness(a)).slice(0, SUGGESTIONS);
}
