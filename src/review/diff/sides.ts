import { existsSync } from "node:fs";
import { basename, isAbsolute, join, relative, resolve } from "node:path";
import { readArtifacts, SITE_RESULTS } from "../../../analysis/artifacts/read.ts";
import { workFolder } from "../../../analysis/artifacts/work-folder.ts";
import type { Project } from "../../../analysis/config/project.ts";
import { CONFIG_FILE } from "../../../analysis/config/setting-problems.ts";
import { ReportError } from "../../../analysis/core/errors.ts";
import type { AnalyseOptions } from "../../../analysis/pipeline/compute.ts";
import { terminalReporter } from "../../../analysis/pipeline/progress.ts";
import { analyse, writeAnalysis } from "../../analyse.ts";
import { buildCommit, findCommit } from "../checkout.ts";
import type { KindOf } from "../kind.ts";
import type { Side } from "./compare.ts";
import { drawFigures } from "./drawings.ts";

/** Makes a side's artifacts if need be, and says where they are and whose figures draw them. */
type Source = () => Promise<{ folder: string; root: string }>;

function toArguments({ data, focus, quick, threads, cache }: AnalyseOptions): string[] {
  const valued = Object.entries({ data: data && resolve(data), focus, threads });
  const given = valued.flatMap(([name, value]) => (value === undefined ? [] : [`--${name}=${value}`]));
  return [...given, ...(quick ? ["--quick"] : []), ...(cache ? [] : ["--no-cache"])];
}

async function findSource(name: string, project: Project, flags: AnalyseOptions): Promise<Source> {
  const reporter = terminalReporter();
  // Before artifacts, since a project's results/ makes it look like a built site.
  if (resolve(name) === project.root) {
    return async () => {
      const folder = workFolder(project.scratch, "diff").path;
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
        scratch: workFolder(project.scratch, "diff").path,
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

/** A diff is passed on, so it keeps no path that means something only on this machine, such as a temporary one. */
function shownName(name: string): string {
  if (!isAbsolute(name)) return name;
  const fromHere = relative(process.cwd(), name) || ".";
  return fromHere.startsWith("..") || isAbsolute(fromHere) ? basename(name) : fromHere;
}

/** Reads or builds the two sides of a diff, and draws their figures. */
export async function openSides(
  names: string[],
  project: Project,
  flags: AnalyseOptions,
  kindOf: KindOf,
): Promise<Side[]> {
  const sources = await Promise.all(names.map((name) => findSource(name, project, flags)));
  const sides: Side[] = [];
  for (const [index, source] of sources.entries()) {
    const { folder, root } = await source();
    const report = await readArtifacts(folder);
    sides.push({
      ...report,
      name: shownName(names[index]),
      drawings: await drawFigures(root, report, kindOf(report.manifest), index === 0 ? "old" : "new"),
    });
  }
  return sides;
}
