import { isAbsolute, join, sep } from "node:path";
import { pathToFileURL } from "node:url";
import type { Plugin } from "vite";
import { PACKAGE_ROOT } from "../../analysis/core/package.ts";

const OWN_FOLDERS = ["src", "analysis"].map((folder) => `${join(PACKAGE_ROOT, folder).replaceAll(sep, "/")}/`);

/** What compiled components and the manifest import. Astro has loaded it already, and it needs no compiling. */
const ASTRO_RUNTIME = /^astro\/(app|compiler-runtime|runtime\/server\/index\.js)$/;

const shared = globalThis as { eciReportModules?: Record<string, object> };

/**
 * Hands the pages the package's modules as this process has loaded them. Astro would otherwise compile and bundle
 * every one again, with its libraries, which takes longer than rendering all the pages.
 */
export function sharedModulesPlugin(): Plugin {
  // One at a time: of two loads that overlap, one can be handed a module that has not finished.
  let queue: Promise<unknown> = Promise.resolve();
  // Compiled to JavaScript, this code runs where TypeScript cannot be imported.
  const canImport = import.meta.url.endsWith(".ts");
  return {
    name: "eci-report:shared-modules",
    apply: "build",
    enforce: "pre",
    async resolveId(id, importer, options) {
      const found = options.ssr && ASTRO_RUNTIME.test(id) && (await this.resolve(id, importer, options));
      return found && isAbsolute(found.id) ? { id: pathToFileURL(found.id).href, external: true } : undefined;
    },
    async load(id, options) {
      const isOwn = id.endsWith(".ts") && OWN_FOLDERS.some((folder) => id.startsWith(folder));
      if (!canImport || !isOwn || !options?.ssr) return undefined;
      const loading: Promise<object> = queue.then(() => import(/* @vite-ignore */ id));
      queue = loading;
      const module = await loading;
      shared.eciReportModules = { ...shared.eciReportModules, [id]: module };
      const names = Object.keys(module);
      const locals = names.map((name, i) => `${name}: e${i}`);
      const exported = names.map((name, i) => `e${i} as ${name}`);
      return `const { ${locals} } = globalThis.eciReportModules[${JSON.stringify(id)}]; export { ${exported} };`;
    },
  };
}
