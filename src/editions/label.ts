import { withBase } from "../site/addresses.ts";
import { currentSite } from "../site/site.ts";
import { currentBase, type Placed } from "./addresses.ts";
import type { Changes, Imprint } from "./types.ts";

/** The edition that a site is, or that it does not differ from. */
export function editionOf({ editions }: Pick<Placed, "editions">): Imprint | undefined {
  return editions?.frozen ?? (editions?.changes?.changed ? undefined : editions?.published.at(-1));
}

/** Straight after an edition nothing has changed, and what a reader wants to know is what that edition changed. */
export function changesOf(site: Pick<Placed, "editions">): Changes | null {
  return (editionOf(site) ?? site.editions)?.changes ?? null;
}

/** For a copy that travels without its page. Undefined where the report has no editions. */
export function editionLabel(site: Pick<Placed, "editions">): string | undefined {
  const [same, last] = [editionOf(site), site.editions?.published.at(-1)];
  return same ? `Edition ${same.name}` : last && `Revised since edition ${last.name}`;
}

/** A path in the current report, even from a page of an edition. */
export function currentReportHref(path: string): string {
  return withBase(currentBase(currentSite()), path);
}
