import { artifactFiles } from "../../analysis/artifacts/write.ts";
import type { Problem } from "../../analysis/core/errors.ts";
import { noCache } from "../../analysis/pipeline/cache.ts";
import { describeChanges } from "../editions/changes.ts";
import { type Memo, memoIn } from "../figure/memo.ts";
import { joinNames } from "../prose/format.ts";
import type { PagesReading } from "../prose/pages.ts";
import { thingPages } from "../things/addresses.ts";
import { bundleAssets } from "./assets.ts";
import { embedRoutes } from "./embeds.ts";
import { type Drawn, drawFigures, placementsIn } from "./figures.ts";
import { siteFiles } from "./files.ts";
import { renderBody } from "./html/body.ts";
import { withParsedFiles } from "./parsed.ts";
import { defaultProfile } from "./profile.ts";
import { generatedRoutes, readSitePages } from "./registry.ts";
import type { Profile, Site, SiteContent } from "./site.ts";

/** What an edit to the prose leaves as it was. */
export interface Reusable {
  /** With how the pages placed them then. */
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
  const isFirst = !kept.memo;
  kept.bundled ??= bundleAssets(cache);
  kept.memo ??= memoIn(cache);
  const routes = generatedRoutes(content);
  const read = (): PagesReading => readSitePages(content, routes);
  const { pages, prose, problems } = isFirst && content.cache ? withParsedFiles(cache, root, read) : read();
  const placements = placementsIn(pages);
  const placed = JSON.stringify(placements);
  if (kept.drawn?.placed !== placed) kept.drawn = { ...(await drawFigures(content, placements, kept.memo)), placed };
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
    pages: pages.map((page) => ({
      ...page,
      // Only when it is asked for: after an edit, a reader looks at one page.
      get body() {
        return renderBody(page, base, thingPages(results));
      },
    })),
    artifacts: { ...artifactFiles({ ...results, prose }), ...carried },
  };
  const { files, warnings } = siteFiles(site, content, kept.memo);
  return {
    site: { ...site, files: { ...site.files, ...files } },
    problems: [...problems, ...drawn.problems],
    warnings,
  };
}
