import sirv from "sirv";
import type { Plugin, ViteDevServer } from "vite";
import type { Report } from "../report.ts";

const MODULE = "virtual:eci-report";
const RESOLVED = `\0${MODULE}`;
const COMPONENTS = `${MODULE}/components`;
const SLOT = "eciReport";

/** Holds the report, and hands it to the pages as a module. */
export class ReportStore {
  private server?: ViteDevServer;

  /** A build gets its `figures` late. The development server serves what is in `filesDir` beside the pages. */
  constructor(
    public report: Report,
    private readonly extras: { figures?: Promise<Report["figures"]>; filesDir?: string },
  ) {}

  /** Recompiles the pages whose content changed, which an edit to another file can cause, and reloads the browser. */
  replace(report: Report): void {
    const before = new Map(this.report.pages.map((page) => [page.file, JSON.stringify(page)]));
    this.report = report;
    if (!this.server) return;
    const { moduleGraph, watcher, ws } = this.server;
    const changed = report.pages.filter((page) => before.get(page.file) !== JSON.stringify(page));
    const modules = changed.flatMap(({ file }) => [...(moduleGraph.getModulesByFile(slashes(file)) ?? [])]);
    for (const module of [...modules, moduleGraph.getModuleById(RESOLVED)])
      if (module) moduleGraph.invalidateModule(module);
    // Astro forgets its list of routes whenever any file changes, which lets a new post in.
    watcher.emit("change", "report");
    ws.send({ type: "full-reload" });
  }

  plugin(): Plugin {
    // Pages render in this process, so a global spares the bundler megabytes of JSON.
    Object.assign(globalThis, { [SLOT]: () => this.wholeReport() });
    return {
      name: MODULE,
      enforce: "pre",
      resolveId: (id) => (id === MODULE || id === COMPONENTS ? `\0${id}` : undefined),
      load: (id) => (id === RESOLVED ? this.source() : id === `\0${COMPONENTS}` ? this.components() : undefined),
      configureServer: (server) => {
        this.server = server;
        if (this.extras.filesDir) server.middlewares.use(sirv(this.extras.filesDir, { dev: true }));
      },
    };
  }

  private async wholeReport(): Promise<Report> {
    return { ...this.report, figures: (await this.extras.figures) ?? this.report.figures };
  }

  /** A module apart from the report's, since they import that one. */
  private components(): string {
    const entries = Object.entries(this.report.components ?? {});
    return (
      entries.map(([name, file]) => `export { default as ${name} } from "/src/${file}";`).join("\n") || "export {};"
    );
  }

  private source(): string {
    const entries = this.report.pages.map(
      ({ route, file }) => `${JSON.stringify(route)}: () => import(${JSON.stringify(slashes(file))})`,
    );
    return `export const report = await globalThis.${SLOT}();\nexport const contents = { ${entries.join(", ")} };`;
  }
}

export function slashes(path: string): string {
  return path.replaceAll("\\", "/");
}
