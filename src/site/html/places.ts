import { HTMLElement, type Node, parse, TextNode } from "node-html-parser";
import { NOT_SEARCHED, type Place } from "../../client/search/words.ts";
import type { Site } from "../site.ts";

const INLINE =
  /^(a|abbr|b|cite|code|del|em|i|kbd|mark|q|s|small|span|strong|sub|sup|time|u|semantics|m[a-z]+(?<!main))$/;
/** Of a chart's two sizes and a formula's two forms, one is enough. */
const SKIPPED = `${NOT_SEARCHED}, [data-size="narrow"], .katex-html`;
const LONGEST_TITLE = 110;

function linesOf(text: string): string[] {
  return text
    .split("\n")
    .map((line) => line.replace(/[\s\u200b\u2061]+/g, " ").trim())
    .filter(Boolean);
}

function titleOf(element: HTMLElement, [first = ""]: string[]): string {
  const number = element.querySelector(".figure-title") && element.querySelector("figcaption > strong")?.text;
  const note = /^note:(\d+)$/.exec(element.id)?.[1];
  const title = note ? `Note ${note}` : [number, first].filter(Boolean).join(" ");
  return title.length > LONGEST_TITLE ? `${title.slice(0, LONGEST_TITLE).replace(/\s\S*$/, "")} …` : title;
}

/** Cuts a page into the places that search can lead to. A page that is not for search, or not ours, has none. */
export function placesIn(html: string, route: string, { figures }: Pick<Site, "figures">): Place[] {
  const main = html.includes(" data-searched") && parse(html).querySelector("main[data-searched]");
  if (!main) return [];
  const skipped = new Set<Node>(main.querySelectorAll(SKIPPED));
  const parts = [{ element: main, text: "" }];
  let current = parts[0];

  function walk(node: Node, inMath: boolean): void {
    if (node instanceof TextNode) current.text += node.text.replaceAll("\n", " ");
    if (!(node instanceof HTMLElement) || skipped.has(node)) return;
    const [tag, outer] = [node.localName, current];
    const isWhole = node.id !== "" && (tag === "figure" || tag === "li");
    if (isWhole || (node.id && /^h[2-4]$/.test(tag))) current = parts[parts.push({ element: node, text: "" }) - 1];
    // Each symbol of a formula is a word of its own, so that letters side by side spell nothing.
    const edge =
      inMath || (tag === "b" && node.parentNode?.classList.contains("verdict-label"))
        ? " "
        : INLINE.test(tag)
          ? ""
          : "\n";
    current.text += edge;
    for (const child of node.childNodes) walk(child, inMath || tag === "math");
    current.text += edge;
    if (isWhole) current = outer;
  }
  walk(main, false);

  const pageTitle = linesOf(main.querySelector("h1")?.text.replaceAll("\n", " ") ?? "")[0] ?? route;
  return parts.flatMap(({ element, text }) => {
    const figure = figures[element.getAttribute("data-figure") ?? ""];
    // A figure is found by its words, those in the rows that its table leaves out included.
    const all = [...linesOf(text), ...(figure?.status === "drawn" ? figure.cells.flat() : [])];
    const lines = figure ? [...new Set(all)].filter((line) => /\p{L}/u.test(line)) : all;
    if (lines.length === 0) return [];
    const place = element === main ? { path: route, title: pageTitle, within: "" } : undefined;
    const part = { path: `${route}#${encodeURI(element.id)}`, title: titleOf(element, lines), within: pageTitle };
    return [{ ...(place ?? part), text: lines.join("\n") }];
  });
}
