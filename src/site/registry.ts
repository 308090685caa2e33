import { extname, join } from "node:path";
import { globSync } from "tinyglobby";
import { PACKAGE_ROOT } from "../../analysis/core/package.ts";
import { findSources } from "../prose/load.ts";
import { type PagesReading, readPages } from "../prose/pages.ts";
import type { Part, Route, SiteSource } from "./site.ts";

/** A folder of `src/` adds to the site by having a `part.ts`. */
export const PARTS: Part[] = [];
for (const file of globSync("*/part.ts", { cwd: join(PACKAGE_ROOT, "src") }).sort()) {
  PARTS.push((await import(/* @vite-ignore */ `../${file.replace(/\.ts$/, extname(import.meta.url))}`)).default);
}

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
