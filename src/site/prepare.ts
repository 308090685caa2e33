import { artifactFiles } from "../../analysis/artifacts/write.ts";
import type { Problem } from "../../analysis/core/errors.ts";
import { noCache } from "../../analysis/pipeline/cache.ts";
import { describeChanges } from "../editions/changes.ts";
import { type Memo, memoIn } from "../figure/memo.ts";
import { joinNames } from "../prose/format.ts";
import { thingPages } from "../things/addresses.ts";
import { bundleAssets } from "./assets.ts";
import { embedRoutes } from "./embeds.ts";
import { type Drawn, drawFigures } from "./figures.ts";
import { siteFiles } from "./files.ts";
import { renderBody } from "./html/body.ts";
import { defaultProfile } from "./profile.ts";
import { generatedRoutes, readSitePages } from "./registry.ts";
import type { Profile, Site, SiteContent } from "./site.ts";

/** What an edit to the prose leaves as it was. */
export interface Reusable {
  /** With the ids of the figures that the pages placed then. */
  drawn?: Drawn & { placed: string };
  bundled?: ReturnType<typeof bundleAssets>;
  memo?: Memo;
}

export interface Prepared {
  site: Site;
  problems: Problem[];
  /** What an author should know, though it stops no build. */
  warnings: string[];
}

function profileOf({ results, config, profile, title }: SiteContent): Omit<Profile, "routes"> {
  const { authors = [], publisher = joinNames(authors) || undefined } = config?.site ?? {};
  return { ...defaultProfile(results.manifest), publisher, ...profile, ...(title && { title }) };
}

/** Reads the pages against the results and draws their figures. Faulty parts are left out, and listed. */
export async function prepareSite(content: SiteContent, base: string, kept: Reusable = {}): Promise<Prepared> {
  const { root, results, carried, siteUrl, cache = noCache } = content;
  kept.bundled ??= bundleAssets(cache);
  kept.memo ??= memoIn(cache);
  const routes = generatedRoutes(content);
  const { pages, prose, problems } = readSitePages(content, routes);
  const ids = pages.flatMap((page) => page.figures);
  if (kept.drawn?.placed !== String(ids))
    kept.drawn = { ...(await drawFigures(content, ids, kept.memo)), placed: String(ids) };
  const { drawn } = kept;

  const editions = content.editions && {
    ...content.editions,
    changes: problems.length > 0 ? null : describeChanges(content.editions, { root, results, prose, pages, routes }),
  };
  const site: Site = {
    ...{ editions, pdf: content.pdf },
    ...{ ...profileOf(content), ...(await kept.bundled), results, prose, figures: drawn.figures, base, siteUrl },
    routes: [...routes, ...embedRoutes(drawn.figures, [...pages, ...routes])],
    snapshot: carried["cells.json"] && JSON.parse(String(await carried["cells.json"]())),
    pages: pages.map((page) => ({ ...page, body: renderBody(page, base, thingPages(results)) })),
    artifacts: { ...artifactFiles({ ...results, prose }), ...carried },
  };
  const { files, warnings } = siteFiles(site, content, kept.memo);
  return {
    site: { ...site, files: { ...site.files, ...files } },
    problems: [...problems, ...drawn.problems],
    warnings,
  };
}
