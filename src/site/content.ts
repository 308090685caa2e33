import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { globSync } from "tinyglobby";
import { readArtifacts } from "../../analysis/artifacts/read.ts";
import type { Files } from "../../analysis/artifacts/write.ts";
import { jsonFiles } from "../../analysis/artifacts/write.ts";
import type { Project } from "../../analysis/config/project.ts";
import { openCache } from "../../analysis/pipeline/cache.ts";
import { type AnalyseOptions, compute } from "../../analysis/pipeline/compute.ts";
import { inputFiles } from "../../analysis/pipeline/inputs.ts";
import { openEditions } from "../editions/changes.ts";
import { readEditions } from "../editions/read.ts";
import type { SiteContent } from "./site.ts";

/** Runs a project's analysis, for its site. */
export async function analysedContent(project: Project, options: AnalyseOptions): Promise<SiteContent> {
  // First, so that a damaged edition is reported before minutes of work.
  const published = await readEditions(project.home);
  const { inputs, ...results } = await compute(project, options);
  const cells = [inputs, ...inputs.others].map(({ snapshot }) => snapshot);
  const editions = await openEditions(published, project, cells);
  const { title, url: siteUrl, authors = [] } = project.config.site;
  const { root, config } = project;
  // The analysis has said so if the cache cannot be written.
  const cache = options.cache === false ? undefined : openCache(project.scratch, () => {});
  const carried = jsonFiles(inputFiles(inputs));
  return { root, config, cache, results, editions, carried, title, siteUrl, profile: { authors } };
}

export function filesIn(folder: string, pattern = "**"): Files {
  const root = resolve(folder);
  const paths = globSync(pattern, { cwd: root }).sort();
  return Object.fromEntries(paths.map((path) => [path, () => readFileSync(join(root, path))]));
}

/** A folder of artifacts, for a site that shows them as they are. */
export async function storedContent(path: string): Promise<Pick<SiteContent, "results" | "carried">> {
  const { manifest, values, tables, folder } = await readArtifacts(path);
  return { results: { manifest, values, tables }, carried: filesIn(folder) };
}
