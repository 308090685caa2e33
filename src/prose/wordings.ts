import type { ListItem, Root, RootContent } from "mdast";
import { toString as textOf } from "mdast-util-to-string";
import { didYouMean } from "../../analysis/core/suggest.ts";
import { isClaim } from "./choose.ts";
import type { Faults } from "./faults.ts";
import type { Element } from "./nodes.ts";
import { descendants, isBlank, paragraph, placeOf, runTogether, text } from "./tree.ts";

const SHAPE =
  "Under “# claim-id”, list each outcome as: - `test` [Label] Wording. The first has its wording in the post.";

/** Where the tests of a file's claims are kept, with their wordings for other outcomes. */
export function wordingsFile(file: string): string {
  return file.replace(/\.mdx?$/, ".wordings.md");
}

/** Gives each claim in `tree` what `wordings` lists under its id, as if that had been written inside it. */
export function addWordings(tree: Root, wordings: Root, faults: Faults): void {
  const claims = new Map(
    descendants(tree).flatMap((node) => (isClaim(node) ? [[node.attributes.id ?? "", node]] : [])),
  );
  for (const [index, heading] of wordings.children.entries()) {
    if (heading.type === "list" && wordings.children[index - 1]?.type === "heading") continue;
    const [id, list] = [textOf(heading), wordings.children[index + 1]];
    const claim = claims.get(id);
    if (heading.type !== "heading" || list?.type !== "list") faults.at(heading, "This is not a wording.", SHAPE);
    else if (!claim) faults.at(heading, `The post has no claim "${id}".`, didYouMean(id, claims.keys()));
    else if (claim.attributes.test !== undefined) faults.at(heading, `The claim "${id}" already has a test.`);
    else {
      const [own, ...others] = list.children.map((item) => toWording(item, claim.block, faults));
      if (own.children.length > 0 || own.name !== "When") faults.at(own, "The first line needs only its test.", SHAPE);
      claim.children = [{ ...own, children: claim.children }, ...others];
    }
  }
}

function toWording(item: ListItem, block: boolean, faults: Faults): Element {
  const [first, ...later] = item.children;
  const [code, next, ...rest] = first?.type === "paragraph" ? first.children : [];
  if (code?.type !== "inlineCode") faults.at(item, "A wording starts with its test, or with `otherwise`.", SHAPE);
  const test = code?.type === "inlineCode" ? code.value : "true";
  const [label = "", short] = (next?.type === "text" && /^\s*\[([^\]]+)\]/.exec(next.value)) || [];
  const start = next?.type === "text" ? { ...next, value: next.value.slice(label.length) } : (next ?? text(""));
  const words: RootContent[] = [start, ...rest];
  const blocks = [...(words.every(isBlank) ? [] : [paragraph(words)]), ...later];
  return {
    ...{ type: "element", name: test === "otherwise" ? "Otherwise" : "When", block, ...placeOf(item) },
    attributes: { ...(test !== "otherwise" && { test }), ...(short && { short }) },
    children: block ? blocks : runTogether(blocks),
  } as Element;
}
