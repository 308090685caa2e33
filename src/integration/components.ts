import { isAbsolute } from "node:path";
import type { Plugin } from "vite";
import { descendants } from "../prose/tree.ts";
import { currentSite } from "../site/site.ts";

const MODULE = "virtual:eci-report/components";
export const COMPONENTS_MODULE = `\0${MODULE}`;

/** The files of the components that the pages place, other than the built-in ones. */
export function componentFiles(): string[] {
  const placed = currentSite().pages.flatMap(({ tree }) => descendants(tree).filter((node) => node.type === "placed"));
  return [...new Set(placed.map(({ component }) => component))].filter(isAbsolute).sort();
}

/** Hands those components to the pages as a module, so that Astro compiles them like any other. */
export function componentsPlugin(): Plugin {
  return {
    name: MODULE,
    resolveId: (id) => (id === MODULE ? COMPONENTS_MODULE : undefined),
    load(id) {
      if (id !== COMPONENTS_MODULE) return undefined;
      const files = componentFiles().map((file) => JSON.stringify(file));
      const imports = files.map((file, index) => `import C${index} from ${file};\n`);
      return `${imports.join("")}export default { ${files.map((file, index) => `${file}: C${index}`).join(", ")} };`;
    },
  };
}
