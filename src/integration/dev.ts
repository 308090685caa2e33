import { dirname, join, relative, resolve, sep } from "node:path";
import { setTimeout } from "node:timers/promises";
import { lookup } from "mrmime";
import { globSync } from "tinyglobby";
import type { ViteDevServer } from "vite";
import type { Project } from "../../analysis/config/project.ts";
import { describeProblem } from "../../analysis/core/errors.ts";
import { describeFailure } from "../../analysis/core/failure.ts";
import { snapshotFolders } from "../../analysis/pipeline/data.ts";
import { escapeXml } from "../figure/svg/tree.ts";
import { prepareSite, type Reusable } from "../site/prepare.ts";
import { type Site, type SiteContent, showSite } from "../site/site.ts";
import { COMPONENTS_MODULE, componentFiles } from "./components.ts";

export interface DevSource {
  base: string;
  data?: string;
  openProject(): Promise<Project>;
  analyse(project: Project, signal: AbortSignal): Promise<SiteContent>;
}

/** What an edit makes stale. Each includes those before it. */
const STALE = { nothing: 0, prose: 1, figures: 2, results: 3 };
/** An editor's save is several events, and a copied file takes a moment to be whole. */
const SETTLE_MILLISECONDS = { prose: 15, other: 120 };

/** Anything that a study could read counts as an input. The cache then decides what is run again. */
function staleAfter(path: string): number {
  if (/(^|\/)(node_modules|\.[^./][^/]*)\/|^(dist|artifacts|results|tests|docs)\//.test(path)) return STALE.nothing;
  if (/^(content\/(posts|pages|fonts|changes)|public|src\/pages)\/|^content\/[^/]*\.yaml$/.test(path))
    return STALE.prose;
  if (/^(content\/figures|src)\//.test(path)) return STALE.figures;
  // A folder, a note or an editor's own file is no input.
  return /\.\w+$/.test(path) && !/(^|\/)\.[^/]*$|\.(mdx?|log|tmp|sw.|bak|pdf|html|pyc)$/i.test(path)
    ? STALE.results
    : STALE.nothing;
}

let served = "/";

/** The base of the running server, which the Astro config may have set. */
export function servedBase(): string {
  return served;
}

function failurePage(text: string): string {
  const head = '<meta charset="utf-8"><meta name="color-scheme" content="light dark"><title>Error</title>';
  const body = `<h1>The report cannot be built</h1><pre style="white-space:pre-wrap">${escapeXml(text)}</pre>`;
  return `<!doctype html><html lang="en">${head}<script type="module" src="/@vite/client"></script>${body}</html>`;
}

/**
 * Keeps the site in step with the files. A fault in a post or a figure is listed above every page, and the rest is
 * shown. Any other failure takes the place of the pages, since their results would be stale.
 */
export async function followEdits(
  server: ViteDevServer,
  { base, data, openProject, analyse }: DevSource,
): Promise<void> {
  let [root, stale, run, shape] = [server.config.root, STALE.results, new AbortController(), ""];
  let kept: Reusable = {};
  served = base;
  let [content, site, failure]: [SiteContent?, Site?, string?] = [];

  async function analyseAfresh(signal: AbortSignal): Promise<SiteContent> {
    const project = await openProject();
    const own = data ?? (project.config.data && resolve(project.root, project.config.data));
    root = project.root;
    // The tables of models and of benchmarks lie beside a file of scores, unless the config says where.
    const beside = own && globSync("{models,benchmarks}.*", { cwd: dirname(resolve(own)), absolute: true });
    const inputs = [own && resolve(own), beside, project.config.input?.sideTables].flat();
    server.watcher.add([root, ...snapshotFolders(project), ...inputs.flatMap((path) => path || [])]);
    return analyse(project, signal);
  }

  async function update(): Promise<void> {
    const [level, { signal }] = [stale, run];
    if (level === STALE.nothing) return;
    stale = STALE.nothing;
    try {
      if (level === STALE.results) content = undefined;
      if (level >= STALE.figures) kept = {};
      content ??= await analyseAfresh(signal);
      const prepared = await prepareSite(content, base, kept);
      const faults = prepared.problems.map(describeProblem);
      [site, failure] = [prepared.site, undefined];
      site.banners = [
        ...faults.map((text) => ({ id: "fault", tone: "warning" as const, title: "Fault.", text })),
        ...site.banners,
      ];
      showSite(site);
      reshape(JSON.stringify([componentFiles(), [...site.pages, ...site.routes].map(({ route }) => route)]));
      if (level >= STALE.figures) for (const warning of prepared.warnings) console.error(`warning: ${warning}`);
      if (faults.length > 0) console.error(faults.join("\n"));
      else if (level === STALE.results) console.log("The site is up to date.");
    } catch (error) {
      if (signal.aborted) return;
      failure = describeFailure(error);
      console.error(failure);
    }
    server.ws.send({ type: "full-reload" });
  }

  /** Astro keeps its list of routes and its compiled components until it sees a file change. */
  function reshape(next: string): void {
    if (next === shape) return;
    shape = next;
    const module = server.moduleGraph.getModuleById(COMPONENTS_MODULE);
    if (module) server.moduleGraph.invalidateModule(module);
    server.watcher.emit("change", join(root, "routes"));
  }

  let updated = update();
  server.watcher.on("all", (_event, path) => {
    const level = staleAfter(
      relative(root, path)
        .replaceAll(sep, "/")
        .replace(/^\.\.\/.*\//, "../"),
    );
    if (level === STALE.nothing) return;
    if (level === STALE.results) {
      run.abort();
      run = new AbortController();
    }
    stale = Math.max(stale, level);
    updated = updated
      .then(() => setTimeout(SETTLE_MILLISECONDS[level === STALE.prose ? "prose" : "other"]))
      .then(update);
  });
  server.middlewares.use(async (request, response, next) => {
    await updated;
    const path = decodeURI(new URL(request.url ?? "/", "http://localhost").pathname)
      .replace(base, "/")
      .slice(1);
    if (failure && !/^@|\.\w+$/.test(path))
      return response.writeHead(500, { "content-type": "text/html" }).end(failurePage(failure));
    const file = path.replace(/\/$/, "/index.html");
    if (!site || !Object.hasOwn(site.files, file)) return next();
    response.writeHead(200, { "content-type": lookup(file) ?? "text/plain" }).end(await site.files[file]());
  });
  await updated;
}
