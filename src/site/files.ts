import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Files } from "../../analysis/artifacts/write.ts";
import { PACKAGE_ROOT } from "../../analysis/core/package.ts";
import { someOf } from "../../analysis/core/words.ts";
import { type FileContext, figureFiles, undrawable } from "../figure/files.ts";
import type { Memo } from "../figure/memo.ts";
import { createRasteriser, FONT_FOLDER } from "../figure/png.ts";
import { thingPages } from "../things/addresses.ts";
import { cardPath, publicAddress } from "./addresses.ts";
import { cardOf, cardSvg } from "./card.ts";
import { filesIn } from "./content.ts";
import { imprintOf } from "./imprint.ts";
import { mainPages } from "./listing.ts";
import { PARTS } from "./registry.ts";
import type { Site, SiteSource } from "./site.ts";

const CHARACTERS_NAMED = 5;

function fontWarnings(site: Site, context: FileContext): string[] {
  const inFigures = Object.values(site.figures).flatMap((figure) =>
    figure.status === "drawn" ? undrawable(figure, context) : [],
  );
  const titles = [site.title, ...mainPages(site).map(({ title }) => title)].join("");
  const lacking = [...new Set([...inFigures, ...context.rasteriser.lacking(titles)])];
  if (lacking.length === 0) return [];
  return [
    `No font has ${someOf(lacking, CHARACTERS_NAMED)}, so figures that print them have no PNG, and social cards leave those words out. Pages and SVGs are not affected. Put a .ttf, .otf or .ttc file that has them, such as a Noto font, in ${FONT_FOLDER}/.`,
  ];
}

/** Artifacts, downloads, social cards and the icon. A file of the same name in the project's `public/` comes first. */
export function siteFiles(site: Site, source: SiteSource, memo: Memo): { files: Files; warnings: string[] } {
  const rasteriser = createRasteriser(source.root, memo);
  const context = { imprint: imprintOf(site), rasteriser, memo, pathOfText: thingPages(site.results).pathOfText };
  const files: Files = filesIn(join(PACKAGE_ROOT, "public"), "favicon.svg");
  for (const figure of Object.values(site.figures)) {
    if (figure.status !== "drawn") continue;
    // PNGs would be most of a frozen edition's size.
    const downloads = figure.downloads.filter((ending) => ending !== "png" || !site.editions?.frozen);
    Object.assign(files, figureFiles({ ...figure, downloads }, context));
  }
  for (const [path, make] of Object.entries(site.artifacts)) files[`results/${path}`] = make;
  for (const part of PARTS) Object.assign(files, part.files?.(site, source));
  for (const page of mainPages(site)) {
    files[cardPath(page.route).slice(1)] = () => {
      const card = cardOf(page, site, rasteriser);
      return rasteriser.render([card], () => cardSvg(card));
    };
  }
  if (site.siteUrl) files["robots.txt"] = () => `Sitemap: ${publicAddress(site, "/sitemap.xml")}\n`;
  const kept = Object.entries(files).filter(([path]) => !existsSync(join(source.root, "public", path)));
  return { files: Object.fromEntries(kept), warnings: fontWarnings(site, context) };
}
