import type { Element, ElementContent, Parents, RootContent } from "hast";
import katex from "katex";
import { katexOptions } from "../../prose/katex.ts";
import { shorten } from "./shorten-formula.ts";

/** The class of a span that keeps a short formula on one line. */
export const UNBROKEN = "unbroken";

const done = new Map<string, string>();

/** Once for each distinct formula: a post repeats its symbols, and an edit changes few of them. */
export function typeset(tex: string, displayMode: boolean): ElementContent {
  const key = `${displayMode} ${tex}`;
  if (!done.has(key))
    done.set(key, shorten(katex.renderToString(tex, { ...katexOptions(), displayMode, throwOnError: false })));
  return { type: "raw", value: done.get(key) as string };
}

/** A browser may break a line on either side of a formula, so the brackets and stops beside it move into its span. */
export function gluePunctuation({ children }: Parents): void {
  const cut = (node: RootContent | undefined, marks: RegExp): ElementContent[] => {
    const value = node?.type === "text" && marks.exec(node.value)?.[0];
    if (!value) return [];
    node.value = node.value.replace(marks, "");
    return [{ type: "text", value }];
  };
  for (const [index, node] of children.entries()) {
    if (node.type !== "element") continue;
    if (!isUnbroken(node)) gluePunctuation(node);
    else
      node.children = [
        ...cut(children[index - 1], /[([“‘]+$/),
        ...node.children,
        ...cut(children[index + 1], /^[-)\].,;:?!”’]+/),
      ];
  }
}

function isUnbroken({ properties: { className } }: Element): boolean {
  return Array.isArray(className) && className.includes(UNBROKEN);
}
