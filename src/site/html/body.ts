import { randomUUID } from "node:crypto";
import type { RootContent as HtmlContent, Nodes, Parents } from "hast";
import { toHtml } from "hast-util-to-html";
import type { RootContent } from "mdast";
import { toHast } from "mdast-util-to-hast";
import type { FinishedPage } from "../../prose/nodes.ts";
import { text } from "../../prose/tree.ts";
import type { ThingPages } from "../../things/addresses.ts";
import { withBase } from "../addresses.ts";
import type { Block } from "../site.ts";
import { gluePunctuation } from "./formulas.ts";
import { handlers } from "./handlers.ts";
import { linkNames } from "./names.ts";

function arrange({ tree, title, kind, route }: FinishedPage): RootContent[] {
  const heading = tree.children.find((node) => node.type === "heading" && node.depth === 1);
  const lede = tree.children.filter((node) => node.data?.role === "lede");
  const credit = tree.children.filter((node) => kind === "post" && node.data?.role === "credit");
  const body = tree.children.filter((node) => node !== heading && ![...lede, ...credit].includes(node));
  const front: RootContent[] =
    kind === "post" ? [{ type: "placed", component: "PostFront", props: { route }, children: credit }] : [];
  return [heading ?? { type: "heading", depth: 1, children: [text(title)] }, ...lede, ...front, ...body];
}

/** Puts every address under the base path, and undoes links inside links, such as a number in a linked heading. */
function rewriteLinks(node: Nodes, rewrite: (path: string) => string, inLink = false): void {
  const isLink = node.type === "element" && node.tagName === "a";
  if (node.type === "element") {
    const { href, src, ariaLabel, ...rest } = node.properties;
    if (isLink && inLink) Object.assign(node, { tagName: "span", properties: { ...rest, className: undefined } });
    else if (typeof href === "string") node.properties.href = rewrite(href);
    if (typeof src === "string") node.properties.src = rewrite(src);
  }
  if ("children" in node) for (const child of node.children) rewriteLinks(child, rewrite, inLink || isLink);
}

/** Writes a tree as HTML, cut where a component stands. */
function toBlocks({ children }: Parents): Block[] {
  const [cut, components]: [string, Block[]] = [randomUUID(), []];
  const lift = (node: HtmlContent): HtmlContent => {
    if (node.type !== "element") return node;
    if (!node.data?.placed) return { ...node, children: node.children.map(lift) as typeof node.children };
    components.push({ ...node.data.placed, children: toBlocks(node) });
    return { type: "text", value: cut };
  };
  const html = toHtml(children.map(lift), { allowDangerousHtml: true });
  return html.split(cut).flatMap((run, index) => [run, components[index]].filter(Boolean));
}

/** A page is rendered from the tree that `claims.json` was recorded from, so the two say exactly the same. */
export function renderBody(page: FinishedPage, base: string, things?: ThingPages): Block[] {
  const tree = toHast({ type: "root", children: arrange(page) }, { handlers }) as Parents;
  const here = `${page.route}#`;
  gluePunctuation(tree);
  if (things) linkNames(tree, things);
  rewriteLinks(tree, (path) => (path.startsWith(here) ? path.slice(here.length - 1) : withBase(base, path)));
  return toBlocks(tree);
}
