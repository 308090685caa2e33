import editions from "../editions/part.ts";
import leaderboard from "../leaderboard/part.ts";
import { findSources } from "../prose/load.ts";
import { type PagesReading, readPages } from "../prose/pages.ts";
import things from "../things/part.ts";
import core from "./part.ts";
import type { Part, Route, SiteSource } from "./site.ts";

/** All that adds pages, files, figures or scripts to a site. */
export const PARTS: Part[] = [core, leaderboard, things, editions];

/** Every page that no author writes. The navigation, the link check, the sitemap and search all read this list. */
export function generatedRoutes(source: SiteSource): Route[] {
  const written = new Set((source.sources ?? findSources(source.root)).map(({ route }) => route));
  const all = source.profile?.routes ?? PARTS.flatMap((part) => part.routes?.(source) ?? []);
  return all.filter(({ route, reserved }) => reserved || !written.has(route)).sort((a, b) => rank(a) - rank(b));
}

function rank({ order = 50 }: Route): number {
  return order;
}

/** Reads the written pages against the results, and checks their links against the generated ones. */
export function readSitePages(source: SiteSource, routes: Route[] = generatedRoutes(source)): PagesReading {
  return readPages(source.root, source.results, {
    sources: source.sources,
    routes: routes.map(({ route }) => route),
    figures: Object.keys(source.figures ?? {}),
  });
}
