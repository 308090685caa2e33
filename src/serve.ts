import { join, sep } from "node:path";
import { watch } from "chokidar";
import { readArtifacts } from "../analysis/artifacts/read.ts";
import type { Results } from "../analysis/artifacts/types.ts";
import { describeProblem } from "../analysis/errors.ts";
import { startAstro } from "./build/astro.ts";
import { writeSiteFiles } from "./build/files.ts";
import { prepareReport, type SiteOptions } from "./build/prepare.ts";
import type { Report } from "./report.ts";

export interface ServedSite {
  url: string;
  /** Shows the artifacts as they now are. */
  refresh(): Promise<void>;
  close(): Promise<void>;
}

type Change = "prose" | "figures" | "artifacts";

/** Serves the site on loopback, and reloads it when a post or figure changes. Their faults show on every page. */
export async function serveSite(options: SiteOptions & { port?: number }): Promise<ServedSite> {
  const { root, scratch } = options.project;
  const astro = await startAstro(scratch, "development");
  const filesDir = join(astro.workspace, "files");
  let results: Results | undefined;
  let figures: Report["figures"] = {};

  const show = async (change: Change): Promise<string> => {
    if (!results || change === "artifacts") results = await readArtifacts(options.artifactsDir);
    const drawn = change === "prose" ? figures : {};
    const { report, problems } = await prepareReport(options, results, drawn);
    const faults = problems.map(describeProblem);
    if (faults.length) console.error(faults.join("\n"));
    const banners = faults.map((text) => ({ id: "fault", tone: "warning" as const, title: "Fault.", text }));
    report.banners.unshift(...banners);
    const { url = "" } = await astro.ask({ command: "serve", report, filesDir, port: options.port });
    figures = Object.fromEntries(Object.entries(report.figures).filter(([, { status }]) => status === "drawn"));
    if (change !== "prose" || Object.keys(figures).some((id) => !drawn[id]))
      await writeSiteFiles(report, root, filesDir);
    return url;
  };

  let queue: Promise<unknown> = Promise.resolve();
  const enqueue = (change: Change): Promise<string> => {
    const shown = queue.then(() => show(change));
    queue = shown.catch(() => undefined);
    return shown;
  };

  const [content, assets] = [join(root, "content"), join(root, "public")];
  const watcher = watch([content, assets], {
    ignoreInitial: true,
    awaitWriteFinish: { stabilityThreshold: 40, pollInterval: 10 },
  });
  watcher.on("all", (_event, path) => {
    const isProse = /\.(mdx|yaml)$/.test(path);
    if (!isProse && ![join(content, "figures"), assets].some((folder) => path.startsWith(folder + sep))) return;
    enqueue(isProse ? "prose" : "figures").catch((error: Error) => console.error(error.message));
  });
  const close = async (): Promise<void> => {
    await watcher.close();
    await queue;
    await astro.stop();
  };

  try {
    return { url: await enqueue("artifacts"), refresh: async () => void (await enqueue("artifacts")), close };
  } catch (error) {
    await close();
    throw error;
  }
}
