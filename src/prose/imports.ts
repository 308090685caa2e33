import { createRequire } from "node:module";
import type { Root } from "mdast";
import { ELEMENTS } from "./elements.ts";
import type { Faults } from "./faults.ts";
import { descendants, isElement } from "./tree.ts";

const IMPORT = /^import\s+([A-Z]\w*)\s+from\s+["'](.+)["'];?\s*$/;

/** Takes the imports of components out of a file's tree. Each name comes back with the file that it stands for. */
export function takeImports(tree: Root, source: string, path: string, faults: Faults): Map<string, string> {
  const [lines, files] = [source.split("\n"), new Map<string, string>()];
  tree.children = tree.children.filter((node) => {
    const { start, end } = node.position ?? {};
    const own = node.type === "paragraph" && start ? lines.slice(start.line - 1, end?.line) : [];
    const imports = own.flatMap((line) => (IMPORT.test(line) ? [IMPORT.exec(line) as RegExpExecArray] : []));
    if (own.length === 0 || imports.length < own.length) return true;
    for (const [down, [, name, from]] of imports.entries()) {
      if (Object.hasOwn(ELEMENTS, name)) faults.at(node, `<${name}> is built in.`, "Import it by another name.", down);
      try {
        files.set(name, createRequire(path).resolve(from));
      } catch {
        faults.at(node, `Cannot find the component "${from}".`, "The path starts from this file's folder.", down);
      }
    }
    return false;
  });
  return files;
}

export function markComponents(tree: Root, files: Map<string, string>): void {
  for (const node of descendants(tree)) {
    if (isElement(node) && files.has(node.name)) node.data = { ...node.data, component: files.get(node.name) };
  }
}
