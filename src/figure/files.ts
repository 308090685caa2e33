import type { Results } from "../../analysis/artifacts/types.ts";
import type { Files } from "../../analysis/artifacts/write.ts";
import { writeCsv } from "../../analysis/data/table/write.ts";
import type { FigureDetails } from "./draw.ts";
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

/** The files of every figure, under `figures/`. */
export function figureFiles({
  figures,
  results,
}: {
  figures: Record<string, RenderedFigure>;
  results: Results;
}): Files {
  const source = sourceLine(results.manifest);
  const drawn = Object.values(figures).filter((figure) => figure.status === "drawn");
  const makers = Object.entries(FIGURE_FILES);
  return Object.fromEntries(
    drawn.flatMap((figure) =>
      makers.map(([ending, make]) => [`figures/${figure.id}.${ending}`, () => make(figure, source)]),
    ),
  );
}
