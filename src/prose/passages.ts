import type { RootContent } from "mdast";
import type { Passage } from "../../analysis/artifacts/types.ts";
import { isClaim } from "./choose.ts";
import type { Page } from "./nodes.ts";
import { templateText } from "./plain.ts";
import { childrenOf, descendants, replaceChildren, text } from "./tree.ts";

/** A claim's wordings are recorded with the claim, and a note is read where it stands. */
function ownWords(node: RootContent): RootContent[] {
  if (node.type !== "element") return [replaceChildren(node, ownWords)];
  const { name, children, block } = node;
  if (["If", "Needs"].includes(name) && children.length === 0) return [];
  if (["Note", "Else"].includes(name)) return [text(" ("), ...children.flatMap(ownWords), text(")")];
  if (isClaim(node)) return [text("[…]")];
  const own: RootContent = replaceChildren(node, ownWords);
  return block ? [own, text(" ")] : [own];
}

function holdsPassages(node: RootContent): boolean {
  if (node.type !== "element") return ["list", "listItem", "blockquote"].includes(node.type);
  return node.block && node.children.length > 0 && node.name !== "Table" && !isClaim(node);
}

/** What pages say outside their claims, as it was written: every branch, with keys in place of numbers. */
export function recordPassages(pages: Page[]): Passage[] {
  return pages.flatMap(({ tree }) => {
    let section = "";
    const read = (node: RootContent): Passage[] => {
      if (holdsPassages(node)) return childrenOf(node).flatMap(read);
      const words = templateText(ownWords(node));
      const isWorded = /[\p{L}\p{N}]/u.test(words);
      if (node.type === "heading") section = isWorded ? words.replace(/\s*\{[#-][^{}]*\}$/, "") : "";
      const file = [node, ...descendants(node)].find(({ data }) => data?.origin)?.data?.origin?.file ?? "";
      return isWorded ? [{ text: words, place: { file, line: node.position?.start.line ?? 1, section } }] : [];
    };
    return tree.children.flatMap(read);
  });
}
