import { wrap } from "../figure/charts/text.ts";
import { measureText } from "../figure/fonts.ts";
import type { DrawnFigure } from "../figure/render.ts";
import { escapeXml } from "../figure/standalone.ts";
import { BOLD, theme } from "../figure/theme.ts";
import type { Site } from "./site.ts";

// Half the usual size of a link preview, since it is rendered at twice its size.
const [WIDTH, HEIGHT, MARGIN] = [600, 315, 32];
/** A chart that must shrink further than this cannot be read in a preview. */
const LEAST_ZOOM = 0.55;

interface Block {
  /** Of the first line's baseline. */
  y: number;
  size: number;
  fill: string;
  bold?: boolean;
  mostLines: number;
}

function textBlock(text: string, { y, size, fill, bold = false, mostLines }: Block): string[] {
  const style = `font-size="${size}" font-weight="${bold ? BOLD : 400}" fill="${fill}"`;
  return wrap(text, WIDTH - 2 * MARGIN, (part) => measureText(part, bold, size), mostLines).map(
    (line, index) => `<text x="${MARGIN}" y="${y + index * size * 1.2}" ${style}>${escapeXml(line)}</text>`,
  );
}

function withChart(heading: string, { charts: { wide }, plainSvg }: DrawnFigure): string[] | undefined {
  const title = textBlock(heading, { y: 34, size: 19, fill: theme.ink, bold: true, mostLines: 2 });
  const top = 22 + 23 * title.length;
  const zoom = Math.min((WIDTH - 2 * MARGIN) / wide.width, (HEIGHT - 38 - top) / wide.height);
  const place = `translate(${(WIDTH - zoom * wide.width) / 2},${top}) scale(${zoom})`;
  return zoom < LEAST_ZOOM ? undefined : [...title, `<g transform="${place}">${plainSvg}</g>`];
}

function wordsOnly(heading: string, site: string): string[] {
  const large = { y: 116, size: 34, fill: theme.ink, bold: true, mostLines: 4 };
  return [
    ...textBlock(site, { y: 56, size: 15, fill: theme.focus, bold: true, mostLines: 1 }),
    ...textBlock(heading, textBlock(heading, large).length <= 3 ? large : { ...large, size: 28 }),
  ];
}

/** The picture that stands for a page where its link is shared, with its chart if it has just one, and its warnings. */
export function cardSvg(page: { title: string; figures?: string[] }, report: Site): string {
  const { title, source, credit, banners, figures } = report;
  const figure = page.figures?.length === 1 ? figures[page.figures[0]] : undefined;
  const warnings = banners.filter(({ tone }) => tone === "warning").map((banner) => banner.title);
  const data = credit && `Data: ${[credit.by, credit.licence].filter(Boolean).join(", ")}.`;
  const footnote = [...warnings, data, `${source}.`].filter(Boolean).join(" ");
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${HEIGHT}" font-family="Inter">`,
    `<rect width="${WIDTH}" height="${HEIGHT}" fill="${theme.paper}"/>`,
    `<rect width="${WIDTH}" height="5" fill="${theme.focus}"/>`,
    ...((figure?.status === "drawn" && withChart(page.title, figure)) || wordsOnly(page.title, title)),
    ...textBlock(footnote, { y: HEIGHT - 22, size: 10.5, fill: theme.muted, mostLines: 2 }),
    "</svg>",
  ].join("");
}
