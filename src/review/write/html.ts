import type { Element } from "hast";
import { toHtml } from "hast-util-to-html";
import { defaultHandlers, type Handlers, toHast } from "mdast-util-to-hast";
import { h, scroller } from "../../site/html/html.ts";
import type { Drawing } from "../diff/figures.ts";
import { type Block, tidy } from "./blocks.ts";
import { toTree } from "./tree.ts";

const STYLE = `
:root{color-scheme:light dark;--muted:light-dark(#59616b,#a9b0ba);--rule:light-dark(#d8dce1,#3a404a)}
body{margin:0 auto;padding:1.5rem 1rem 4rem;max-width:88rem;font:1rem/1.5 Inter,system-ui,sans-serif;overflow-wrap:anywhere;
color:light-dark(#1f2328,#e6e8eb);background:light-dark(#fff,#16181d)}
main>:not(details),details>:is(p,ul){max-width:60rem}.scroll,main>.scroll{max-width:72rem}
h1{font-size:1rem;font-weight:400;color:var(--muted)}
h1+p{font-size:1.2rem}
h2{font-size:1.2rem;margin:2.2rem 0 .6rem;padding-bottom:.3rem;border-bottom:1px solid var(--rule)}
h3{grid-column:1/-1;font-size:1rem;margin:0}
code{font:.85em ui-monospace,monospace}
ul{padding-left:1.3rem}li{margin:.5rem 0}li li{margin:.1rem 0}
.scroll{overflow-x:auto;margin:.8rem 0}
table{border-collapse:collapse;font-size:.9rem;overflow-wrap:break-word}
th,td{padding:.3rem .6rem;border-bottom:1px solid var(--rule);text-align:left;vertical-align:top}
[align=right]{text-align:right;min-width:7em;font-variant-numeric:tabular-nums}
td code{display:block;color:var(--muted)}td:first-child{min-width:13em}
summary{cursor:pointer;color:var(--muted);padding:.2rem 0}details details>summary{margin-left:1.1rem;font-size:.9rem}
main>details[open]{margin-bottom:1.5rem}main>details[open]>summary{color:inherit;font-weight:600}
.pair{display:grid;grid-template-columns:1fr 1fr;gap:.5rem 2rem;margin:2.5rem 0}
figure{display:grid;grid-row:span 2;grid-template-rows:subgrid;margin:0;min-width:0}figcaption span{color:var(--muted)}
.chart svg{max-width:100%;height:auto}.chart svg+svg{display:none}
@media(max-width:72rem){.pair{grid-template-columns:1fr}}
@media(max-width:36rem){.chart svg:has(+svg){display:none}.chart svg+svg{display:block}}`;

/** The page may load nothing and run nothing, whatever a figure holds. */
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; font-src data:; img-src data:";

function drawing(label: string, drawn: Drawing | null): Element {
  const caption = h("figcaption", {}, h("span", {}, `${label}:`), ` ${tidy(drawn?.title ?? "no such figure")}`);
  const svg = { type: "raw" as const, value: `${drawn?.svg}${drawn?.narrowSvg ?? ""}` };
  return h(
    "figure",
    {},
    caption,
    !!drawn?.svg && h("div", { className: ["chart"], role: "img", ariaLabel: drawn.alt }, svg),
  );
}

const handlers: Handlers = {
  table: (state, node) => scroller("Table", defaultHandlers.table(state, node)),
  fold: (state, node) => h("details", {}, h("summary", {}, node.summary), ...state.all(node)),
  drawingPair: (_state, { id, old, new: now }) =>
    h(
      "section",
      { className: ["pair"] },
      h("h3", {}, h("code", {}, id)),
      drawing("Before", old),
      drawing("After", now),
    ),
};

/** One file that needs no other, with nothing cut. `figureCss` is what the drawings need. */
export function writeHtml(title: string, blocks: Block[], figureCss = ""): string {
  const head = [
    h("meta", { charSet: "utf-8" }),
    h("meta", { name: "viewport", content: "width=device-width,initial-scale=1" }),
    h("meta", { httpEquiv: ["Content-Security-Policy"], content: POLICY }),
    h("title", {}, tidy(title)),
    h("style", {}, STYLE + figureCss),
  ];
  const { children } = toHast(toTree(blocks), { handlers }) as Element;
  const page = h(
    "html",
    { lang: "en" },
    h("head", {}, ...head),
    h("body", {}, h("main", {}, h("h1", {}, tidy(title)), ...children)),
  );
  return `<!doctype html>\n${toHtml(page, { allowDangerousHtml: true, characterReferences: { useNamedReferences: true } })}\n`;
}
