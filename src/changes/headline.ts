import { isDeepStrictEqual } from "node:util";
import type { Artifacts, Claim, Place, Results } from "../../analysis/artifacts/types.ts";
import { count } from "../../analysis/core/words.ts";
import { joinNames } from "../prose/format.ts";

/** A headline lists up to this many labs. */
const MOST_NAMED = 5;

export interface HeadlineChange {
  changed: boolean;
  /** The labs that the naming rule picks; null for a side that was made without the rule. */
  named: { old: string[] | null; new: string[] | null };
  /** The front page's title, where it is a claim. */
  title: { old: string | null; new: string | null };
}

export function isOnFrontPage({ file }: Place): boolean {
  return /^content\/pages\/index[./]/.test(file);
}

function titleOf({ prose }: Artifacts): Claim | undefined {
  return prose.claims.find(({ verdict, place }) => verdict && isOnFrontPage(place));
}

/** Null also where the data name no labs, since the rule then has nothing to decide. */
function labsIn({ values }: Results, key: string): string[] | null {
  if (values["verdict.labs_known"]?.value === 0) return null;
  const labs = values[key]?.value;
  return Array.isArray(labs) ? labs.toSorted() : null;
}

/** The same words with other numbers in them are the same title. */
function isSameTitle(before: Claim, after: Claim): boolean {
  const [a, b] = [before, after].map(({ sentence }) => sentence.replace(/[−+]?\d+([.,]\d+)*/g, "#"));
  return a === b;
}

/** By the naming rule where both sides have it, and else by the front page's title. Null if neither can be compared. */
export function compareHeadlines(before: Artifacts, after: Artifacts): HeadlineChange | null {
  const [old, now] = [before, after].map(titleOf);
  const named = { old: labsIn(before, "verdict.named"), new: labsIn(after, "verdict.named") };
  const title = { old: old?.sentence ?? null, new: now?.sentence ?? null };
  if (!named.old || !named.new) return old && now ? { changed: !isSameTitle(old, now), named, title } : null;
  const [was, is] = [before, after].map((side) => [
    ...["verdict.named", "verdict.ahead"].map((key) => labsIn(side, key)),
    labsIn(side, "verdict.tested")?.length === 0,
  ]);
  return { changed: !isDeepStrictEqual(was, is), named, title };
}

function nameLabs(labs: string[]): string {
  return labs.length > MOST_NAMED ? count(labs.length, "lab") : joinNames(labs) || "no lab";
}

/** Whether the headline changed, and then what it said before if the first sentence does not tell. */
export function tellHeadline({ changed, named, title }: HeadlineChange): string[] {
  const isRetitled = title.old !== null && title.new !== null && title.old !== title.new;
  const titles = isRetitled ? [`The front page said “${title.old}” and now says “${title.new}”.`] : [];
  if (named.old && named.new && !isDeepStrictEqual(named.old, named.new))
    return [
      `The headline changed: the report now names ${nameLabs(named.new)}, where it named ${nameLabs(named.old)}.`,
    ];
  const rule = `Only the ${named.new ? "new" : "old"} report's headline comes from the rule for naming a lab.`;
  if (changed) return ["The headline changed.", ...titles, ...(!named.old === !named.new ? [] : [rule])];
  if (named.old && named.new) return [`The headline stands: the report still names ${nameLabs(named.new)}.`, ...titles];
  return [`The headline stands: “${title.new}”.`];
}
