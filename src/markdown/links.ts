import type { Nodes, Root } from "hast";
import { withBase } from "../base.ts";
import type { PageOptions } from "./prose.ts";

/** Puts every address under the base path, and undoes links inside links, such as a number in a linked heading. */
export function rehypeLinks({
  base,
  pageAt,
}: PageOptions & { base: string }): (tree: Root, file: { path: string }) => void {
  return (tree, file) => {
    const here = `${pageAt(file.path)?.route}#`;
    const rewrite = (path: string): string =>
      path.startsWith(here) ? path.slice(here.length - 1) : withBase(base, path);
    const walk = (node: Nodes, inLink: boolean): void => {
      const isLink = node.type === "element" && node.tagName === "a";
      if (node.type === "element") {
        const { href, src, ariaLabel, ...rest } = node.properties;
        if (isLink && inLink) Object.assign(node, { tagName: "span", properties: { ...rest, className: undefined } });
        else if (typeof href === "string") node.properties.href = rewrite(href);
        if (typeof src === "string") node.properties.src = rewrite(src);
      }
      if ("children" in node) for (const child of node.children) walk(child, inLink || isLink);
    };
    walk(tree, false);
  };
}
