import type { Node } from "mdast";
import { retext } from "retext";
import retextSmartypants from "retext-smartypants";
import { descendants } from "./tree.ts";

const processor = retext().use(retextSmartypants, { ellipses: false, dashes: false, backticks: false });
const curled = new Map<string, string>();

/** Curls the author's quotation marks. Text from the data is never a `text` node, so it stays as it is. */
export function curlQuotes(tree: Node): void {
  const leaves = descendants(tree).filter((node) => "value" in node);
  for (const [index, node] of leaves.entries()) {
    if (node.type !== "text" || !/["']/.test(node.value)) continue;
    // A letter stands for what comes before on the same line, such as a printed name.
    const follows =
      leaves[index - 1]?.position?.end.line === node.position?.start.line && node.position?.start.column !== 1;
    const source = `${follows ? "x" : " "}${node.value}x`;
    if (!curled.has(source)) curled.set(source, String(processor.processSync(source)));
    node.value = (curled.get(source) as string).slice(1, -1);
  }
}
