import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Files } from "../../analysis/artifacts/write.ts";
import { PACKAGE_ROOT } from "../../analysis/core/package.ts";
import { figureFiles } from "../figure/files.ts";
import { renderPng } from "../figure/png.ts";
import { cardPath, publicAddress } from "./addresses.ts";
import { cardSvg } from "./card.ts";
import { filesIn } from "./content.ts";
import type { Site } from "./site.ts";

export function listPages({ pages, routes, title }: Site): { route: string; title: string; figures?: string[] }[] {
  const listed = [...pages, ...routes];
  return listed.some(({ route }) => route === "/") ? listed : [{ route: "/", title }, ...listed];
}

/** Artifacts, downloads, social cards and the icon. A file of the same name in the project's `public/` comes first. */
export function siteFiles(site: Site, root: string): Files {
  const files: Files = { ...filesIn(join(PACKAGE_ROOT, "public"), "favicon.svg"), ...figureFiles(site) };
  for (const [path, make] of Object.entries(site.artifacts)) files[`results/${path}`] = make;
  for (const page of listPages(site)) files[cardPath(page.route).slice(1)] = () => renderPng(cardSvg(page, site));
  if (site.siteUrl) files["robots.txt"] = () => `Sitemap: ${publicAddress(site, "/sitemap.xml")}\n`;
  return Object.fromEntries(Object.entries(files).filter(([path]) => !existsSync(join(root, "public", path))));
}
