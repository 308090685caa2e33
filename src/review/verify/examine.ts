import { join, posix, relative } from "node:path";
import type { Results } from "../../../analysis/artifacts/types.ts";
import { artifactFiles, writeFiles } from "../../../analysis/artifacts/write.ts";
import type { Project } from "../../../analysis/config/project.ts";
import { terminalReporter } from "../../../analysis/pipeline/progress.ts";
import { compareCode, hasCodeChanged } from "../../changes/setup.ts";
import { pagesOf, toFiles } from "../../editions/archive.ts";
import { frozenContent } from "../../editions/frozen.ts";
import { describeRenderer, hashContent, RENDERER_FILE } from "../../editions/made-with.ts";
import type { StoredEdition } from "../../editions/types.ts";
import { withoutCells } from "../../editions/withhold.ts";
import { buildSite } from "../../integration/run.ts";
import { PDF_PATH } from "../../pdf/path.ts";
import { filesIn } from "../../site/content.ts";
import { generatedRoutes, readSitePages } from "../../site/registry.ts";
import type { SiteContent, SiteSource } from "../../site/site.ts";
import type { Findings, ReportKind, StoredReport } from "../kind.ts";
import { describeCode } from "../write/outline.ts";
import { checkClaims, decideClaims } from "./claims.ts";
import { checkResults, correctResults, withoutLaterResults } from "./results.ts";
import { checkServedEditions } from "./served.ts";
import { checkSite, findAddress, readText, type SiteFindings } from "./site.ts";

/** What is checked. Nothing in it is ever run. */
export interface Subject {
  /** The folder that mismatches are named from. */
  dir: string;
  report: StoredReport;
  /** The folder of its pages, if it has any. */
  site?: string;
  /** Where its inputs are, if not beside its artifacts. */
  withInputs?: string;
  edition?: StoredEdition;
}

/** What checks it: the project at hand, whose code is the only code that runs. */
export interface Checker {
  project: Project;
  kind: ReportKind;
  scratch: string;
  threads?: number;
}

export interface Examination extends Findings, Partial<Pick<SiteFindings, "checked" | "unchecked">> {
  /** How the code that made it differs from the checker's. */
  otherCode: string[];
}

/** How the project would render a report. A folder that the report names lends only its images, so no code runs from it. */
async function siteOf(
  report: StoredReport,
  results: Results,
  { kind, project, scratch }: Checker,
): Promise<{ place: Project; source: SiteSource }> {
  const { config } = project;
  const { title, authors = [] } = config.site;
  const own = kind.site?.(report);
  if (!own) return { place: project, source: { root: project.root, results, config, title, profile: { authors } } };
  const root = join(scratch, "root");
  await writeFiles(root, filesIn(own.root, "public/**"));
  return { place: { ...project, root, borrowed: true }, source: { title, ...own, results, root } };
}

/** Why the pages cannot be expected to be what the project renders, even if they are honest. */
function otherRenderer({ site, edition }: Subject, { root }: Project): string[] {
  const isOwn = !site || readText(site, RENDERER_FILE).includes(describeRenderer().codeHash);
  return [
    ...(isOwn ? [] : ["another version of eci-report rendered its pages"]),
    ...(edition && edition.madeWith.content !== hashContent(root)
      ? ["this project's posts, figures or studies were edited"]
      : []),
  ];
}

/** What it takes to render the subject's pages again, from results that are known to be right. */
function contentFor(
  { report, site = "", edition }: Subject,
  source: SiteSource,
): { content: SiteContent; base: string } {
  const corrected = artifactFiles({ ...source.results, prose: report.prose }, { cellLevel: edition?.cells });
  const carried = { ...filesIn(report.folder), ...corrected };
  if (edition)
    return frozenContent({ ...source, carried, pdf: edition.pdf }, edition, {
      artifacts: carried,
      address: edition.address,
    });
  const { base, siteUrl, hasPdf } = findAddress(site);
  return { content: { ...source, carried, siteUrl, pdf: hasPdf ? PDF_PATH : undefined }, base };
}

export async function examine(subject: Subject, checker: Checker): Promise<Examination> {
  const { dir, report, site, withInputs = report.folder, edition } = subject;
  const { project, kind, scratch, threads } = checker;
  const recomputed = await kind.recompute({ ...report, folder: withInputs }, project, {
    threads,
    reporter: terminalReporter(),
  });
  const isWithheld = edition?.cells === false;
  // An edition lacks the tables of cells, and its pages give that as the reason.
  const expected = isWithheld
    ? { ...recomputed.results, tables: withoutCells(recomputed.results).tables }
    : recomputed.results;
  const results = correctResults(recomputed.results, report);
  const code = compareCode(report.manifest, expected.manifest);
  const renderer = otherRenderer(subject, project);

  const { place, source } = await siteOf(report, results, checker);
  const withRoutes = { ...source, editions: edition && { published: [], changes: null, frozen: edition } };
  const routes = generatedRoutes(withRoutes);
  const posts = readSitePages(withRoutes, routes);
  const postsFit = posts.problems.length === 0;
  const own = postsFit ? posts.prose.claims : [];
  const claims = decideClaims(report.prose.claims, own, results);
  const recorded = checkClaims(report.prose, claims, own, results);
  const compared = checkResults(withoutLaterResults(expected, report, code.changed), report);
  const within = relative(dir, report.folder);
  const inArtifacts = [...recomputed.mismatches, ...compared, ...recorded.mismatches];
  const found: Examination = {
    otherCode: [...(hasCodeChanged(code) ? [describeCode(code)] : []), ...renderer],
    mismatches: inArtifacts.map(({ file, message }) => ({ file: posix.join(within, file), message })),
    notes: [
      ...recomputed.notes,
      ...(postsFit
        ? []
        : [
            "This project's posts do not fit its results. To check its text in full, run this in the project that built it.",
          ]),
      ...recorded.notes,
    ],
  };
  if (!site) return found;

  console.error("Rendering the pages again.");
  const read = postsFit ? { pages: posts.pages, prose: report.prose, root: source.root, results, routes } : undefined;
  const served = edition
    ? undefined
    : await checkServedEditions(site, { project, folder: report.folder, report: read });
  const rendering = contentFor(subject, { ...source, editions: served?.editions, ...(!postsFit && { sources: [] }) });
  const rendered = await buildSite(place, { ...rendering, out: join(scratch, "own") });
  const ownSite = edition ? join(scratch, "kept") : rendered;
  if (edition) await writeFiles(ownSite, toFiles(pagesOf(rendered)));
  const pages = checkSite(site, {
    results,
    claims,
    printed: report.prose.printed,
    ownSite,
    byOtherCode: renderer.length > 0,
  });
  return {
    ...{ ...found, ...pages },
    mismatches: [...found.mismatches, ...pages.mismatches, ...(served?.mismatches ?? [])],
    notes: [...found.notes, ...pages.notes, ...(served?.notes ?? [])],
  };
}
