import type { Node } from "mdast";
import type { Place, Prose } from "../../analysis/artifacts/types.ts";
import type { Page } from "./nodes.ts";
import { plainText } from "./plain.ts";
import { descendants } from "./tree.ts";

/** What finished pages say, in reading order: each claim, and each printed value. */
export function recordProse(pages: Page[]): Prose {
  const prose: Prose = { claims: [], printed: [] };
  for (const page of pages) {
    let section = "";
    const placeOf = ({ data, position }: Node): Place => ({
      file: data?.origin?.file ?? "",
      line: position?.start.line ?? 1,
      section,
    });
    for (const node of descendants(page.tree)) {
      if (node.type === "heading") section = plainText(node.children);
      if (node.type === "claimed" && node.record) {
        const { tests, wording, templates, context, sentence = plainText(node.children) } = node.record;
        const twins = prose.claims.filter(({ id }) => context && id.startsWith(node.id)).length;
        prose.claims.push({
          id: twins > 0 ? `${node.id}-${twins + 1}` : node.id,
          verdict: node.verdict || (sentence === section && sentence !== ""),
          tests,
          outcome: node.outcome,
          wording,
          sentence,
          templates,
          ...(node.close && { close: true }),
          ...(context && { context }),
          place: placeOf(node),
        });
      }
      for (const printed of node.type === "printed" ? [node] : (node.data?.printed ?? [])) {
        const { key, format } = printed.source;
        if (key !== undefined) prose.printed.push({ key, format, text: printed.value, place: placeOf(printed) });
      }
    }
  }
  return prose;
}
