import type { Element, Parents } from "hast";
import type { ThingPages } from "../../things/addresses.ts";
import { h } from "./html.ts";

/** The text of an element that holds nothing else, however deep, and the field that it was printed from. */
function soleText({ tagName, children, properties }: Element): { text: string; field?: string } | undefined {
  const [only] = children;
  if (children.length !== 1 || tagName === "a") return undefined;
  if (only.type === "element") return soleText(only);
  return only.type === "text" ? { text: only.value, field: properties["data-field"]?.toString() } : undefined;
}

/** Links each cell of a table that is the name of a model, a lab or a benchmark, and each such result in one. */
export function linkNames({ children }: Parents, things: ThingPages, inTable = false): void {
  for (const node of children) {
    if (node.type !== "element" || node.tagName === "a") continue;
    const isCell = node.tagName === "td" || node.tagName === "th";
    const name = isCell || (inTable && "data-key" in node.properties) ? soleText(node) : undefined;
    const href = things.pathOfText(name?.text, name?.field);
    if (href) node.children = [h("a", { className: ["thing"], href }, ...node.children)];
    else linkNames(node, things, inTable || isCell);
  }
}
