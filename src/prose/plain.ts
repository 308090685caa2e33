import type { RootContent } from "mdast";
import { type Element, FAILED_CLAIM } from "./nodes.ts";
import { childrenOf } from "./tree.ts";

/** Finished text as a reader sees it, on one line. Notes are left out. */
export function plainText(nodes: RootContent[]): string {
  return squeeze(nodes.map(plain).join(""));
}

/** Text as its author wrote it, on one line, with keys in place of numbers. */
export function templateText(nodes: RootContent[]): string {
  return squeeze(nodes.map(template).join(""));
}

function plain(node: RootContent): string {
  if (node.type === "note" || node.data?.hidden) return "";
  if (node.type === "claimed" && node.outcome === "fails") return `${plainText(node.children)} [${FAILED_CLAIM}]`;
  if (node.type === "math" || node.type === "inlineMath") return node.data?.text ?? node.value;
  return "value" in node ? node.value : childrenOf(node).map(plain).join("") + gapAfter(node);
}

function template(node: RootContent): string {
  if (node.type === "math" || node.type === "inlineMath") return `$${node.value}$`;
  if (node.type === "element" && node.name === "Note") return "";
  if (node.type === "element" && node.children.length === 0) return placeholder(node);
  return "value" in node ? node.value : childrenOf(node).map(template).join("") + gapAfter(node);
}

function placeholder({ name, attributes: { k, f, to, id, of } }: Element): string {
  const parts = name === "V" ? [k, f] : [name.toLowerCase(), to ?? id ?? of];
  return `{${parts.filter(Boolean).join(" ")}}`;
}

function gapAfter({ type }: RootContent): string {
  return ["paragraph", "heading", "tableCell", "break"].includes(type) ? " " : "";
}

function squeeze(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}
