import { showAllRows } from "../figure.ts";
import { reveal, targetOfAddress } from "../target.ts";
import { bestPatterns, NOT_SEARCHED, spansOf } from "./words.ts";

const SVG = "http://www.w3.org/2000/svg";
const HEADINGS = "h1[id], h2[id], h3[id], h4[id]";

/** The text of a figure, table, note or reference, or else from a heading to the next. */
function textsOf(target: Element, main: Element): Text[] {
  const isSection = target === main || target.matches(HEADINGS);
  const walker = document.createTreeWalker(isSection ? main : target, NodeFilter.SHOW_TEXT | NodeFilter.SHOW_ELEMENT);
  const texts: Text[] = [];
  walker.currentNode = target;
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    if (node instanceof Element && node.matches(HEADINGS) && isSection && !node.matches("h1")) break;
    if (node instanceof Text && !node.parentElement?.closest(`${NOT_SEARCHED}, .katex-mathml`)) texts.push(node);
  }
  return texts;
}

/** A match may run over several nodes, as a name before a linked number does. */
function mark(texts: Text[], query: string): Element[] {
  const blockOf = (text?: Text): unknown => text?.parentElement?.closest("p, li, dd, dt, td, th, tspan, text, div");
  const runs = texts.map((text, i) => (blockOf(text) === blockOf(texts[i + 1]) ? text.data : `${text.data}\n`));
  const whole = runs.map((run, i) => texts[i].data.replace(/\s/g, " ") + run.slice(texts[i].length)).join("");
  const spans = spansOf(whole, bestPatterns(query)(whole));
  let offset = 0;
  return texts.flatMap((text, i) => {
    const [from, length] = [offset, text.length];
    offset += runs[i].length;
    const own = spans.filter(([start, end]) => start < from + length && end > from);
    const inChart = text.parentElement?.namespaceURI === SVG;
    // From the last, so that the offsets of the others hold.
    const marks = own.reverse().map(([start, end]) => {
      const range = new Range();
      const wrapper = inChart ? document.createElementNS(SVG, "tspan") : document.createElement("mark");
      range.setStart(text, Math.max(start - from, 0));
      range.setEnd(text, Math.min(end - from, length));
      wrapper.classList.add("found");
      range.surroundContents(wrapper);
      return wrapper;
    });
    return marks.reverse();
  });
}

function isShown(found: Element): boolean {
  return (found.closest("svg") ?? found).checkVisibility();
}

async function highlight(query: string): Promise<void> {
  const main = document.querySelector("main");
  const target = targetOfAddress() ?? main;
  if (!main || !target) return;
  for (const old of main.querySelectorAll(".found")) old.replaceWith(...old.childNodes);
  main.normalize();
  // If the other rows cannot be loaded, the words may still be in those that are there.
  await showAllRows(target).catch(() => undefined);
  const marks = mark(textsOf(target, main), query);
  const first = marks.find(isShown) ?? marks.find((found) => !found.closest("svg"));
  if (!first) return;
  reveal(first);
  await document.fonts.ready;
  target.scrollIntoView();
  const isNear = first.getBoundingClientRect().bottom < innerHeight * 0.8;
  first.scrollIntoView({ block: isNear && !first.closest(".figure-table") ? "nearest" : "center", inline: "nearest" });
}

/** Marks a query's words in the place that the address names, and brings the first into view. */
export function highlightHits(query: string): void {
  void highlight(query);
  addEventListener("hashchange", () => highlight(query));
}
