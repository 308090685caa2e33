import { existsSync, realpathSync } from "node:fs";
import { cp } from "node:fs/promises";
import { dirname, join, posix, relative, sep } from "node:path";
import { withTemporaryFolder } from "../../analysis/artifacts/folder.ts";
import { readArtifacts } from "../../analysis/artifacts/read.ts";
import type { Results } from "../../analysis/artifacts/types.ts";
import { writeArtifacts } from "../../analysis/artifacts/write.ts";
import { findProject, type Project } from "../../analysis/config/project.ts";
import { readProse } from "../../analysis/prose/index.ts";
import { compareCode, hasCodeChanged } from "../../analysis/review/diff/setup.ts";
import type { Findings, Report } from "../../analysis/review/kind.ts";
import { TOLERANCE } from "../../analysis/review/tolerance.ts";
import { checkClaims, decideClaims } from "../../analysis/review/verify/claims.ts";
import { checkResults, correctResults } from "../../analysis/review/verify/results.ts";
import { checkSite, findAddress, hasPages, type SiteFindings, type Truth } from "../../analysis/review/verify/site.ts";
import { count } from "../../analysis/review/words.ts";
import { tidy } from "../../analysis/review/write/blocks.ts";
import { describeCode } from "../../analysis/review/write/outline.ts";
import type { SiteOptions } from "../../src/build/prepare.ts";
import { renderSite } from "../../src/render.ts";
import { terminalReporter } from "../progress.ts";
import { kindOf } from "./kinds.ts";
import { listMismatches } from "./mismatches.ts";
import { temporaryFolder } from "./scratch.ts";

/** Loading a project runs its config, so the search for one never starts inside the folder under test. */
function findTrustedProject(dir: string): Promise<Project> {
  const suspect = realpathSync(dir);
  const isInside = join(process.cwd(), sep).startsWith(join(suspect, sep));
  return findProject(isInside ? dirname(suspect) : process.cwd());
}

function noteCode(report: Report, recomputed: Results): string[] {
  const code = compareCode(report.manifest, recomputed.manifest);
  if (!hasCodeChanged(code)) return [];
  return [
    `The code that runs this check differs from the code that built it: ${describeCode(code)}. A mismatch may be due to that.`,
  ];
}

/** How the project would render a report. A folder that the report names lends only its images, so no code runs from it. */
async function siteOptions(report: Report, project: Project): Promise<Omit<SiteOptions, "artifactsDir">> {
  const { title } = project.config.site;
  const { root: lender, ...own } = (await kindOf(report.manifest).site?.(report)) ?? {};
  if (lender === undefined) return { project, title, ...own };
  const root = temporaryFolder(project, "verify");
  if (existsSync(join(lender, "public")))
    await cp(join(lender, "public"), join(root, "public"), { recursive: true, dereference: true });
  return { project: { root, scratch: project.scratch }, title, ...own };
}

/** Renders the site again from results that are known to be right, and reads the two side by side. */
function checkPages(
  site: string,
  report: Report,
  truth: Omit<Truth, "ownSite">,
  options: Omit<SiteOptions, "artifactsDir">,
): Promise<SiteFindings> {
  return withTemporaryFolder(async (scratch) => {
    const [artifactsDir, ownSite] = [join(scratch, "results"), join(scratch, "site")];
    // Without following links, what is written next could go through one to a file elsewhere.
    await cp(report.folder, artifactsDir, { recursive: true, dereference: true });
    await writeArtifacts(artifactsDir, { ...truth.results, prose: report.prose });
    await renderSite({ ...options, artifactsDir, outDir: ownSite, ...findAddress(site) });
    return checkSite(site, { ...truth, ownSite });
  });
}

async function examine(dir: string, report: Report, threads?: number): Promise<Findings & Partial<SiteFindings>> {
  const kind = kindOf(report.manifest);
  const project = await findTrustedProject(dir);
  const recomputed = await kind.recompute(report, project, { threads, reporter: terminalReporter() });
  const results = correctResults(recomputed.results, report);
  const site = await siteOptions(report, project);
  const routes = site.profile?.routes?.map(({ route }) => route);
  const posts = await readProse(site.project.root, results, {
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
  const pages = isSite ? await checkPages(dir, report, truth, postsFit ? site : { ...site, sources: [] }) : undefined;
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
export async function runVerify(dir: string, threads?: number): Promise<boolean> {
  const report = await readArtifacts(dir);
  const { mismatches, notes, checked } = await examine(dir, report, threads);
  const { values, tables, prose } = report;
  const artifacts = [
    count(Object.keys(values).length, "value"),
    count(Object.keys(tables).length, "table"),
    count(prose.claims.length, "claim"),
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
