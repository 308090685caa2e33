import type { SourceKind } from "../core/cells.ts";
import { looseKey } from "./table/text.ts";

export const SOURCE_KINDS: SourceKind[] = ["epoch", "third-party", "developer"];

/** The reference's rule, which is case-sensitive: "eaderboard" and "ithub" take either first letter. */
const INDEPENDENT = /http|eaderboard|Dashboard|ithub|Stanford|METR|OS World|PapersWithCode|Tweet/;

/** Who ran a result that Epoch did not, going by the source that Epoch cites for it. */
export function classifySource(source: string | null): SourceKind {
  return source === null || INDEPENDENT.test(source) ? "third-party" : "developer";
}

export function parseSourceKind(text: string): SourceKind | undefined {
  return SOURCE_KINDS.find((kind) => looseKey(kind) === looseKey(text));
}

/** The number in "5" or "5-shot". Words such as "few" state none. */
export function parseShots(text: string | null): number | null {
  const [, count] = /^(\d+|zero|one)(?:[.,]0+)?(?:[ -]?shots?)?$/.exec(text?.toLowerCase() ?? "") ?? [];
  if (count === undefined) return null;
  return count === "zero" ? 0 : count === "one" ? 1 : Number(count);
}
