import type { Prose } from "../analysis/artifacts/types.ts";
import { writeArtifacts } from "../analysis/artifacts/write.ts";
import type { Project } from "../analysis/config/project.ts";
import { ReportError } from "../analysis/core/errors.ts";
import { type AnalyseOptions, type Computed, compute } from "../analysis/pipeline/compute.ts";
import { inputFiles } from "../analysis/pipeline/inputs.ts";

export interface Analysis extends Computed {
  prose: Prose;
}

/** Runs a project's studies and reads its posts against the results. It writes nothing but the cache. */
export async function analyse(project: Project, options: AnalyseOptions = {}): Promise<Analysis> {
  const computed = await compute(project, options);
  if (options.only) return { ...computed, prose: { claims: [], printed: [] } };
  // Loaded late: the Markdown and TeX parsers are slow to start, and a run with `only` does without them.
  const { prose, problems } = (await import("./site/registry.ts")).readSitePages({ ...project, results: computed });
  if (problems.length > 0) throw new ReportError(problems);
  return { ...computed, prose };
}

/** Writes an analysis into a folder, with the inputs that it takes to recompute it. */
export function writeAnalysis(folder: string, analysis: Analysis): Promise<void> {
  return writeArtifacts(folder, analysis, { files: inputFiles(analysis.inputs) });
}
