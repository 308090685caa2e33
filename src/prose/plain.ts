import type { RootContent } from "mdast";
import type { Results } from "../../analysis/artifacts/types.ts";
import { Faults } from "./faults.ts";
import { FOCUS_KEY, UNIT_KEY } from "./lookup.ts";
import { type Element, FAILED_CLAIM } from "./nodes.ts";
import { childrenOf, replaceChildren, text } from "./tree.ts";
import { fillFormula, printElement, printKey } from "./values.ts";

/** Finished text as a reader sees it, on one line. Notes are left out. */
export function plainText(nodes: RootContent[]): string {
  return squeeze(nodes.map(plain).join(""));
}

/** Text as its author wrote it, on one line, with keys in place of numbers. */
export function templateText(nodes: RootContent[]): string {
  return squeeze(nodes.map(template).join(""));
}

/** Chosen text as a reader will see it, without the claims, figures and tables in it, which are tracked themselves. */
export function draftText(nodes: RootContent[], results: Results): string {
  const faults = new Faults();
  const fill = (node: RootContent): RootContent[] => {
    if (node.type === "math" || node.type === "inlineMath") return [fillFormula(node, results, faults)];
    if (node.type === "claimed") return node.data?.hidden ? [] : [text("…")];
    if (node.type !== "element") return [replaceChildren(node, fill)];
    if (node.name === "V") return faults.attempt(node, () => printElement(node, results)) ?? [];
    const key = { Focus: FOCUS_KEY, Unit: UNIT_KEY }[node.name];
    if (key) return [faults.attempt(node, () => printKey(results, key)) ?? text("")];
    if (["Note", "Figure", "Table", "Verdicts"].includes(node.name)) return [];
    return node.children.length > 0 ? node.children.flatMap(fill) : [text("…")];
  };
  return plainText(nodes.flatMap(fill));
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
