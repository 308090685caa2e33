import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { glob } from "tinyglobby";
import { sha256 } from "../../analysis/core/hash.ts";
import { compareText } from "../../analysis/core/names.ts";
import { INDEX_PATH, type Place } from "../client/search/words.ts";
import type { Memo } from "../figure/memo.ts";
import { placesIn } from "../site/html/places.ts";
import { listPages } from "../site/listing.ts";
import { currentSite } from "../site/site.ts";

/**
 * Writes what search can find in a built site. It reads the pages, so that an author's own are found too. A page that
 * another lists, such as a model's, is found by its name alone, and is not read: there may be thousands.
 */
export async function indexSite(outDir: string, memo: Memo): Promise<void> {
  const site = currentSite();
  const listed = new Map(listPages(site).map((page) => [page.route, page]));
  const unread = [...listed.values()].filter(({ parent, unlisted }) => parent || unlisted).map(({ route }) => route);
  const [skipped, files] = [new Set(unread), await glob("**/index.html", { cwd: outDir })];
  const routes = files.map((file) => `/${file.slice(0, -"index.html".length)}`).sort(compareText);

  const cells = Object.entries(site.figures).map(([id, figure]) => [id, figure.status === "drawn" && figure.cells]);
  const ofFigures = sha256(JSON.stringify(cells));
  const places: Place[] = [];
  for (const route of routes) {
    const { title = "", nav, parent, unlisted } = listed.get(route) ?? {};
    const above = [...route.matchAll(/\//g)].map(({ index }) => route.slice(0, index + 1));
    if (parent && !unlisted) places.push({ path: route, title, within: listed.get(parent)?.title ?? "", text: "" });
    if (above.some((folder) => skipped.has(folder))) continue;
    const html = await readFile(join(outDir, route, "index.html"));
    const own = await memo(["places", sha256(html), route, ofFigures], async () => placesIn(String(html), route, site));
    places.push(...own.map((place) => ({ ...place, within: nav || place.within })));
  }
  await writeFile(join(outDir, INDEX_PATH), JSON.stringify(places));
}
