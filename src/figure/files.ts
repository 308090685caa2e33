import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Results } from "../../analysis/artifacts/types.ts";
import { writeCsv } from "../../analysis/table/write.ts";
import type { FigureDetails } from "../client/figure-tooltips.ts";
import { renderPng } from "./png.ts";
import type { DrawnFigure, RenderedFigure } from "./render.ts";
import { sourceLine, standaloneSvg } from "./standalone.ts";

/** A figure's files by their ending: the four downloads, and what its tooltips load. */
export const FIGURE_FILES = {
  csv: (figure) => writeCsv(figure.rows),
  "vl.json": ({ spec, title, subtitle, alt, table }, source) => {
    const heading = { text: title, subtitle: subtitle || undefined, anchor: "start", fontSize: 15, offset: 12 };
    return `${JSON.stringify({ ...spec, title: heading, description: alt, usermeta: { source, table } })}\n`;
  },
  svg: standaloneSvg,
  png: (figure, source) => renderPng(standaloneSvg(figure, source)),
  json: ({ columns, cells, charts }) => {
    const spots = { wide: charts.wide.spots, narrow: charts.narrow.spots };
    return JSON.stringify({ labels: columns.map(({ label }) => label), cells, spots } satisfies FigureDetails);
  },
} satisfies Record<string, (figure: DrawnFigure, source: string) => string | Promise<Buffer>>;

/** Writes the files of every figure into `figures/` under a site's folder. */
export async function writeFigureFiles(
  figures: Record<string, RenderedFigure>,
  results: Results,
  outDir: string,
): Promise<void> {
  const folder = join(outDir, "figures");
  const source = sourceLine(results.manifest);
  await mkdir(folder, { recursive: true });
  for (const figure of Object.values(figures)) {
    if (figure.status !== "drawn") continue;
    for (const [ending, make] of Object.entries(FIGURE_FILES)) {
      await writeFile(join(folder, `${figure.id}.${ending}`), await make(figure, source));
    }
  }
}
