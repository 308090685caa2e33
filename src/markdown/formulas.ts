import type { Element, ElementContent, Parents, Root, RootContent } from "hast";
import rehypeKatex from "rehype-katex";
import { katexOptions } from "../../analysis/prose/katex.ts";

/** The class of a span that keeps a short formula on one line. */
export const UNBROKEN = "unbroken";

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
        if (node.type === "element" && hasClass(node, UNBROKEN)) {
          takePunctuation(node, parent.children[index - 1], parent.children[index + 1]);
        }
      }
    };
    walk(tree);
    return undefined;
  };
}

/** A browser may break a line on either side of a formula, so the brackets and stops beside it move into its span. */
function takePunctuation(span: Element, before?: RootContent, after?: RootContent): void {
  const cut = (node: RootContent | undefined, marks: RegExp): ElementContent[] => {
    const value = node?.type === "text" && marks.exec(node.value)?.[0];
    if (!value) return [];
    node.value = node.value.replace(marks, "");
    return [{ type: "text", value }];
  };
  span.children = [...cut(before, /[([“‘]+$/), ...span.children, ...cut(after, /^[-)\].,;:?!”’]+/)];
}

function isFormula(element: Element): boolean {
  return hasClass(element, "math-inline") || hasClass(element, "math-display");
}

function hasClass({ properties: { className } }: Element, name: string): boolean {
  return Array.isArray(className) && className.includes(name);
}
