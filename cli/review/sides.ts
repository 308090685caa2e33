import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { readArtifacts, SITE_RESULTS } from "../../analysis/artifacts/read.ts";
import { CONFIG_FILE } from "../../analysis/config/finder.ts";
import type { Project } from "../../analysis/config/project.ts";
import { ReportError } from "../../analysis/errors.ts";
import { analyse, writeAnalysis } from "../../analysis/pipeline/analyse.ts";
import { buildCommit, findCommit } from "../../analysis/review/checkout.ts";
import type { Side } from "../../analysis/review/diff/compare.ts";
import type { AnalysisFlags } from "../options.ts";
import { terminalReporter } from "../progress.ts";
import { drawFigures } from "./drawings.ts";
import { temporaryFolder } from "./scratch.ts";

/** Makes a side's artifacts if need be, and says where they are and whose figures draw them. */
type Source = () => Promise<{ folder: string; root: string }>;

function toArguments({ data, focus, quick, threads, cache }: AnalysisFlags): string[] {
  const valued = Object.entries({ data: data && resolve(data), focus, threads });
  const given = valued.flatMap(([name, value]) => (value === undefined ? [] : [`--${name}=${value}`]));
  return [...given, ...(quick ? ["--quick"] : []), ...(cache ? [] : ["--no-cache"])];
}

async function findSource(name: string, project: Project, flags: AnalysisFlags): Promise<Source> {
  const reporter = terminalReporter();
  // Before artifacts, since a project's results/ makes it look like a built site.
  if (resolve(name) === project.root) {
    return async () => {
      const folder = temporaryFolder(project, "diff");
      await writeAnalysis(folder, await analyse(project, { ...flags, reporter }));
      return { folder, root: project.root };
    };
  }
  if (existsSync(join(name, CONFIG_FILE))) {
    throw new ReportError({
      message: `${name} is another project, not its artifacts.`,
      hint: "Run `eci-report analyse --out DIR` there, and give DIR.",
    });
  }
  const hasArtifacts = ["", SITE_RESULTS].some((folder) => existsSync(join(name, folder, "manifest.json")));
  const commit = hasArtifacts ? null : await findCommit(project.home, name);
  if (commit) {
    return () =>
      buildCommit(project, {
        ref: name,
        commit,
        scratch: temporaryFolder(project, "diff"),
        args: toArguments(flags),
        reporter,
      });
  }
  if (!existsSync(name)) {
    throw new ReportError({
      message: `${name} is neither a folder nor a git ref.`,
      hint: "Give a folder that `analyse`, `build` or `scorecard` wrote, a branch, tag or commit, or . for the project as it stands.",
    });
  }
  // Read now, so that a fault in it is reported before the other side is built.
  const { folder } = await readArtifacts(name);
  return async () => ({ folder, root: project.root });
}

/** Reads or builds the two sides of a diff, and draws their figures. */
export async function openSides(names: string[], project: Project, flags: AnalysisFlags): Promise<Side[]> {
  const sources = await Promise.all(names.map((name) => findSource(name, project, flags)));
  const sides: Side[] = [];
  for (const [index, source] of sources.entries()) {
    const { folder, root } = await source();
    const report = await readArtifacts(folder);
    sides.push({
      ...report,
      name: names[index],
      drawings: await drawFigures(root, report, index === 0 ? "old" : "new"),
    });
  }
  return sides;
}
