import { publicAddress, withBase } from "../site/addresses.ts";
import type { Editions } from "./types.ts";

/** Stands for the site's base in an edition's files, since a later build may serve it under any. */
export const SITE_ROOT = "/~site-root~/";

/** Stands for an edition's full address, which the site may gain or change later. */
export const OWN_ADDRESS = "~edition-address~";

export const FEED_PATH = "/editions/feed.xml";

/** What `/changes/` shows, as data. */
export const CHANGES_PATH = "/changes/changes.json";

export interface Placed {
  base: string;
  siteUrl?: string;
  editions?: Editions;
}

export function editionPath(name: string): string {
  return `/editions/${name}/`;
}

/** The base under which an edition is rendered. */
export function frozenBase(name: string): string {
  return withBase(SITE_ROOT, editionPath(name));
}

/** The base of the current report, which is not the site's own where that is an edition. */
export function currentBase({ base, editions }: Placed): string {
  return editions?.frozen ? SITE_ROOT : base;
}

/** Where an edition will always be found. */
export function lastingAddress(site: Placed, name: string): string {
  return site.editions?.frozen?.name === name ? OWN_ADDRESS : publicAddress(site, editionPath(name));
}
