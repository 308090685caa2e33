import type { Prose, Results } from "../../analysis/artifacts/types.ts";
import type { Files } from "../../analysis/artifacts/write.ts";
import type { Config } from "../../analysis/config/schema.ts";
import type { Credit, Snapshot } from "../../analysis/core/cells.ts";
import type { Cache } from "../../analysis/pipeline/cache.ts";
import type { Editions } from "../editions/types.ts";
import type { Figure } from "../figure/define.ts";
import type { RenderedFigure } from "../figure/render.ts";
import type { FinishedPage, PageSource } from "../prose/nodes.ts";
import { withBase } from "./addresses.ts";

/** A page that is written in Astro, not in MDX. */
export interface Route {
  route: string;
  /** Its component in `src/views/`. A page without one is finished HTML, among its part's files. */
  view?: string;
  /** What the view is given beside `route`. Pages that share a view differ in these. */
  props?: Record<string, unknown>;
  title: string;
  /** Its name in the navigation, if it has a place there. */
  nav?: string;
  /** Its place among the generated pages, from 0 to 100. The default is 50. */
  order?: number;
  /** The route of the page that lists it. It shares that page's social card, and stays out of other lists. */
  parent?: string;
  /** The ids of the figures that it shows, so that their embeds can link to it. */
  figures?: string[];
  /** Whether it stays out of the sitemap, search and every list. */
  unlisted?: boolean;
  /** Whether a written page at its route is a fault. Otherwise the written page takes its place. */
  reserved?: boolean;
}

/** What one folder of `src/` adds to the site, as the default export of its `part.ts`. */
export interface Part {
  /** Called whenever the posts are read, so it must be quick. */
  routes?(source: SiteSource): Route[];
  /** Figures to draw beside those that the posts place, by their ids. */
  figures?(source: SiteSource): Record<string, Figure>;
  /** Files that are not rendered by Astro, by their paths without the first slash. */
  files?(site: Site, source: SiteSource): Files;
  /** Scripts and style sheets to bundle, as paths from the package's root. `site.assets` has them by the same names. */
  assets?: Record<string, string>;
}

export interface Banner {
  id: string;
  /** A warning says that the numbers are not to be quoted. */
  tone: "warning" | "note";
  title: string;
  text: string;
}

/** What sets one kind of report apart from another. */
export interface Profile {
  title: string;
  routes: Route[];
  banners: Banner[];
  /** The input in a few words, such as "Snapshot of 29 September 2026". */
  source: string;
  /** The hash that identifies the input. */
  sourceHash: string;
  credit: Credit | null;
  /** Of the whole report. Each post names its own. */
  authors: string[];
  /** Whom embeds and images name as having made the finding. Without one they name the report alone. */
  publisher?: string;
  /** Which edition they say it is, such as "Edition 2026-09". */
  edition?: string;
}

/** What a site is made from. */
export interface SiteContent {
  /** The folder that holds `content/` and `public/`. */
  root: string;
  results: Results;
  /** The project's config, where the site is built from a project. */
  config?: Config;
  /** Keeps drawings, images and bundles from one build to the next. */
  cache?: Cache;
  /** The inputs that travel with the artifacts. */
  carried: Files;
  /** Where the site is published, for the sitemap and link previews. */
  siteUrl?: string;
  title?: string;
  /** The routes, banners and credits of a report that is not an analysis. */
  profile?: Partial<Profile>;
  editions?: Editions;
  /** The path of the report as a PDF, where the build goes on to write one. */
  pdf?: string;
  /** The files that become pages, in place of the project's posts and pages. */
  sources?: PageSource[];
  /** Figures beside those in the project's `content/figures/`. */
  figures?: Record<string, Figure>;
}

/** All that it takes to know which pages a site has. */
export type SiteSource = Omit<SiteContent, "carried">;

/** A run of finished HTML, or a component with its own content. `component` is a built-in name or a file. */
export type Block = string | { component: string; props: Record<string, unknown>; children: Block[] };

export interface RenderedPage extends FinishedPage {
  body: Block[];
}

/** All that Astro's pages are made from. It is prepared before they render. */
export interface Site extends Profile, Pick<SiteContent, "editions" | "pdf"> {
  results: Results;
  snapshot?: Snapshot;
  prose: Prose;
  pages: RenderedPage[];
  figures: Record<string, RenderedFigure>;
  /** The files under `results/`. */
  artifacts: Files;
  /** The path of the style sheet and of each script. */
  assets: Record<string, string>;
  /** Every file that is not a page. */
  files: Files;
  /** Starts and ends with a slash. */
  base: string;
  siteUrl?: string;
}

// Astro bundles its own copy of this module, so the site passes to the pages through a global.
const shared = globalThis as { eciReportSite?: Site };

export function showSite(site: Site): void {
  shared.eciReportSite = site;
}

export function currentSite(): Site {
  if (!shared.eciReportSite) throw new Error("Add eciReport() to the integrations in astro.config.mjs.");
  return shared.eciReportSite;
}

/** A path from the site's root, under its base. */
export function href(path: string): string {
  return withBase(currentSite().base, path);
}
