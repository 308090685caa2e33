import type { Node, RootContent, Table } from "mdast";
import { isFormatWord } from "./format.ts";
import type { KnownKeys } from "./known-keys.ts";
import { FOCUS_KEY, UNIT_KEY } from "./lookup.ts";
import type { Element, ShortForm } from "./nodes.ts";
import { isBlank, isElement, placeOf, replaceChildren } from "./tree.ts";

const NAMED: Record<string, [element: string, key: string]> = { focus: ["Focus", FOCUS_KEY], unit: ["Unit", UNIT_KEY] };

/** Turns `{key format}` into the element that it is short for. Other words in braces stay text. */
export function expandShortForms<T extends Node>(parent: T, known: KnownKeys): T {
  return replaceChildren(parent, (node): RootContent[] => {
    if (node.type === "shortForm") return [toValue(node, known) ?? { ...node, type: "text" }];
    const hasPattern = isElement(node, "Table") && node.attributes.from !== undefined;
    const spelled = hasPattern ? replaceChildren(node, (one) => (one.type === "table" ? toColumns(one) : [one])) : node;
    return [expandShortForms(spelled, known)];
  });
}

function element(name: string, attributes: Element["attributes"], from: Node): Element {
  return { type: "element", name, attributes, block: false, children: [], ...placeOf(from) };
}

function wordsOf({ value }: ShortForm): string[] {
  return value.slice(1, -1).trim().split(/\s+/);
}

function toValue(node: ShortForm, known: KnownKeys): Element | undefined {
  const [k, ...words] = wordsOf(node);
  if (Object.hasOwn(NAMED, k) && words.length === 0) {
    return known.isMeant(NAMED[k][1]) ? element(NAMED[k][0], {}, node) : undefined;
  }
  if (!known.isMeant(k)) return undefined;
  const hasNoun = words.some((word) => word.includes("/"));
  const end = hasNoun ? words.findIndex((word) => word !== "unit" && !isFormatWord(word)) : words.length;
  const f = words.slice(0, end).filter((word) => word !== "unit");
  const attributes = {
    ...{ k, ...(f.length > 0 && { f: f.join(" ") }) },
    ...(words.includes("unit") && { unit: "" }),
    ...(hasNoun && { noun: words.slice(end).join(" ") }),
  };
  return element("V", attributes, node);
}

/** A recorded table, written as its headings over one row of `{field format}`. Any other table is left as it is. */
function toColumns(table: Table): RootContent[] {
  const [headings, pattern, more] = table.children;
  const cells = pattern?.children.map(({ children }) => children.filter((child) => !isBlank(child))) ?? [];
  if (more || cells.length === 0 || cells.some((cell) => cell.length !== 1 || cell[0].type !== "shortForm")) {
    return [table];
  }
  return cells.map(([cell], index) => {
    const [field, ...words] = wordsOf(cell as ShortForm);
    const named = words.filter((word) => word.includes("=")).map((word) => word.split("="));
    const f = words.filter((word) => !word.includes("=")).join(" ");
    const column = element("Column", { field, f, ...Object.fromEntries(named) }, cell);
    return { ...column, block: true, children: headings.children[index]?.children ?? [] };
  });
}
