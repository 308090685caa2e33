import type { Manifest } from "../../analysis/artifacts/types.ts";
import { formatValue } from "../prose/format.ts";
import { wrapEvenly } from "./charts/text.ts";
import { measureText } from "./fonts.ts";
import type { DrawnFigure } from "./render.ts";
import { BOLD, FONT, PADDING, theme, WIDTHS } from "./theme.ts";

const MARGIN = 20;

export function escapeXml(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** Whose data a figure shows, and on what terms, for a copy that travels without its page. */
export function sourceLine(manifest: Manifest): string {
  if (manifest.kind !== "analysis") return "Made with eci-report.";
  const { credit, origin, quick, cellsHash } = manifest;
  const date = origin.date && formatValue({ value: origin.date }, "date");
  const snapshot = `${origin.reconstruction ? "reconstructed " : ""}snapshot ${date ? `of ${date}` : cellsHash.slice(0, 12)}`;
  const source = `Source: ${credit ? `${credit.by}, ${credit.name}, ` : ""}${snapshot}.`;
  const terms = credit?.licence ? `Licence: ${credit.licence}.` : "The data state no licence.";
  return [
    origin.kind === "sample"
      ? "Source: the built-in sample. Its labs, models and scores are fictional."
      : `${source} ${terms}`,
    quick ? "Quick run with fewer replicates." : "",
    "Made with eci-report.",
  ]
    .filter(Boolean)
    .join(" ");
}

/** The chart on paper, under its title and above its source. */
export function standaloneSvg(figure: DrawnFigure, source: string): string {
  const chart = figure.charts.wide;
  const inner = Math.max(chart.width, WIDTHS.wide);
  const parts: string[] = [];
  let top = MARGIN;
  const write = (text: string, size: number, color: string, bold = false): void => {
    const lines = text ? wrapEvenly(text, inner - 2 * PADDING, (line) => measureText(line, bold, size)) : [];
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
  write(source, 11, theme.muted);
  const [width, height] = [inner + 2 * MARGIN, top + MARGIN - 8];
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}"`,
    ` font-family="${FONT}" role="img"><title>${escapeXml(figure.title)}</title><desc>${escapeXml(figure.alt)}</desc>`,
    `<rect width="${width}" height="${height}" fill="${theme.paper}"/>${parts.join("")}</svg>\n`,
  ].join("");
}
