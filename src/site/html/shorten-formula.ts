/** TeX's kinds of atom, which KaTeX writes as classes though no style reads them. */
const ATOM = /^m(ord|op|bin|rel|open|close|punct|inner|tight)$/;
/** The size of an index, against its line's. */
const SCRIPT = 0.7;
const SPACES: Record<string, string> = { ".2778": "rel", ".2222": "bin", ".1667": "thin" };

/** A subscript in its usual place and without a superscript, which KaTeX sets as a table of nine elements. */
const SUBSCRIPT = new RegExp(
  [
    '<span class="msupsub"><span class="vlist-t vlist-t2"><span class="vlist-r"><span class="vlist" style="[^"]*">',
    '<span style="top:-2\\.55em;(?:margin-left:([-.\\d]+)em;)?margin-right:\\.05em"><span class="pstrut"></span>',
    '<span class="sizing reset-size6 size3">((?:(?!vlist|pstrut).)*?)</span></span></span>',
    '<span class="vlist-s">\u200b</span></span><span class="vlist-r"><span class="vlist" style="[^"]*">',
    "<span></span></span></span></span></span>",
  ].join(""),
  "g",
);

function subscript(_: string, kern: string | undefined, content: string): string {
  const style = Number(kern) ? ` style="margin-left:${(Number(kern) / SCRIPT).toFixed(3)}em"` : "";
  return `<sub${style}>${content}</sub>`;
}

/** A span with no attributes does nothing, unless it is one of the rows or parts that KaTeX's styles reach by place. */
function unwrap(html: string): string {
  const open: { isKept: boolean; reach: number }[] = [];
  return html.replace(/<\/?span[^>]*>/g, (tag) => {
    if (tag === "</span>") return open.pop()?.isKept ? tag : "";
    const inherited = open.at(-1)?.reach ?? 0;
    const isKept = tag !== "<span>" || inherited > 0;
    const reach = /class="[^"]*\b(vlist|mfrac|inner|delim-size\d)[" ]/.test(tag) ? 2 : Math.max(inherited - 1, 0);
    open.push({ isKept, reach });
    return isKept ? tag : "";
  });
}

/**
 * KaTeX's HTML in far fewer bytes, drawn the same by the rules for `.katex-html` in post.css. What matches no pattern
 * stays as it is. KaTeX escapes quotes and angle brackets in text, so only its tags can match.
 */
export function shorten(html: string): string {
  const tidy = html
    .replace(/ class="([^"]*)"/g, (_, names: string) => {
      const used = names.split(" ").filter((name) => !ATOM.test(name));
      return used.length > 0 ? ` class="${used.join(" ")}"` : "";
    })
    .replace(/ style="[^"]*"/g, (style) => style.replace(/(?<=[:-])0\./g, ".").replace(';"', '"'))
    .replace(/ xmlns="[^"]*"|(?<=class="pstrut") style="height:2\.7em"/g, "")
    .replace(/class="mspace" style="margin-right:([.\d]+)em"/g, (whole, width: string) =>
      width in SPACES ? `class="mspace ${SPACES[width]}"` : whole,
    )
    .replace(/<span class="mathnormal"( style="[^"]*")?>([^<]*)<\/span>/g, "<i$1>$2</i>");
  return unwrap(tidy.replace(SUBSCRIPT, subscript));
}
