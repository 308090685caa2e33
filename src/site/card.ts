import { standingInWords } from "../figure/caveat.ts";
import { wrap } from "../figure/charts/text.ts";
import { measureText } from "../figure/fonts.ts";
import type { Rasteriser } from "../figure/png.ts";
import type { DrawnFigure } from "../figure/render.ts";
import { escapeXml } from "../figure/svg/tree.ts";
import { BOLD, theme } from "../figure/theme.ts";
import type { ListedPage } from "./listing.ts";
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
  const zoom = Math.min((WIDTH - 2 * MARGIN) / wide.width, (HEIGHT - 52 - top) / wide.height);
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

/**
 * The picture that stands for a page where its link is shared, with its chart if it has just one. Where it shows a chart or
 * names a lab, it also says what the rule for naming a lab finds. Words that no font can draw are left out.
 */
export function cardSvg(page: ListedPage, report: Site, { lacking }: Pick<Rasteriser, "lacking">): string {
  const { source, credit, banners, figures, results } = report;
  const drawable = (text: string): string => (lacking(text).length === 0 ? text : "");
  const [title, heading] = [drawable(report.title), drawable(page.title)];
  const figure = page.figures?.length === 1 ? figures[page.figures[0]] : undefined;
  const chart = figure?.status === "drawn" && drawable(figure.plainSvg) && withChart(heading, figure);
  const labs = results.tables["verdict.labs"]?.rows ?? [];
  const ofLab = labs.some(({ lab }) => page.title.includes(String(lab))) ? standingInWords(results) : "";
  const caveat = drawable(ofLab || (chart ? figure.caveat : ""));
  const warnings = banners.filter(({ tone }) => tone === "warning").map((banner) => banner.title);
  const data = credit && `Data: ${[credit.by, credit.licence].filter(Boolean).join(", ")}.`;
  const by = chart && `Analysis: ${report.publisher ?? report.title}.`;
  const footnote = [...warnings, by, data, `${source}.`].filter((text) => text && drawable(text)).join(" ");
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${HEIGHT}" font-family="Inter">`,
    `<rect width="${WIDTH}" height="${HEIGHT}" fill="${theme.paper}"/>`,
    `<rect width="${WIDTH}" height="5" fill="${theme.focus}"/>`,
    ...(chart || wordsOnly(heading || title, heading && title)),
    ...textBlock(caveat, { y: HEIGHT - 37, size: 11, fill: theme.ink, mostLines: 1 }),
    ...textBlock(footnote, { y: HEIGHT - 22, size: 10.5, fill: theme.muted, mostLines: 2 }),
    "</svg>",
  ].join("");
}
