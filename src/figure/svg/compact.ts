import { groupBy } from "../../../analysis/core/groups.ts";
import { FONT, FONT_SIZE } from "../theme.ts";
import { type Point, readPath, type Segment, short, writePath } from "./path.ts";
import { type Attributes, readSvg, type SvgElement, writeAttributes, writeSvg } from "./tree.ts";

/** A shape that can share a path with others of its style. */
interface Shape {
  style: string;
  segments: Segment[];
  isTranslucent: boolean;
}

/** What a group holds once its nested groups are undone. Labels go on top of the rest. */
interface Flat {
  /** A list of shapes is one mark, in which order does not matter. */
  drawn: (Shape[] | Kept | string)[];
  labels: { style: string; text: string }[];
}

/** An element that cannot be undone, such as a group that clips its contents. */
interface Kept extends Flat {
  name: string;
  attributes: string;
}

/** Translucent shapes darken each other only from different paths, so a crowd of them is dealt to several. */
const [SHAPES_A_PATH, MOST_PATHS] = [20, 10];
const NEEDLESS = /^(class|role|aria-.*|pointer-events|version|xmlns.*)$/;
const DEFAULTS: Attributes = {
  opacity: "1",
  "stroke-width": "1",
  "text-anchor": "start",
  "font-weight": "400",
  "font-family": FONT,
  "font-size": `${FONT_SIZE}px`,
};
const CIRCLE = /^M([\d.]+),0A\1,\1,0,1,1,-\1,0A\1,\1,0,1,1,\1,0$/;

function needed({ attributes }: SvgElement): Attributes {
  return Object.fromEntries(
    Object.entries(attributes).filter(([name, value]) => !NEEDLESS.test(name) && DEFAULTS[name] !== value),
  );
}

/** Where an element's own origin lies, and what else its transform does. */
function place(transform = "", [left, top]: Point): { at: Point; rest: string } {
  const [found = "", x = 0, y = 0] = /^translate\(([^,]+),([^)]+)\)/.exec(transform) ?? [];
  return { at: [left + Number(x), top + Number(y)], rest: transform.slice(found.length).trim() };
}

function transformOf({ at, rest }: ReturnType<typeof place>): string | undefined {
  return (at[0] || at[1] ? `translate(${at.map(short)})${rest}` : rest) || undefined;
}

function shapeOf(style: Attributes, segments: Segment[]): Shape {
  const written = writeAttributes(style).replace(/(?<=opacity=")[\d.]+/g, (share) => String(+Number(share).toFixed(2)));
  return { style: written, segments, isTranslucent: written.includes("opacity=") };
}

/** A line of no length with round caps is a dot, in a dozen bytes where a circle takes sixty. */
function dotOf({ fill, stroke, "stroke-width": edge = "1", ...rest }: Attributes, radius: number, at: Point): Shape {
  const width = short(2 * radius + (stroke ? Number(edge) : 0));
  const style = { stroke: fill, "stroke-width": width, "stroke-linecap": "round", ...rest };
  return shapeOf(style, readPath("M0,0h0", at) as Segment[]);
}

function readShape(element: SvgElement, origin: Point): Shape | undefined {
  const { transform, x2 = "0", y2 = "0", d = `M0,0L${x2},${y2}`, ...style } = needed(element);
  const { at, rest } = place(transform, origin);
  const { fill, stroke = fill } = style;
  if (rest || !/^(path|line)$/.test(element.name) || Object.values(style).some((one) => one.startsWith("url("))) return;
  const radius = CIRCLE.exec(d)?.[1];
  if (radius && fill && stroke === fill && !style["fill-opacity"]) return dotOf(style, Number(radius), at);
  // Radii that are too small grow until an arc is a half circle. Rounded up, they would make a circle bulge.
  const segments = readPath(radius ? d.replace(/A[\d.]+,[\d.]+/g, "A.1,.1") : d, at);
  return segments && shapeOf(style, segments);
}

function readLabel(element: SvgElement, origin: Point): Flat["labels"][number] {
  const { transform, ...style } = needed(element);
  const placed = place(transform, origin);
  const [x, y] = placed.rest ? ["0", "0"] : placed.at.map(short);
  const children = element.children.map((line) =>
    typeof line === "string" || !line.attributes.x ? line : { ...line, attributes: { ...line.attributes, x } },
  );
  const attributes: Attributes = placed.rest ? { transform: transformOf(placed) as string } : { x, y };
  return { style: writeAttributes(style), text: writeSvg({ name: "text", attributes, children }) };
}

function isBlank({ name, attributes: { fill = "none", stroke, opacity, display, d }, children }: SvgElement): boolean {
  if (opacity === "0" || display === "none") return true;
  if (name === "path" && !d) return true;
  return name === "text"
    ? children.length === 0
    : /^(path|rect)$/.test(name) && /^(none|transparent)$/.test(fill) && !stroke;
}

function flatten(group: SvgElement, origin: Point, into: Flat = { drawn: [], labels: [] }): Flat {
  // Filled outlines in one path cut holes in each other where they wind opposite ways. Symbols and tiles never do.
  const mayShare = /mark-(symbol|rect|rule|line)/.test(group.attributes.class ?? "");
  const mark: Shape[] = [];
  for (const child of group.children) {
    if (typeof child === "string" || isBlank(child)) continue;
    const { transform, ...own } = needed(child);
    const placed = place(transform, origin);
    const shape = child.name !== "g" && readShape(child, origin);
    if (shape && mayShare && mark.length === 0) into.drawn.push(mark);
    if (shape && mayShare) mark.push(shape);
    else if (shape) into.drawn.push(`<path${shape.style} d="${writePath(shape.segments)}"/>`);
    else if (child.name === "text") into.labels.push(readLabel(child, origin));
    else if (child.name === "defs") into.drawn.push(writeSvg(child));
    else if (child.name === "g" && !placed.rest && Object.keys(own).length === 0) flatten(child, placed.at, into);
    else {
      const attributes = writeAttributes({ ...own, transform: transformOf(placed) });
      const last = into.drawn.at(-1) as Partial<Kept> | undefined;
      if (child.name === "g" && last?.attributes === attributes) flatten(child, [0, 0], last as Kept);
      else into.drawn.push({ name: child.name, attributes, ...flatten(child, [0, 0]) });
    }
  }
  return into;
}

function writeShapes(style: string, shapes: Shape[]): string {
  const count = shapes[0].isTranslucent ? Math.min(Math.ceil(shapes.length / SHAPES_A_PATH), MOST_PATHS) : 1;
  const dealt = groupBy(shapes.entries(), ([index]) => String(index % count)).values();
  const paths = [...dealt].map((own) => writePath(own.flatMap(([, { segments }]) => segments)));
  if (paths.length === 1) return `<path${style} d="${paths[0]}"/>`;
  // A group's own opacity would apply to its paths together.
  const inherited = style.replace(/ opacity(="[^"]*")/, " fill-opacity$1 stroke-opacity$1");
  if (/ (fill|stroke)-opacity/.test(style) && inherited !== style)
    return paths.map((d) => `<path${style} d="${d}"/>`).join("");
  return `<g${inherited}>${paths.map((d) => `<path d="${d}"/>`).join("")}</g>`;
}

function writeKept(kept: Kept | string): string {
  return typeof kept === "string" ? kept : `<${kept.name}${kept.attributes}>${writeFlat(kept)}</${kept.name}>`;
}

function writeFlat({ drawn, labels }: Flat): string {
  const runs: (Shape[] | string)[] = [];
  for (const part of drawn) {
    for (const run of Array.isArray(part) ? groupBy(part, ({ style }) => style).values() : [writeKept(part)]) {
      const last = runs.at(-1);
      if (Array.isArray(last) && Array.isArray(run) && last[0].style === run[0].style) last.push(...run);
      else runs.push(run);
    }
  }
  const texts = [...groupBy(labels, ({ style }) => style)].map(
    ([style, own]) => `<g${style}>${own.map(({ text }) => text).join("")}</g>`,
  );
  return [...runs.map((run) => (typeof run === "string" ? run : writeShapes(run[0].style, run))), ...texts].join("");
}

/** Vega gives each clipped mark a clip path of its own, though most are alike. Ids get a prefix too. */
function shareClips(svg: string, idPrefix: string): string {
  const [firsts, same] = [new Map<string, string>(), new Map<string, string>()];
  const pruned = svg.replace(/<clipPath id="([^"]*)">(.*?)<\/clipPath>/g, (whole, id: string, shape: string) => {
    if (!firsts.has(shape)) firsts.set(shape, id);
    same.set(id, firsts.get(shape) as string);
    return same.get(id) === id ? whole : "";
  });
  const rename = (_: string, start: string, id: string): string => `${start}${idPrefix}-${same.get(id) ?? id}`;
  return pruned.replace(/<[^>]+>/g, (tag) => tag.replace(/( id="|url\(#)([^")]*)/g, rename));
}

/**
 * Cuts Vega's SVG to a fraction of its size: no nested groups, one path for all shapes of a style, and a tenth of a
 * pixel's precision. Its ids get a prefix, so that charts can share a page.
 */
export function compactSvg(svg: string, idPrefix: string): string {
  const root = readSvg(shareClips(svg, idPrefix));
  const attributes = writeAttributes({ "font-family": FONT, "font-size": String(FONT_SIZE), ...needed(root) });
  return `<svg${attributes}>${writeFlat(flatten(root, [0, 0]))}</svg>`;
}
