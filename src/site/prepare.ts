import { artifactFiles } from "../../analysis/artifacts/write.ts";
import { isReportError, type Problem } from "../../analysis/core/errors.ts";
import { loadFigure } from "../figure/load.ts";
import { renderFigure } from "../figure/render.ts";
import { bundleAssets } from "./assets.ts";
import { siteFiles } from "./files.ts";
import { renderBody } from "./html/body.ts";
import { defaultProfile } from "./profile.ts";
import { generatedRoutes, PARTS, readSitePages } from "./registry.ts";
import type { Site, SiteContent } from "./site.ts";

/** What an edit to the prose leaves as it was. */
export interface Reusable {
  figures: Site["figures"];
  bundled?: ReturnType<typeof bundleAssets>;
}

/** Reads the pages against the results and draws their figures. Faulty parts are left out, and listed. */
export async function prepareSite(
  content: SiteContent,
  base: string,
  kept: Reusable = { figures: {} },
): Promise<{ site: Site; problems: Problem[] }> {
  const { root, results, carried, title, siteUrl } = content;
  kept.bundled ??= bundleAssets();
  const routes = generatedRoutes(content);
  const profile = { ...defaultProfile(results.manifest), ...content.profile, ...(title && { title }), routes };
  const { pages, prose, problems } = readSitePages(content, routes);

  const given: SiteContent["figures"] & object = Object.assign(
    {},
    ...PARTS.map((part) => part.figures?.(content)),
    content.figures,
  );
  const figures: Site["figures"] = {};
  for (const id of new Set([...pages.flatMap((page) => page.figures), ...Object.keys(given)])) {
    try {
      kept.figures[id] ??= await renderFigure(id, given[id] ?? (await loadFigure({ root }, id)), results);
      figures[id] = kept.figures[id];
    } catch (error) {
      if (!isReportError(error)) throw error;
      problems.push(...error.problems);
      figures[id] = { status: "unavailable", id, reason: error.message };
    }
  }

  const site: Site = {
    ...{ ...profile, ...(await kept.bundled), results, prose, figures, base, siteUrl },
    snapshot: carried["cells.json"] && JSON.parse(String(await carried["cells.json"]())),
    pages: pages.map((page) => ({ ...page, body: renderBody(page, base) })),
    artifacts: { ...artifactFiles({ ...results, prose }), ...carried },
  };
  return { site: { ...site, files: { ...site.files, ...siteFiles(site, content) } }, problems };
}
