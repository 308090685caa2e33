import type { Element, Parents, Root, RootContent } from "hast";
import rehypeKatex from "rehype-katex";
import { katexOptions } from "../../analysis/prose/katex.ts";

type Transform = ReturnType<typeof rehypeKatex>;

/** rehype-katex, once for each distinct formula: a post repeats its symbols, and an edit changes few of them. */
export function rehypeFormulas(): Transform {
  const transform = rehypeKatex(katexOptions());
  const done = new Map<string, RootContent>();
  return (tree, file) => {
    const typeset = (formula: Element): RootContent => {
      const source = JSON.stringify(formula, (name, value) => (name === "position" ? undefined : value));
      const root: Root = { type: "root", children: [done.get(source) ?? formula] };
      if (!done.has(source)) transform(root, file);
      done.set(source, root.children[0]);
      return structuredClone(root.children[0]);
    };
    const walk = (parent: Parents): void => {
      for (const [index, node] of parent.children.entries()) {
        if (node.type === "element" && isFormula(node)) parent.children[index] = typeset(node);
        else if ("children" in node) walk(node);
      }
    };
    walk(tree);
    return undefined;
  };
}

function isFormula({ properties: { className } }: Element): boolean {
  return Array.isArray(className) && (className.includes("math-inline") || className.includes("math-display"));
}
