import { FONT, FONT_SIZE } from "./theme.ts";

/** From this many dots in one mark, they are drawn as a few paths instead of an element each. */
const CROWD = 100;
/** Overlapping dots darken only where they lie in different paths. */
const PATHS_PER_COLOR = 12;

const DOT =
  /<path transform="translate\(([-\d.]+),([-\d.]+)\)" d="M([\d.]+),0A[^"]*" fill="(#\w+)"(?: stroke-width="[\d.]+")?( opacity="[\d.]+")?\/>/g;

function round(numbers: string, decimals: number): string {
  return numbers.replace(/-?\d+\.\d+(e-\d+)?/g, (number) => String(Number(Number(number).toFixed(decimals))));
}

/** A line of no length with round caps is a dot, in 14 bytes where a symbol takes 150. */
function mergeDots(marks: string): string {
  const dots = [...marks.matchAll(DOT)];
  if (dots.length < CROWD || marks.replace(DOT, "") !== "") return marks;
  const styles = new Map<string, string[]>();
  for (const [i, [, x, y, radius, color, opacity = ""]] of dots.entries()) {
    const style = `fill="none" stroke="${color}" stroke-width="${2 * Number(radius)}" stroke-linecap="round"${opacity}`;
    const paths = styles.get(style) ?? Array<string>(PATHS_PER_COLOR).fill("");
    paths[i % PATHS_PER_COLOR] += `M${x},${y}h.01`;
    styles.set(style, paths);
  }
  const group = ([style, paths]: [string, string[]]): string =>
    paths.map((path) => (path ? `<path ${style} d="${path}"/>` : "")).join("");
  return [...styles].map(group).join("");
}

/** Cuts Vega's SVG down to what a page needs, and gives its ids a prefix so that charts can share a page. */
export function compactSvg(svg: string, idPrefix: string): string {
  const tidyTag = (tag: string): string =>
    tag
      .replace(
        / (transform|d|x2|y2)="([^"]*)"/g,
        (_, name, value) => ` ${name}="${round(value, name === "d" ? 2 : 1)}"`,
      )
      .replace(/ id="|url\(#/g, (start) => `${start}${idPrefix}-`)
      .replace(/ (role|aria-[a-z]+|pointer-events)="[^"]*"| opacity="1"| transform="translate\(0,0\)"/g, "")
      .replace(` font-family="${FONT}"`, "")
      .replace(` font-size="${FONT_SIZE}px"`, "");
  // Vega escapes angle brackets in text, so whatever stands between a pair is a tag.
  return svg
    .replace(/<[^>]+>/g, tidyTag)
    .replace(/<path class="(background|foreground)"[^>]*\/>|<rect [^>]*fill="transparent"\/>/g, (tag) =>
      /(fill|stroke)="#/.test(tag) ? tag : "",
    )
    .replace(/<text [^>]*opacity="0"[^>]*>[^<]*<\/text>/g, "")
    .replace(/(<g class="mark-symbol[^>]*[^/]>)(.*?)(?=<\/g>)/g, (_, open, marks) => open + mergeDots(marks))
    .replace("<svg ", `<svg font-family="${FONT}" font-size="${FONT_SIZE}" `);
}
