import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { AstroConfig, AstroIntegration } from "astro";
import { globSync } from "tinyglobby";
import { markFolder } from "../../analysis/artifacts/marker.ts";
import { writeFiles } from "../../analysis/artifacts/write.ts";
import { loadProject, type Project } from "../../analysis/config/project.ts";
import { isReportError, ReportError } from "../../analysis/core/errors.ts";
import { PACKAGE_ROOT } from "../../analysis/core/package.ts";
import { noCache } from "../../analysis/pipeline/cache.ts";
import { terminalReporter } from "../../analysis/pipeline/progress.ts";
import { type Memo, memoIn } from "../figure/memo.ts";
import { normalizeBase } from "../site/addresses.ts";
import { analysedContent } from "../site/content.ts";
import { prepareSite } from "../site/prepare.ts";
import { currentSite, type Site, type SiteContent, showSite } from "../site/site.ts";
import { refuseQuick, refuseUnsound } from "../site/strict.ts";
import { componentsPlugin } from "./components.ts";
import { followEdits } from "./dev.ts";
import { indexSite } from "./search.ts";
import { sharedModulesPlugin } from "./shared-modules.ts";
import { sitemapFor, writeSitemap } from "./sitemap.ts";

/** What the flags of the same names do for `eci-report build`. */
export interface ReportOptions {
  data?: string;
  focus?: string;
  quick?: boolean;
  threads?: number;
  cache?: boolean;
  strict?: boolean;
}

/** What a command adds when it runs Astro itself. */
export interface Invocation {
  /** The report, where Astro's root is a scratch folder. */
  project?: () => Promise<Project>;
  /** Results to show in place of the project's analysis. */
  content?: SiteContent;
  /** Is given the analysed report and the config's base, and gives what to render instead. */
  adapt?(content: SiteContent, base: string): Promise<{ content: SiteContent; base: string }>;
  /** The path of the PDF that the pages link to, and what writes it into the rendered site. */
  pdf?: { path: string; write(folder: string, site: Site): Promise<void> };
  /** Is told the folder that the config asks for, and gives the one to build in. */
  redirect?(outDir: string): Promise<string>;
}

/** A hook of our own, by which the instances in one config find each other. */
type Instance = () => { options: ReportOptions; invocation?: Invocation };

const NAME = "eci-report";
const INSTANCE = "eci-report:instance";

/** Astro prints an error's stack, which says nothing to an author. */
async function withoutStack<T>(work: Promise<T>): Promise<T> {
  return work.catch((error) => Promise.reject(isReportError(error) ? Object.assign(error, { stack: "" }) : error));
}

/** An author's own page of the same name comes first. */
function ownRoutes({ srcDir }: AstroConfig): { pattern: string; entrypoint: string }[] {
  const pages = fileURLToPath(new URL("pages/", srcDir));
  const isTaken = (name: string): boolean =>
    name === "404" ? globSync("404.*", { cwd: pages }).length > 0 : existsSync(join(pages, `${name}.astro`));
  const names = ["[...route]", "404"].filter((name) => !isTaken(name));
  return names.map((name) => ({ pattern: `/${name}`, entrypoint: join(PACKAGE_ROOT, `src/pages/${name}.astro`) }));
}

export function reportIntegration(given: ReportOptions, invocation?: Invocation): AstroIntegration {
  let hooks: AstroIntegration["hooks"] = {};
  const setUp: AstroIntegration["hooks"]["astro:config:setup"] = async (setup) => {
    const { config, command, updateConfig, injectRoute } = setup;
    const all = config.integrations.flatMap((other) => (other.hooks[INSTANCE] as Instance | undefined)?.() ?? []);
    // A command brings an instance of its own, which takes over the config's with its options.
    if (command === "preview" || (!invocation && all.some((other) => other.invocation))) return;
    if (config.build.format === "file")
      throw new ReportError('eci-report needs Astro\'s build.format to be "directory".');
    const options: ReportOptions = Object.assign({}, ...all.map((instance) => instance.options));
    const base = normalizeBase(config.base);
    const openProject = invocation?.project ?? (() => loadProject(fileURLToPath(config.root)));
    const analyse = async (project: Project, signal?: AbortSignal): Promise<SiteContent> => {
      const settings = { ...options, signal, sample: !options.strict, reporter: terminalReporter() };
      const content = await analysedContent(project, settings);
      return { ...content, siteUrl: config.site ?? content.siteUrl };
    };

    for (const route of ownRoutes(config)) injectRoute(route);
    updateConfig({ vite: { plugins: [componentsPlugin(), sharedModulesPlugin()] } });
    if (command === "dev")
      hooks = {
        "astro:server:setup": ({ server }) => followEdits(server, { base, data: options.data, openProject, analyse }),
      };
    if (command === "build") {
      refuseQuick(options);
      const outDir = await invocation?.redirect?.(fileURLToPath(config.outDir));
      const content = invocation?.content ?? (await analyse(await openProject()));
      const adapted = (await invocation?.adapt?.(content, base)) ?? { content, base };
      const { site, problems, warnings } = await prepareSite(
        { pdf: invocation?.pdf?.path, ...adapted.content },
        adapted.base,
      );
      if (site.base !== base) updateConfig({ base: site.base });
      for (const warning of warnings) console.error(`warning: ${warning}`);
      if (problems.length > 0) throw new ReportError(problems);
      if (options.strict) refuseUnsound(site);
      showSite(site);
      updateConfig({ ...(outDir && { outDir: new URL(`${pathToFileURL(outDir)}/`) }), ...sitemapFor(site, config) });
      const memo = memoIn(content.cache ?? noCache);
      hooks = { "astro:build:setup": keepAllCode, "astro:build:done": ({ dir }) => finish(fileURLToPath(dir), memo) };
    }
    // Added last, so that it sees what the other integrations write.
    updateConfig({ integrations: [{ name: `${NAME}:site`, hooks }] });
  };
  const options = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined));
  return {
    name: NAME,
    hooks: {
      [INSTANCE]: () => ({ options, invocation }),
      "astro:config:setup": (setup) => withoutStack(Promise.resolve(setUp(setup))),
    },
  };
}

/** The code that renders the pages is run once and thrown away, so it is not worth the time to shrink it. */
const keepAllCode: AstroIntegration["hooks"]["astro:build:setup"] = ({ target, updateConfig }) => {
  if (target === "server") updateConfig({ build: { rollupOptions: { treeshake: false } } });
};

async function finish(folder: string, memo: Memo): Promise<void> {
  await indexSite(folder, memo);
  await Promise.all([writeFiles(folder, currentSite().files), writeSitemap(currentSite(), folder)]);
  markFolder(folder);
}
