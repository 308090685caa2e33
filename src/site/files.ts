import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Files } from "../../analysis/artifacts/write.ts";
import { PACKAGE_ROOT } from "../../analysis/core/package.ts";
import { figureFiles } from "../figure/files.ts";
import { renderPng } from "../figure/png.ts";
import { cardPath, publicAddress } from "./addresses.ts";
import { cardSvg } from "./card.ts";
import { filesIn } from "./content.ts";
import { mainPages } from "./listing.ts";
import { PARTS } from "./registry.ts";
import type { Site, SiteSource } from "./site.ts";

/** Artifacts, downloads, social cards and the icon. A file of the same name in the project's `public/` comes first. */
export function siteFiles(site: Site, source: SiteSource): Files {
  const files: Files = { ...filesIn(join(PACKAGE_ROOT, "public"), "favicon.svg"), ...figureFiles(site) };
  for (const [path, make] of Object.entries(site.artifacts)) files[`results/${path}`] = make;
  for (const part of PARTS) Object.assign(files, part.files?.(site, source));
  for (const page of mainPages(site)) files[cardPath(page.route).slice(1)] = () => renderPng(cardSvg(page, site));
  if (site.siteUrl) files["robots.txt"] = () => `Sitemap: ${publicAddress(site, "/sitemap.xml")}\n`;
  return Object.fromEntries(Object.entries(files).filter(([path]) => !existsSync(join(source.root, "public", path))));
}
