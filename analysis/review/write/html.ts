import type { Drawing, FigureChange } from "../diff/figures.ts";
import { type Block, type Line, spansOf, tidy } from "./blocks.ts";

const STYLE = `
:root{color-scheme:light dark;--muted:light-dark(#59616b,#a9b0ba);--rule:light-dark(#d8dce1,#3a404a)}
body{margin:0 auto;padding:1.5rem 1rem 4rem;max-width:88rem;font:1rem/1.5 Inter,system-ui,sans-serif;overflow-wrap:anywhere;
color:light-dark(#1f2328,#e6e8eb);background:light-dark(#fff,#16181d)}
main>:not(.pair){max-width:60rem}main>.scroll,main>details:has(table){max-width:72rem}
h1{font-size:1rem;font-weight:400;color:var(--muted)}
h1+p{font-size:1.2rem}
h2{font-size:1.2rem;margin:2.2rem 0 .6rem;padding-bottom:.3rem;border-bottom:1px solid var(--rule)}
h3{grid-column:1/-1;font-size:1rem;margin:0}
code{font:.85em ui-monospace,monospace}
ul{padding-left:1.3rem}li{margin:.5rem 0}li li{margin:.1rem 0}
.scroll{overflow-x:auto;margin:.8rem 0}
table{border-collapse:collapse;font-size:.9rem;overflow-wrap:break-word}
th,td{padding:.3rem .6rem;border-bottom:1px solid var(--rule);text-align:left;vertical-align:top}
.number{text-align:right;min-width:5em;font-variant-numeric:tabular-nums}.number.short{white-space:nowrap}
td code{display:block;color:var(--muted)}td:first-child{min-width:13em}
summary{cursor:pointer;color:var(--muted);padding:.2rem 0}
.pair{display:grid;grid-template-columns:1fr 1fr;gap:.5rem 2rem;margin:2.5rem 0}
figure{display:grid;grid-row:span 2;grid-template-rows:subgrid;margin:0;min-width:0}figcaption span{color:var(--muted)}
.chart svg{max-width:100%;height:auto}.chart svg+svg{display:none}
@media(max-width:72rem){.pair{grid-template-columns:1fr}}
@media(max-width:36rem){.chart svg:has(+svg){display:none}.chart svg+svg{display:block}}`;

/** The page may load nothing and run nothing, whatever a figure holds. */
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; font-src data:; img-src data:";

function escapeHtml(text: string): string {
  return tidy(text).replace(/[&<>"]/g, (mark) => `&${{ "&": "amp", "<": "lt", ">": "gt", '"': "quot" }[mark]};`);
}

function writeLine(line: Line): string {
  const written = spansOf(line).map((span) => {
    if (typeof span === "string") return escapeHtml(span);
    return "code" in span ? `<code>${escapeHtml(span.code)}</code>` : `<strong>${escapeHtml(span.strong)}</strong>`;
  });
  return written.join("");
}

function writeDrawing(label: string, drawing: Drawing | null): string {
  const caption = `<figcaption><span>${label}:</span> ${escapeHtml(drawing?.title ?? "no such figure")}</figcaption>`;
  const chart =
    drawing?.svg &&
    `<div class="chart" role="img" aria-label="${escapeHtml(drawing.alt)}">${drawing.svg}${drawing.narrowSvg ?? ""}</div>`;
  return `<figure>${caption}${chart ?? ""}</figure>`;
}

function writePair({ id, old, new: now }: FigureChange): string {
  return `<section class="pair"><h3>${writeLine({ code: id })}</h3>${writeDrawing("Before", old)}${writeDrawing("After", now)}</section>`;
}

function writeList(items: string[]): string {
  return items.length > 0 ? `<ul>${items.map((item) => `<li>${item}</li>`).join("\n")}</ul>` : "";
}

/** A number stays on one line with its error, but a list of names in the same column must wrap. */
function writeCell(tag: string, html: string, isNumber: boolean): string {
  const classes = isNumber ? ` class="number${html.length <= 18 ? " short" : ""}"` : "";
  return `<${tag}${classes}>${html}</${tag}>`;
}

function writeBlock(block: Block): string {
  switch (block.type) {
    case "heading":
      return `<h2>${escapeHtml(block.text)}</h2>`;
    case "paragraph":
      return `<p>${writeLine(block.line)}</p>`;
    case "list":
      return writeList(block.items.map(({ line, below = [] }) => writeLine(line) + writeList(below.map(writeLine))));
    case "table": {
      const row = (tag: string, cells: Line[]): string =>
        `<tr>${cells.map((cell, at) => writeCell(tag, writeLine(cell), at >= block.labels)).join("")}</tr>`;
      const body = block.rows.map((cells) => row("td", cells)).join("\n");
      return `<div class="scroll" tabindex="0"><table><thead>${row("th", block.headings)}</thead><tbody>${body}</tbody></table></div>`;
    }
    case "fold":
      return `<details><summary>${escapeHtml(block.summary)}</summary>${block.blocks.map(writeBlock).join("\n")}</details>`;
    case "drawings":
      return block.figures.map(writePair).join("\n");
  }
}

/** One file that needs no other, with nothing cut. `figureCss` is what the drawings need. */
export function writeHtml(title: string, blocks: Block[], figureCss = ""): string {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width,initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<title>${escapeHtml(title)}</title>
<style>${STYLE}${figureCss}</style>
</head>
<body><main>
<h1>${escapeHtml(title)}</h1>
${blocks.map(writeBlock).join("\n")}
</main></body>
</html>
`;
}
