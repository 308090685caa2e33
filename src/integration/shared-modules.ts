import { createRequire } from "node:module";
import { join, sep } from "node:path";
import { pathToFileURL } from "node:url";
import type { Plugin } from "vite";
import { PACKAGE_ROOT } from "../../analysis/core/package.ts";

const OWN_FOLDERS = ["src", "analysis"].map((folder) => `${join(PACKAGE_ROOT, folder).replaceAll(sep, "/")}/`);

/** What compiled components call. Astro has loaded it too. */
const ASTRO_RUNTIME = /^astro\/(compiler-runtime|runtime\/server\/index\.js)$/;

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
    resolveId(id, _importer, options) {
      if (!options.ssr || !ASTRO_RUNTIME.test(id)) return undefined;
      return { id: pathToFileURL(createRequire(import.meta.url).resolve(id)).href, external: true };
    },
    buildEnd() { if (process.env.MODS) console.log([...this.getModuleIds()].map((x) => x.replace(/.*(node_modules|site)\//, "").replace("astro/dist/","")).join(" ")); },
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
