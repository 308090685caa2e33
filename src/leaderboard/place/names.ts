import { distance } from "fastest-levenshtein";

const SUGGESTIONS = 3;

function wordsOf(name: string): string[] {
  const plain = name.normalize("NFKC").toLowerCase().replace(/['’]/g, "").replaceAll("+", " plus ");
  return plain.match(/\p{L}+|\p{N}+/gu) ?? [];
}

/** What is left of a name without its letter case, spacing and punctuation. */
export function keyOf(name: string): string {
  return wordsOf(name).join("");
}

/** What finds the one benchmark that a name spells, with or without a last remark in brackets. */
export function nameFinder(names: string[]): (typed: string) => string | undefined {
  const keys = names.map(keyOf);
  const only = (text: string): string | undefined => {
    const matches = names.filter((_, k) => keys[k] !== "" && keys[k] === keyOf(text));
    return matches.length === 1 ? matches[0] : undefined;
  };
  return (typed) => names.find((name) => name === typed) ?? only(typed) ?? only(typed.replace(/\([^()]*\)\s*$/, ""));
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
