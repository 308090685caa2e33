import { existsSync } from "node:fs";
import { copyFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import sitemap from "@astrojs/sitemap";
import type { AstroConfig, AstroIntegration } from "astro";
import { publicAddress } from "../site/addresses.ts";
import { findablePages, listPages } from "../site/listing.ts";
import type { Site } from "../site/site.ts";

/** The config that adds Astro's sitemap, where the site has an address and its author has not added one. */
export function sitemapFor(
  site: Site,
  { integrations }: AstroConfig,
): { site?: string; integrations?: AstroIntegration[] } {
  if (!site.siteUrl || integrations.some(({ name }) => name === "@astrojs/sitemap")) return { site: site.siteUrl };
  const pathOf = (url: string): string => `${new URL(url).pathname.replace(/\/$/, "")}/`.slice(site.base.length - 1);
  const unlisted = new Set(listPages(site).flatMap(({ route, unlisted }) => (unlisted ? route : [])));
  const filter = (url: string): boolean => !unlisted.has(pathOf(url));
  return {
    site: site.siteUrl,
    integrations: [sitemap({ filter, serialize: ({ url }) => ({ url: publicAddress(site, pathOf(url)) }) })],
  };
}

/** `/sitemap.xml` is where crawlers look first. Without the site's address it can give only paths. */
export async function writeSitemap(site: Site, folder: string): Promise<void> {
  const [target, first] = [join(folder, "sitemap.xml"), join(folder, "sitemap-0.xml")];
  if (existsSync(target)) return;
  if (existsSync(first)) return copyFile(first, target);
  const entries = findablePages(site).map(
    ({ route }) => `<url><loc>${encodeURI(publicAddress(site, route))}</loc></url>`,
  );
  await writeFile(target, `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${entries.join("")}</urlset>\n`);
}
