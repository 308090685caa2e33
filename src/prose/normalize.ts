import type { Literal, Node, Root, RootContent } from "mdast";
import { ELEMENTS } from "./elements.ts";
import type { Element } from "./nodes.ts";
import { childrenOf, descendants, isBlank, isElement, paragraph, replaceChildren, runTogether, text } from "./tree.ts";

const HOLDS_BLOCKS = ["root", "blockquote", "listItem"];

/**
 * Makes a parsed file say what its author meant, however its lines happen to break: MDX takes a tag alone on a line
 * for a block, and `<Figure>…</Figure>` on one line for part of a paragraph.
 */
export function normalize(tree: Root, origin: { file: string; route: string }): Root {
  const all = descendants(tree);
  const convert = (node: RootContent): RootContent[] => {
    if (["yaml", "definition", "footnoteDefinition"].includes(node.type)) return [];
    const converted = replaceChildren(toElement(inlineDefinition(node, all)), convert);
    const footnote = node.type === "footnoteReference" && { footnote: `${origin.file} ${node.identifier}` };
    return [{ ...converted, data: { origin, ...footnote } } as RootContent];
  };
  return arrange(replaceChildren(tree, convert));
}

/** Footnotes and reference-style links take in their definitions, which may not come along when a passage is repeated. */
function inlineDefinition(node: RootContent, all: RootContent[]): RootContent {
  if (node.type !== "footnoteReference" && node.type !== "linkReference" && node.type !== "imageReference") return node;
  const wanted = node.type === "footnoteReference" ? "footnoteDefinition" : "definition";
  const found = all.find((other) => other.type === wanted && other.identifier === node.identifier);
  if (found?.type === "definition") {
    return { ...node, type: node.type === "linkReference" ? "link" : "image", url: found.url } as RootContent;
  }
  const content = runTogether(found ? childrenOf(found) : []).filter((child) => child.type !== "footnoteReference");
  return { type: "element", name: "Note", attributes: {}, block: false, children: content, position: node.position };
}

function toElement(node: RootContent): RootContent {
  if (node.type !== "mdxJsxFlowElement" && node.type !== "mdxJsxTextElement") return node;
  const attributes = node.attributes.map((attribute) => {
    if (attribute.type !== "mdxJsxAttribute") return [`{${attribute.value}}`, ""];
    const { name, value } = attribute;
    // Inside a Markdown table, the bars of an "or" have to be escaped.
    return [name, (typeof value === "string" ? value : (value?.value ?? "")).replaceAll("\\|", "|")];
  });
  const { name, children, position } = node;
  const block = node.type === "mdxJsxFlowElement";
  return { type: "element", name: name ?? "", attributes: Object.fromEntries(attributes), block, children, position };
}

function arrange<T extends Node>(node: T): T {
  const holdsBlocks = HOLDS_BLOCKS.includes(node.type) || (isElement(node) && node.block);
  if (!holdsBlocks) return replaceChildren(node, (child) => [arrange(child)]);
  return { ...node, children: joinLines(childrenOf(node).flatMap(liftBlocks).map(arrange)) };
}

/** Splits a paragraph around the elements and formulas in it that are blocks. */
function liftBlocks(node: RootContent): RootContent[] {
  if (node.type !== "paragraph") return [node];
  const alone = node.children.filter((child) => !isBlank(child)).length === 1;
  const blocks: RootContent[] = [];
  let run: RootContent[] = [];
  const endRun = (): void => {
    if (!run.every(isBlank)) blocks.push(paragraph(run));
    run = [];
  };
  for (const child of node.children) {
    if (child.type === "inlineMath" && hasDoubleDollars(child)) {
      endRun();
      blocks.push({ ...child, type: "math" });
    } else if (isElement(child) && (isStructure(child) || (alone && mayBeBlock(child)))) {
      endRun();
      blocks.push({ ...child, block: true, children: child.children.length ? [paragraph(child.children)] : [] });
    } else run.push(child);
  }
  endRun();
  return blocks;
}

function hasDoubleDollars({ position, value }: Literal): boolean {
  const { start, end } = position ?? {};
  return start?.line === end?.line && (end?.column ?? 0) - (start?.column ?? 0) >= value.length + "$$$$".length;
}

/** Puts an element that is only alone on its line back into the paragraph around it. */
function joinLines(nodes: RootContent[]): RootContent[] {
  const joined: RootContent[] = [];
  for (const [index, node] of nodes.entries()) {
    const [before, after] = [joined.at(-1), nodes[index + 1]];
    const continues = before?.type === "paragraph" && touches(before, node);
    const inParagraph = continues || (after?.type === "paragraph" && touches(node, after));
    const inline = isElement(node) && fitsInSentence(node) && (inParagraph || !mayBeBlock(node));
    const next = inline ? paragraph(runTogether([node])) : node;
    if (continues && next.type === "paragraph") {
      // Punctuation that wrapped onto the next line still belongs to the word before it.
      const glued = next.children[0]?.type === "text" && /^[.,;:)]/.test(next.children[0].value);
      joined[joined.length - 1] = paragraph([...before.children, text(glued ? "" : "\n"), ...next.children]);
    } else joined.push(next);
  }
  return joined;
}

function touches(before: RootContent, after: RootContent): boolean {
  return (after.position?.start.line ?? Number.NaN) - (before.position?.end.line ?? Number.NaN) <= 1;
}

function isStructure({ name }: Element): boolean {
  return Boolean(ELEMENTS[name]?.block || ELEMENTS[name]?.inside);
}

function isGuard({ name }: Element): boolean {
  return name === "If" || name === "Needs";
}

/** A guard or an author's component is a block where it stands alone. */
function mayBeBlock(element: Element): boolean {
  return isGuard(element) || !Object.hasOwn(ELEMENTS, element.name);
}

function fitsInSentence(element: Element): boolean {
  if (isStructure(element) || (isGuard(element) && element.children.length === 0)) return false;
  return element.name === "Note" || isOneParagraph(element);
}

function isOneParagraph({ children }: Element): boolean {
  const own = children.filter((child) => !(isElement(child) && ELEMENTS[child.name]?.inside && isOneParagraph(child)));
  return own.length === 0 || (own.length === 1 && own[0].type === "paragraph");
}
