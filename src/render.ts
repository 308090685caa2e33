import { readArtifacts } from "../analysis/artifacts/read.ts";
import { ReportError } from "../analysis/errors.ts";
import { prepareReport, type SiteOptions } from "./build/prepare.ts";
import { buildSite } from "./build/site.ts";

export type { SiteOptions };

/** Renders a folder of artifacts into `outDir`, with a copy of them under `results/`. */
export async function renderSite(options: SiteOptions & { outDir: string }): Promise<void> {
  await buildSite(options, async () => {
    const { manifest, values, tables, folder } = await readArtifacts(options.artifactsDir);
    const { report, problems } = await prepareReport(
      { ...options, artifactsDir: folder },
      { manifest, values, tables },
    );
    if (problems.length) throw new ReportError(problems);
    return report;
  });
}
