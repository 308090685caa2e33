import type { Element, ElementContent, Parents, RootContent } from "hast";
import katex from "katex";
import { katexOptions } from "../../prose/katex.ts";

/** The class of a span that keeps a short formula on one line. */
export const UNBROKEN = "unbroken";

const done = new Map<string, string>();

/** TeX's kinds of atom, which KaTeX writes as classes though no style reads them. */
const ATOM = /^m(ord|op|bin|rel|open|close|punct|inner|tight)$/;

/** The same formula in fewer bytes. KaTeX escapes quotes and angle brackets in text, so only its tags match. */
export function shorten(html: string): string {
  return html
    .replace(/ class="([^"]*)"/g, (_, names: string) => {
      const used = names.split(" ").filter((name) => !ATOM.test(name));
      return used.length > 0 ? ` class="${used.join(" ")}"` : "";
    })
    .replace(/ style="[^"]*"/g, (style) => style.replace(/(?<=[:-])0\./g, ".").replace(';"', '"'))
    .replace(/ xmlns="[^"]*"/g, "");
}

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
