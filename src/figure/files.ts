import type { Files } from "../../analysis/artifacts/write.ts";
import { writeCsv } from "../../analysis/data/table/write.ts";
import type { FigureDetails } from "./draw.ts";
import { type Memo, noMemo } from "./memo.ts";
import type { Rasteriser } from "./png.ts";
import type { DrawnFigure } from "./render.ts";
import { type Imprint, portableSvg, standaloneSvg } from "./standalone.ts";
import type { TableColumn } from "./table.ts";

/** What a figure's files need of the site. */
export interface FileContext {
  imprint: Imprint;
  rasteriser: Rasteriser;
  memo?: Memo;
  /** The path of the page for a name in a column, if it has one. */
  pathOfText(text: unknown, field: string): string | undefined;
}

/** A program that reads a CSV needs each heading once, so one that repeats also names the column before it. */
function headings(columns: TableColumn[]): string[] {
  const isShared = (text: string, all: string[]): boolean => all.indexOf(text) !== all.lastIndexOf(text);
  const labels = columns.map(({ label }) => label);
  const longer = labels.map((label, i) => (i > 0 && isShared(label, labels) ? `${labels[i - 1]}: ${label}` : label));
  return longer.map((label, i) => (isShared(label, longer) ? `${label} (column ${i + 1})` : label));
}

function linksOf({ rows, cells, columns }: DrawnFigure, { pathOfText }: FileContext): Record<string, string> {
  const pairs = rows.flatMap((row, r) => columns.map(({ field }, c) => [cells[r][c], pathOfText(row[field], field)]));
  return Object.fromEntries(pairs.filter(([, path]) => path));
}

/** All of a figure that its images show. */
function shown({ title, subtitle, caveat, alt, plainSvg }: DrawnFigure): string[] {
  return [title, subtitle, caveat, alt, plainSvg];
}

/** A figure's files by their ending: the four downloads, and what its tooltips load. */
export const FIGURE_FILES = {
  csv: ({ rows, columns }) => {
    const names = headings(columns);
    const named = rows.map((row) => Object.fromEntries(columns.map(({ field }, i) => [names[i], row[field]])));
    return writeCsv(named, names);
  },
  "vl.json": ({ spec, title, subtitle, caveat, alt, table, columns }, { imprint }) => {
    const heading = { text: title, subtitle: subtitle || undefined, anchor: "start", fontSize: 15, offset: 12 };
    const labels = Object.fromEntries(columns.map(({ field, label }) => [field, label]));
    const usermeta = { caveat, analysis: imprint.analysis, source: imprint.data, table, columns: labels };
    return `${JSON.stringify({ ...spec, title: heading, description: alt, usermeta })}\n`;
  },
  svg: (figure, { imprint, memo = noMemo }) =>
    memo(["svg", ...shown(figure), imprint], async () => portableSvg(figure, imprint)),
  png: (figure, { imprint, rasteriser }) =>
    rasteriser.render([...shown(figure), imprint], () => standaloneSvg(figure, imprint)),
  json: (figure, context) => {
    const { columns, cells, charts, indexes } = figure;
    const [labels, links] = [columns.map(({ label }) => label), linksOf(figure, context)];
    const spots = { wide: charts.wide.spots, narrow: charts.narrow.spots };
    return JSON.stringify({ labels, cells, indexes, links, spots } satisfies FigureDetails);
  },
} satisfies Record<string, (figure: DrawnFigure, context: FileContext) => string | Promise<string | Buffer>>;

/** The characters that a figure's PNG would show as boxes. */
export function undrawable(figure: DrawnFigure, { imprint, rasteriser }: FileContext): string[] {
  const { title, subtitle, caveat, plainSvg, downloads } = figure;
  const words = [title, subtitle, caveat, plainSvg, imprint.analysis, imprint.data];
  return downloads.includes("png") ? rasteriser.lacking(words.join("")) : [];
}

/** A figure's files, under `figures/`. It has no PNG that would misdraw a name. */
export function figureFiles(figure: DrawnFigure, context: FileContext): Files {
  const isWhole = undrawable(figure, context).length === 0;
  const endings = [...figure.downloads.filter((ending) => isWhole || ending !== "png"), "json" as const];
  return Object.fromEntries(
    endings.map((ending) => [`figures/${figure.id}.${ending}`, () => FIGURE_FILES[ending](figure, context)]),
  );
}
