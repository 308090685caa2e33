import { resolve } from "node:path";
import { readArtifacts } from "../analysis/artifacts/read.ts";
import { ReportError } from "../analysis/errors.ts";
import { startAstro } from "./build/astro.ts";
import { writeSiteFiles } from "./build/files.ts";
import { readReport, type SiteOptions, withFigures } from "./build/prepare.ts";

export type { SiteOptions };

/**
 * Renders a folder of artifacts into `outDir`, with a copy of them under `results/`. Two processes share the work:
 * while Astro compiles the pages, this one draws the figures, and it writes their files while Astro fills the pages in.
 */
export async function renderSite(options: SiteOptions & { outDir: string }): Promise<void> {
  const outDir = resolve(options.outDir);
  const astro = await startAstro(options.project.scratch, "production");
  try {
    const { manifest, values, tables, folder } = await readArtifacts(options.artifactsDir);
    const read = readReport({ ...options, artifactsDir: folder }, { manifest, values, tables });
    const pages = Promise.allSettled([astro.ask({ command: "build", report: read.report, outDir })]);
    const { report, problems } = await withFigures(read, options);
    if (problems.length) throw new ReportError(problems);
    astro.sendFigures(report.figures);
    const files = Promise.allSettled([writeSiteFiles(report, options.project.root, outDir)]);
    // Both must have ended before the caller may remove the folder.
    for (const outcome of [...(await files), ...(await pages)]) if (outcome.status === "rejected") throw outcome.reason;
  } finally {
    await astro.stop();
  }
}
