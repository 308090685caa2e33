import { wrap } from "../figure/charts/text.ts";
import { measureText } from "../figure/fonts.ts";
import { escapeXml } from "../figure/standalone.ts";
import type { Report } from "../report.ts";

// Half the usual size of a link preview, since it is rendered at twice its size.
const [WIDTH, HEIGHT, MARGIN] = [600, 315, 40];

/** The picture that stands for a page where its link is shared. It carries the page's warnings with it. */
export function cardSvg(heading: string, { title, source, credit, banners }: Report): string {
  const lines = (text: string, size: number, bold: boolean, most: number): string[] =>
    wrap(text, WIDTH - 2 * MARGIN, (part) => measureText(part, bold, size), most);
  const write = (text: string, y: number, size: number, weight: number, fill: string): string =>
    `<text x="${MARGIN}" y="${y}" font-size="${size}" font-weight="${weight}" fill="${fill}">${escapeXml(text)}</text>`;

  const size = lines(heading, 34, true, 4).length <= 3 ? 34 : 28;
  const warnings = banners.filter(({ tone }) => tone === "warning").map((banner) => banner.title);
  const data = credit && `Data: ${[credit.by, credit.licence].filter(Boolean).join(", ")}.`;
  const footnote = [...warnings, data, `${source}.`].filter(Boolean).join(" ");
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${HEIGHT}" font-family="Inter">`,
    `<rect width="${WIDTH}" height="${HEIGHT}" fill="#1d2430"/>`,
    `<path d="M0 ${HEIGHT - 12}H${WIDTH * 0.9}v-24H${WIDTH}" fill="none" stroke="#f59a4a" stroke-width="4"/>`,
    ...lines(title, 15, true, 1).map((line) => write(line, 54, 15, 600, "#f5a35c")),
    ...lines(heading, size, true, 4).map((line, index) => write(line, 108 + index * size * 1.2, size, 600, "#ffffff")),
    ...lines(footnote, 12, false, 2).map((line, index) => write(line, 256 + index * 16, 12, 400, "#b9c1cd")),
    "</svg>",
  ].join("");
}
