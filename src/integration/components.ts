import { isAbsolute } from "node:path";
import type { Plugin } from "vite";
import { type Block, currentSite } from "../site/site.ts";

const MODULE = "virtual:eci-report/components";
export const COMPONENTS_MODULE = `\0${MODULE}`;

function filesOf(blocks: Block[]): string[] {
  return blocks.flatMap((block) => (typeof block === "string" ? [] : [block.component, ...filesOf(block.children)]));
}

/** The files of the components that the pages place, other than the built-in ones. */
export function componentFiles(): string[] {
  return [...new Set(currentSite().pages.flatMap(({ body }) => filesOf(body)))].filter(isAbsolute).sort();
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
