import type { Node } from "mdast";
import { childrenOf } from "./tree.ts";

/** Curls the author's quotation marks. Text from the data is never a `text` node, so it stays as it is. */
export function curlQuotes(parent: Node): void {
  let previous = " ";
  for (const node of childrenOf(parent)) {
    curlQuotes(node);
    if (node.type === "text") {
      node.value = (previous + node.value)
        .replace(/(?<=[\s([–—])"/g, "“")
        .replace(/(?<=[\s([–—“])'/g, "‘")
        .replaceAll('"', "”")
        .replaceAll("'", "’")
        .slice(1);
    }
    previous = node.type === "text" ? (node.value.at(-1) ?? previous) : "x";
  }
}
