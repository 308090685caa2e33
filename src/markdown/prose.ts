import type { Root, RootContent } from "mdast";
import type { Processor } from "unified";
import type { FinishedPage } from "../../analysis/prose/nodes.ts";
import { text } from "../../analysis/prose/tree.ts";

export interface PageOptions {
  pageAt(path: string): FinishedPage | undefined;
}

/**
 * Gives MDX the tree that `analysis/prose` made of a file, in place of parsing it again. The page therefore says
 * exactly what `claims.json` records.
 */
export function remarkProse(this: Processor, { pageAt }: PageOptions): void {
  this.parser = (_source, file): Root => {
    const page = pageAt(file.path);
    if (!page) throw new Error(`${file.path} is not a page of this report.`);
    return { type: "root", children: arrange(structuredClone(page)) };
  };
}

function arrange({ tree, title, kind, route }: FinishedPage): RootContent[] {
  const heading = tree.children.find((node) => node.type === "heading" && node.depth === 1);
  const lede = tree.children.filter((node) => node.data?.role === "lede");
  const body = tree.children.filter((node) => node !== heading && !lede.includes(node));
  const attributes = [{ type: "mdxJsxAttribute" as const, name: "route", value: route }];
  const front: RootContent[] =
    kind === "post" ? [{ type: "mdxJsxFlowElement", name: "PostFront", attributes, children: [] }] : [];
  return [heading ?? { type: "heading", depth: 1, children: [text(title)] }, ...lede, ...front, ...body];
}
