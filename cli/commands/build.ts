import { join } from "node:path";
import type { Command } from "commander";
import { ReportError } from "../../analysis/errors.ts";
import { type AnalysisFlags, addAnalysisOptions, notEmpty } from "../options.ts";
import { terminalReporter } from "../progress.ts";
import { claimProblem, failedClaims, summarise } from "../summary.ts";

interface Flags extends AnalysisFlags {
  out?: string;
  base: string;
  strict?: boolean;
}

async function run({ strict, ...flags }: Flags): Promise<void> {
  if (strict && flags.quick) {
    throw new ReportError({
      message: "--strict is for publishing, which needs every replicate.",
      hint: "Leave out --quick.",
    });
  }
  const kit = await import("../toolkit.ts");
  const base = (await import("../../src/build/prepare.ts")).normalizeBase(flags.base);
  const project = await kit.findProject();
  const out = flags.out ?? kit.shownPath(join(project.home, "dist"));
  await kit.checkReplaceable(out);
  const analysis = await kit.analyse(project, { ...flags, sample: !strict, reporter: terminalReporter() });
  if (strict && failedClaims(analysis).length > 0) {
    const hint = "--strict publishes no such claim. Correct its sentence or its test, or give it another wording.";
    throw new ReportError(failedClaims(analysis).map((claim) => ({ ...claimProblem(claim), hint })));
  }
  console.error("Rendering the site.");
  const { renderSite } = await import("../../src/render.ts");
  const { title, url: siteUrl } = project.config.site;
  await kit.withTemporaryFolder(async (artifactsDir) => {
    await kit.writeAnalysis(artifactsDir, analysis);
    await kit.replaceFolder(out, (outDir) => renderSite({ project, artifactsDir, outDir, base, siteUrl, title }));
  });
  summarise(analysis, out);
}

export function register(program: Command): void {
  addAnalysisOptions(program.command("build"))
    .description("run the studies and render the site")
    .option("--out <dir>", "where the site goes (default: dist, in the project)", notEmpty)
    .option("--base <path>", "the path under which the site will be served", "/")
    .option("--strict", "for publishing: refuse a claim with no true wording, --quick and the built-in sample")
    .action(run);
}
