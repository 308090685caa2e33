import { resolve } from "node:path";
import type { Results } from "../../analysis/artifacts/types.ts";
import { isReportError, type Problem, ReportError } from "../../analysis/errors.ts";
import type { PageSource } from "../../analysis/prose/nodes.ts";
import { readPages } from "../../analysis/prose/pages.ts";
import type { Figure } from "../figure/define.ts";
import { defaultProfile } from "../profile.ts";
import type { Profile, Report } from "../report.ts";

export interface SiteOptions {
  /** Scratch files go under `scratch`, and nowhere else. */
  project: { root: string; scratch: string };
  artifactsDir: string;
  /** The path that the site is served under. */
  base?: string;
  /** Where the site is published, for the sitemap and link previews. */
  siteUrl?: string;
  title?: string;
  /** The routes, banners and credits of a report that is not an analysis. */
  profile?: Partial<Profile>;
  /** The files that become pages, in place of the project's posts and pages. */
  sources?: PageSource[];
  /** Figures beside those in the project's `content/figures/`. */
  figures?: Record<string, Figure>;
}

interface Prepared {
  report: Report;
  problems: Problem[];
}

export function normalizeBase(base = "/"): string {
  const steps = base.split("/").filter(Boolean);
  if (steps.some((step) => !/^[\w.~@+-]+$/.test(step) || /^\.+$/.test(step))) {
    const hint = "Give only the path, in letters, digits and hyphens, such as --base /reports/eci/.";
    throw new ReportError({ message: `"${base}" cannot be the site's base path.`, hint });
  }
  return ["", ...steps, ""].join("/");
}

export function profileOf({ profile, title }: SiteOptions, { manifest }: Results): Profile {
  return { ...defaultProfile(manifest), ...profile, ...(title && { title }) };
}

/** Reads the pages and draws their figures, except those in `drawn`. Faulty parts are left out and listed. */
export async function prepareReport(
  options: SiteOptions,
  results: Results,
  drawn?: Report["figures"],
): Promise<Prepared> {
  return withFigures(readReport(options, results), options, drawn);
}

/** The report without its figures, which take far longer. */
export function readReport(options: SiteOptions, results: Results): Prepared {
  const profile = profileOf(options, results);
  const { pages, prose, problems } = readPages(options.project.root, results, {
    sources: options.sources,
    routes: profile.routes.map(({ route }) => route),
    figures: Object.keys(options.figures ?? {}),
  });
  const where = {
    artifactsDir: resolve(options.artifactsDir),
    base: normalizeBase(options.base),
    siteUrl: options.siteUrl,
  };
  return { report: { ...profile, ...where, results, prose, pages, figures: {} }, problems };
}

export async function withFigures(
  read: Prepared,
  options: SiteOptions,
  drawn: Report["figures"] = {},
): Promise<Prepared> {
  const { pages, results } = read.report;
  const problems = [...read.problems];
  const figures: Report["figures"] = {};
  for (const id of new Set([...pages.flatMap((page) => page.figures), ...Object.keys(options.figures ?? {})])) {
    try {
      figures[id] = drawn[id] ?? (await drawFigure(id, options, results));
    } catch (error) {
      if (!isReportError(error)) throw error;
      problems.push(...error.problems);
      figures[id] = { status: "unavailable", id, reason: error.message };
    }
  }
  return { report: { ...read.report, figures }, problems };
}

/** Vega takes most of a second to load, so a report without figures never loads it. */
async function drawFigure(id: string, options: SiteOptions, results: Results): Promise<Report["figures"][string]> {
  const [{ loadFigures }, { renderFigure }] = await Promise.all([
    import("../figure/load.ts"),
    import("../figure/render.ts"),
  ]);
  return renderFigure(id, options.figures?.[id] ?? (await loadFigures(options.project, [id]))[id], results);
}
