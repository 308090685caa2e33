import { wrap, wrapEvenly } from "./charts/text.ts";
import { measureText } from "./fonts.ts";
import type { DrawnFigure } from "./render.ts";
import { pinText } from "./svg/pin-text.ts";
import { escapeXml } from "./svg/tree.ts";
import { BOLD, PADDING, theme, WIDTHS } from "./theme.ts";

export { escapeXml };

/** Whose work a figure is, for a copy that travels without its page. Each is a sentence or two. */
export interface Imprint {
  /** The publisher, the report and its edition. */
  analysis: string;
  /** Whose data it shows, and on what terms. */
  data: string;
}

const MARGIN = 20;

/** The chart on paper, under its title and above its caveat and imprint. */
export function standaloneSvg(figure: DrawnFigure, { analysis, data }: Imprint): string {
  const chart = figure.charts.wide;
  const inner = Math.max(chart.width, WIDTHS.wide);
  const parts: string[] = [];
  let top = MARGIN;
  const write = (text: string, size: number, color: string, bold = false): void => {
    const lines = text
      ? (bold ? wrapEvenly : wrap)(text, inner - 2 * PADDING, (line) => measureText(line, bold, size))
      : [];
    for (const line of lines) {
      const style = `font-size="${size}" font-weight="${bold ? BOLD : 400}" fill="${color}"`;
      parts.push(`<text x="${MARGIN + PADDING}" y="${top + size}" ${style}>${escapeXml(line)}</text>`);
      top += Math.round(size * 1.35);
    }
    top += 4;
  };
  write(figure.title, 18, theme.ink, true);
  write(figure.subtitle, 13, theme.muted);
  parts.push(`<g transform="translate(${MARGIN},${top + 4})">${figure.plainSvg}</g>`);
  top += chart.height + 14;
  write(figure.caveat, 12, theme.ink);
  write(analysis, 11, theme.muted);
  top -= 4;
  write(data, 11, theme.muted);
  const [width, height] = [inner + 2 * MARGIN, top + MARGIN - 8];
  const svg = [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}"`,
    ` font-family="Inter" role="img"><title>${escapeXml(figure.title)}</title><desc>${escapeXml(figure.alt)}</desc>`,
    `<rect width="${width}" height="${height}" fill="${theme.paper}"/>${parts.join("")}</svg>`,
  ];
  return svg.join("");
}

/** The same for a program that may not have Inter. */
export function portableSvg(figure: DrawnFigure, imprint: Imprint): string {
  return `${pinText(standaloneSvg(figure, imprint))}\n`;
}
