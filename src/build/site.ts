import { resolve } from "node:path";
import type { Report } from "../report.ts";
import { startAstro } from "./astro.ts";
import { writeSiteFiles } from "./files.ts";
import type { SiteOptions } from "./prepare.ts";

/** Writes the site of the report that `prepare` gives, while Astro starts. */
export async function buildSite(
  options: SiteOptions & { outDir: string },
  prepare: () => Promise<Report>,
): Promise<void> {
  const outDir = resolve(options.outDir);
  const astro = await startAstro(options.project.scratch, "production");
  try {
    const report = await prepare();
    // Both must have ended before the caller may remove the folder.
    const outcomes = await Promise.allSettled([
      astro.ask({ command: "build", report, outDir }),
      writeSiteFiles(report, options.project.root, outDir),
    ]);
    for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
  } finally {
    await astro.stop();
  }
}
