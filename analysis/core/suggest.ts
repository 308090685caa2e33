import { distance } from "fastest-levenshtein";

/** The candidate that a mistyped name most likely means, if any is close. */
export function suggest(name: string, candidates: Iterable<string>): string | undefined {
  const typed = name.toLowerCase();
  let best: string | undefined;
  let least = Number.POSITIVE_INFINITY;
  for (const candidate of candidates) {
    const known = candidate.toLowerCase();
    const edits = distance(typed, known);
    const overlaps = Math.min(typed.length, known.length) >= 3 && (known.includes(typed) || typed.includes(known));
    if (edits < least && (overlaps || edits <= Math.max(2, typed.length / 3))) [best, least] = [candidate, edits];
  }
  return best;
}

export function didYouMean(name: string, candidates: Iterable<string>): string | undefined {
  const match = suggest(name, candidates);
  return match === undefined ? undefined : `Did you mean "${match}"?`;
}
