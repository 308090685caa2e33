import { once } from "node:events";
import { join } from "node:path";
import { replaceFolder, withTemporaryFolder } from "../../analysis/artifacts/folder.ts";
import { findProject, type Project } from "../../analysis/config/project.ts";
import { compute, writeAnalysis } from "../../analysis/pipeline/analyse.ts";
import { readProse } from "../../analysis/prose/index.ts";
import { normalizeBase } from "../../src/build/prepare.ts";
import { serveSite } from "../../src/serve.ts";
import { describeFailure } from "../failure.ts";
import type { AnalysisFlags } from "../options.ts";
import { terminalReporter } from "../progress.ts";
import { watchInputs } from "./watch.ts";

export interface DevOptions extends AnalysisFlags {
  port: number;
  base: string;
}

/** Faults in the posts do not stop it, as the server shows them on the page while they are mended. */
async function writeResults(
  project: Project,
  flags: AnalysisFlags,
  target: string,
  signal: AbortSignal,
): Promise<void> {
  const computed = await compute(project, { ...flags, signal, reporter: terminalReporter() });
  const { prose } = await readProse(project.root, computed);
  await replaceFolder(target, (folder) => writeAnalysis(folder, { ...computed, prose }));
}

/** Serves the site until the process is ended. After a failed rerun the last good results stay on show. */
export async function serve({ port, base: path, ...flags }: DevOptions): Promise<void> {
  const base = normalizeBase(path);
  const project = await findProject();
  await withTemporaryFolder(async (temporary) => {
    const artifactsDir = join(temporary, "results");
    let run = new AbortController();
    const watcher = await watchInputs(project, flags.data, () => run.abort());
    try {
      await writeResults(project, flags, artifactsDir, new AbortController().signal);
      const { title, url: siteUrl } = project.config.site;
      const server = await serveSite({ project, artifactsDir, port, base, siteUrl, title });
      console.log(`Serving ${server.url} (Ctrl+C stops it).`);
      for (;;) {
        if (!run.signal.aborted) await once(run.signal, "abort");
        run = new AbortController();
        try {
          const edited = await findProject();
          watcher.follow(edited);
          await writeResults(edited, flags, artifactsDir, run.signal);
          await server.refresh();
          console.log("The site is up to date.");
        } catch (error) {
          if (!run.signal.aborted) console.error(describeFailure(error));
        }
      }
    } finally {
      await watcher.close();
    }
  });
}
