import { standingInWords } from "../figure/caveat.ts";
import { wrap } from "../figure/charts/text.ts";
import { measureText } from "../figure/fonts.ts";
import type { Rasteriser } from "../figure/png.ts";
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

/** All that a card shows. */
export interface Card {
  site: string;
  heading: string;
  /** With the words that must go with it. It is left out if it would be too small to read. */
  chart?: { svg: string; width: number; height: number; caveat: string; credit: string };
  /** What the rule for naming a lab finds, where the heading names one. */
  finding: string;
  warnings: string[];
  sources: string[];
}

function withChart(heading: string, { svg, ...wide }: NonNullable<Card["chart"]>): string[] | undefined {
  const title = textBlock(heading, { y: 34, size: 19, fill: theme.ink, bold: true, mostLines: 2 });
  const top = 22 + 23 * title.length;
  const zoom = Math.min((WIDTH - 2 * MARGIN) / wide.width, (HEIGHT - 52 - top) / wide.height);
  const place = `translate(${(WIDTH - zoom * wide.width) / 2},${top}) scale(${zoom})`;
  return zoom < LEAST_ZOOM ? undefined : [...title, `<g transform="${place}">${svg}</g>`];
}

function wordsOnly(heading: string, site: string): string[] {
  const large = { y: 116, size: 34, fill: theme.ink, bold: true, mostLines: 4 };
  return [
    ...textBlock(site, { y: 56, size: 15, fill: theme.focus, bold: true, mostLines: 1 }),
    ...textBlock(heading, textBlock(heading, large).length <= 3 ? large : { ...large, size: 28 }),
  ];
}

/** What stands for a page where its link is shared, with its chart if it has just one. Words that no font has are left out. */
export function cardOf(page: ListedPage, report: Site, { lacking }: Pick<Rasteriser, "lacking">): Card {
  const { source, credit, banners, figures, results } = report;
  const drawable = (text: string): string => (lacking(text).length === 0 ? text : "");
  const figure = page.figures?.length === 1 ? figures[page.figures[0]] : undefined;
  const labs = results.tables["verdict.labs"]?.rows ?? [];
  const data = credit ? `Data: ${[credit.by, credit.licence].filter(Boolean).join(", ")}.` : "";
  const card: Card = {
    site: drawable(report.title),
    heading: drawable(page.title),
    finding: labs.some(({ lab }) => page.title.includes(String(lab))) ? drawable(standingInWords(results)) : "",
    warnings: banners.filter(({ tone }) => tone === "warning").map(({ title }) => title),
    sources: [data, `${source}.`].map(drawable),
  };
  if (figure?.status !== "drawn" || !drawable(figure.plainSvg + figure.caveat)) return card;
  const { plainSvg: svg, caveat, charts } = figure;
  const by = drawable(`Analysis: ${report.publisher ?? report.title}.`);
  return { ...card, chart: { svg, width: charts.wide.width, height: charts.wide.height, caveat, credit: by } };
}

export function cardSvg({ site: title, heading, chart: offered, finding, warnings, sources }: Card): string {
  const chart = offered && withChart(heading, offered);
  const caveat = finding || (chart ? offered.caveat : "");
  const footnote = [...warnings, chart && offered.credit, ...sources].filter(Boolean).join(" ");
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
