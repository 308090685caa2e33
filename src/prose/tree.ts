import type { Node, Paragraph, PhrasingContent, RootContent, Text } from "mdast";
import type { Element, Missing } from "./nodes.ts";

export function childrenOf(node: Node): RootContent[] {
  return "children" in node ? (node.children as RootContent[]) : [];
}

/** Every node under this one, in reading order. */
export function descendants(node: Node): RootContent[] {
  const found: RootContent[] = [];
  const visit = (child: RootContent): void => {
    found.push(child);
    childrenOf(child).forEach(visit);
  };
  childrenOf(node).forEach(visit);
  return found;
}

/** Replaces each child of a node by what `replace` makes of it. */
export function replaceChildren<T extends Node>(node: T, replace: (child: RootContent) => RootContent[]): T {
  if (!("children" in node)) return node;
  // Several times as fast as flatMap, and every pass over a post comes through here.
  const children: RootContent[] = [];
  for (const child of childrenOf(node)) for (const made of replace(child)) children.push(made);
  return { ...node, children };
}

export function isElement(node: Node, ...names: string[]): node is Element {
  return node.type === "element" && (names.length === 0 || names.includes((node as Element).name));
}

export function isBlank(node: RootContent): boolean {
  return node.type === "text" && node.value.trim() === "";
}

export function text(value: string): Text {
  return { type: "text", value };
}

export function paragraph(children: RootContent[]): Paragraph {
  const [start, end] = [children.find((child) => child.position), children.findLast((child) => child.position)];
  const position = start?.position && end?.position && { start: start.position.start, end: end.position.end };
  return { type: "paragraph", children: trim(children) as PhrasingContent[], position };
}

export function missing(extent: Missing["extent"], reason: string): Missing {
  return { type: "missing", extent, reason, value: extent === "value" ? "n/a" : reason };
}

/** What a node made in place of another keeps of it, so that a later fault can still be located. */
export function placeOf({ position, data }: Node): Pick<Node, "position"> & { data: NonNullable<Text["data"]> } {
  return { position, data: { ...data } };
}

/** Without white space at either end. */
export function trim(nodes: RootContent[]): RootContent[] {
  const kept = nodes.slice(Math.max(nodes.findIndex(isFilled), 0), nodes.findLastIndex(isFilled) + 1);
  return kept.map((node, index) => {
    if (node.type !== "text") return node;
    const value = index === 0 ? node.value.trimStart() : node.value;
    return { ...node, value: index === kept.length - 1 ? value.trimEnd() : value };
  });
}

function isFilled(node: RootContent): boolean {
  return !isBlank(node);
}

/** Paragraphs run together, for places that hold only part of a line: captions, notes, table cells. */
export function runTogether(nodes: RootContent[]): PhrasingContent[] {
  const flat = nodes.flatMap((node): RootContent[] => {
    if (node.type === "paragraph") return [...node.children, text(" ")];
    if (node.type === "missing" && node.extent === "block") return [{ ...node, extent: "sentence" }];
    if ((node.type !== "element" && node.type !== "claimed") || !node.block) return [node];
    return [{ ...node, block: false, children: runTogether(node.children) }];
  });
  return trim(flat) as PhrasingContent[];
}
