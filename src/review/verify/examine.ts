import { realpathSync } from "node:fs";
import { dirname, join, posix, relative, sep } from "node:path";
import { withTemporaryFolder } from "../../../analysis/artifacts/folder.ts";
import { readArtifacts } from "../../../analysis/artifacts/read.ts";
import type { Results } from "../../../analysis/artifacts/types.ts";
import { workFolder } from "../../../analysis/artifacts/work-folder.ts";
import { artifactFiles, writeFiles } from "../../../analysis/artifacts/write.ts";
import { findProject, type Project } from "../../../analysis/config/project.ts";
import { count } from "../../../analysis/core/words.ts";
import { terminalReporter } from "../../../analysis/pipeline/progress.ts";
import { compareCode, hasCodeChanged } from "../../changes/setup.ts";
import { TOLERANCE } from "../../changes/tolerance.ts";
import { buildSite } from "../../integration/run.ts";
import { readPages } from "../../prose/pages.ts";
import { filesIn } from "../../site/content.ts";
import type { SiteContent } from "../../site/site.ts";
import type { Findings, KindOf, ReportKind, StoredReport } from "../kind.ts";
import { listMismatches } from "../mismatches.ts";
import { tidy } from "../write/blocks.ts";
import { describeCode } from "../write/outline.ts";
import { checkClaims, decideClaims } from "./claims.ts";
import { checkResults, correctResults } from "./results.ts";
import { checkSite, findAddress, hasPages, type SiteFindings, type Truth } from "./site.ts";

type OwnContent = Omit<SiteContent, "results" | "carried">;

/** Loading a project runs its config, so the search for one never starts inside the folder under test. */
function findTrustedProject(dir: string): Promise<Project> {
  const suspect = realpathSync(dir);
  const isInside = join(process.cwd(), sep).startsWith(join(suspect, sep));
  return findProject(isInside ? dirname(suspect) : process.cwd());
}

function noteCode(report: StoredReport, recomputed: Results): string[] {
  const code = compareCode(report.manifest, recomputed.manifest);
  if (!hasCodeChanged(code)) return [];
  return [
    `The code that runs this check differs from the code that built it: ${describeCode(code)}. A mismatch may be due to that.`,
  ];
}

/** How the project would render a report. A folder that the report names lends only its images, so no code runs from it. */
async function siteOf(
  report: StoredReport,
  kind: ReportKind,
  project: Project,
): Promise<{ place: Project; content: OwnContent }> {
  const { title } = project.config.site;
  const own = kind.site?.(report);
  if (!own) return { place: project, content: { root: project.root, title } };
  const { path: root } = workFolder(project.scratch, "verify");
  await writeFiles(root, filesIn(own.root, "public/**"));
  return { place: { ...project, root, borrowed: true }, content: { title, ...own, root } };
}

/** Renders the site again from results that are known to be right, and reads the two side by side. */
function checkPages(
  site: string,
  report: StoredReport,
  truth: Omit<Truth, "ownSite">,
  place: Project,
  own: OwnContent,
): Promise<SiteFindings> {
  return withTemporaryFolder(async (scratch) => {
    const { results } = truth;
    const { base, siteUrl } = findAddress(site);
    const carried = { ...filesIn(report.folder), ...artifactFiles({ ...results, prose: report.prose }) };
    const ownSite = await buildSite(place, {
      content: { ...own, results, carried, siteUrl },
      base,
      out: join(scratch, "site"),
    });
    return checkSite(site, { ...truth, ownSite });
  });
}

async function examine(
  dir: string,
  report: StoredReport,
  kind: ReportKind,
  threads?: number,
): Promise<Findings & Partial<SiteFindings>> {
  const project = await findTrustedProject(dir);
  const recomputed = await kind.recompute(report, project, { threads, reporter: terminalReporter() });
  const results = correctResults(recomputed.results, report);
  const { place, content: site } = await siteOf(report, kind, project);
  const routes = site.profile?.routes?.map(({ route }) => route);
  const posts = readPages(site.root, results, {
    sources: site.sources,
    routes,
    figures: Object.keys(site.figures ?? {}),
  });
  const postsFit = posts.problems.length === 0;
  const own = postsFit ? posts.prose.claims : [];
  const claims = decideClaims(report.prose.claims, own, results);
  const recorded = checkClaims(report.prose, claims, own, results);

  const within = relative(dir, report.folder);
  const truth = { results, claims, printed: report.prose.printed };
  const isSite = within !== "" || hasPages(dir);
  if (isSite) console.error("Rendering the pages again.");
  const pages = isSite
    ? await checkPages(dir, report, truth, place, postsFit ? site : { ...site, sources: [] })
    : undefined;
  const inArtifacts = [...recomputed.mismatches, ...checkResults(recomputed.results, report), ...recorded.mismatches];
  return {
    checked: pages?.checked,
    mismatches: [
      ...inArtifacts.map(({ file, message }) => ({ file: posix.join(within, file), message })),
      ...(pages?.mismatches ?? []),
    ],
    notes: [
      ...recomputed.notes,
      ...noteCode(report, recomputed.results),
      ...(postsFit
        ? []
        : [
            "This project's posts do not fit its results. To check its text in full, run this in the project that built it.",
          ]),
      ...recorded.notes,
      ...(pages?.notes ?? []),
    ],
  };
}

/** Prints what it checked and found, and returns whether all is as it should be. */
export async function runVerify(dir: string, kindOf: KindOf, threads?: number): Promise<boolean> {
  const report = await readArtifacts(dir);
  const { mismatches, notes, checked } = await examine(dir, report, kindOf(report.manifest), threads);
  const { values, tables, prose } = report;
  const artifacts = [
    count(Object.keys(values).length, "value"),
    count(Object.keys(tables).length, "table"),
    count(prose.claims.filter(({ context }) => !context).length, "claim"),
  ];
  const pages = checked
    ? `${count(checked.numbers, "marked number")} and the other text of ${count(checked.pages, "page")}, and ${count(checked.figureFiles, "file")} of figures`
    : "it has no pages";
  const lines = [
    ...listMismatches(dir, mismatches).map((line) => `mismatch: ${line}`),
    ...notes.map((note) => `note: ${tidy(note)}`),
    `Checked ${artifacts.join(", ")}; ${pages}.`,
    `Tolerance: ${TOLERANCE}.`,
    mismatches.length > 0
      ? `Not verified: ${count(mismatches.length, "mismatch", "mismatches")}.`
      : `Verified: the results in ${dir} follow from the data and settings that it carries.`,
  ];
  console.log(lines.join("\n"));
  return mismatches.length === 0;
}
