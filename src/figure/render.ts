import type { TopLevelSpec } from "vega-lite";
import type { Results, Row } from "../../analysis/artifacts/types.ts";
import { isReportError, isUnavailable, ReportError, Unavailable } from "../../analysis/core/errors.ts";
import { requireRows } from "../prose/lookup.ts";
import { usualCaveat } from "./caveat.ts";
import { curlApostrophes } from "./charts/text.ts";
import { completeSpec } from "./complete.ts";
import { DOWNLOADS, type Download, type Figure, type FigureData } from "./define.ts";
import type { Drawing } from "./draw.ts";
import { measureText } from "./fonts.ts";
import { type Memo, noMemo } from "./memo.ts";
import { formatRow, resolveColumns, type TableColumn } from "./table.ts";
import { PADDING, type Size, theme, useThemeVariables, WIDTHS } from "./theme.ts";
import { figureData, fitTitle, joinPhrases, type Phrase, refuseTypedNumerals, toPhrases } from "./words.ts";

export interface DrawnFigure {
  status: "drawn";
  id: string;
  title: string;
  subtitle: string;
  /** The title and subtitle again, split around the results that they print. */
  phrases: { title: Phrase[]; subtitle: Phrase[] };
  alt: string;
  caveat: string;
  downloads: readonly Download[];
  table: string;
  columns: TableColumn[];
  rows: Row[];
  /** Each row's index in the artifact table. */
  indexes: number[];
  /** Each row as readers see it. */
  cells: string[][];
  /** Their colours are the variables of `themeCss`. */
  charts: Record<Size, Drawing>;
  /** The wide chart in the light colours, for files. */
  plainSvg: string;
  spec: TopLevelSpec;
}

/** Plain JSON, from which a page, a download or a diff can show the figure. */
export type RenderedFigure = DrawnFigure | { status: "unavailable"; id: string; reason: string };

export interface RenderOptions {
  /** A page that shows a figure twice gives each copy its own. */
  idPrefix?: string;
  memo?: Memo;
  /** The file that a fault names. By default, that of the figure's id. */
  file?: string;
}

const copies = new WeakMap<Row[], Map<Row, number>>();

/** Frozen copies of a table's rows, with their places in it. Many figures may pick from one long table. */
function positionsIn(rows: Row[]): Map<Row, number> {
  if (!copies.has(rows)) copies.set(rows, new Map(rows.map((row, index) => [Object.freeze({ ...row }), index])));
  return copies.get(rows) as Map<Row, number>;
}

/** Vega takes most of a second to load, which a build that finds every drawing in the cache is spared. */
async function draw(spec: TopLevelSpec, idPrefix: string): Promise<Drawing> {
  const { drawSpec, measureVegaText } = await import("./draw-measured.ts");
  measureVegaText();
  return drawSpec(spec, idPrefix);
}

function pickRows(figure: Figure, results: Results): { picked: Row[]; indexes: number[] } {
  const positions = positionsIn(requireRows(results, figure.table));
  const all = [...positions.keys()];
  const picked = figure.rows && all.length > 0 ? figure.rows([...all], figureData(figure, results, all)) : all;
  if (picked.length === 0) throw new Unavailable("These data leave nothing to plot here.");
  const indexes = picked.map((row) => positions.get(row) ?? -1);
  if (indexes.includes(-1)) {
    throw new ReportError({
      message: '"rows" returned a row that is not in the table.',
      hint: "A figure may only filter and sort. Have the study record what the chart needs.",
    });
  }
  return { picked, indexes };
}

async function drawFigure(id: string, figure: Figure, results: Results, options: RenderOptions): Promise<DrawnFigure> {
  const { idPrefix = `chart-${id}`, memo = noMemo } = options;
  const { picked, indexes } = pickRows(figure, results);
  const printed: Phrase[] = [];
  const data = figureData(figure, results, picked, printed);
  const read = <T extends string | object>(part: T | ((data: FigureData) => T)): T =>
    typeof part === "function" ? part(data) : part;
  const write = (part: "title" | "subtitle" | "alt" | "caveat"): [text: string, numbers: Phrase[]] => {
    const words = read(figure[part] ?? "");
    refuseTypedNumerals(part, figure[part], words, printed, data);
    return [
      curlApostrophes(part === "title" ? fitTitle(words, data) : words),
      printed.splice(0).filter(({ key }) => key),
    ];
  };
  const [title, subtitle, [alt]] = [toPhrases(...write("title")), toPhrases(...write("subtitle")), write("alt")];
  const [caveat] =
    figure.caveat === undefined ? [usualCaveat(data, joinPhrases([...title, ...subtitle]) + alt)] : write("caveat");
  const columns = resolveColumns(read(figure.columns), picked);
  const rows = picked.map((row) => Object.fromEntries(columns.map(({ field }) => [field, row[field] ?? null])));

  const specFor = (size: Size): TopLevelSpec => {
    const width = WIDTHS[size] - 2 * PADDING;
    const label = (field: string): string => columns.find((column) => column.field === field)?.label ?? field;
    const context = { ...data, rows, theme, width, narrow: size === "narrow", label, measure: measureText };
    return completeSpec(figure.chart(context), rows, width);
  };
  const drawn = (spec: TopLevelSpec, prefix: string): Promise<Drawing> =>
    memo(["drawing", spec, prefix], () => draw(spec, prefix));
  const spec = specFor("wide");
  const wide = await drawn(spec, `${idPrefix}-wide`);
  const narrow = await drawn(specFor("narrow"), `${idPrefix}-narrow`);
  const themed = (drawing: Drawing): Drawing => ({ ...drawing, svg: useThemeVariables(drawing.svg) });
  return {
    status: "drawn",
    id,
    title: joinPhrases(title),
    subtitle: joinPhrases(subtitle),
    phrases: { title, subtitle },
    alt,
    caveat,
    downloads: figure.downloads ?? DOWNLOADS,
    table: figure.table,
    columns,
    rows,
    indexes,
    cells: rows.map((row) => formatRow(row, columns)),
    charts: { wide: themed(wide), narrow: themed(narrow) },
    plainSvg: wide.svg,
    spec,
  };
}

/** Draws a figure from a report's results. */
export async function renderFigure(
  id: string,
  figure: Figure,
  results: Results,
  options: RenderOptions = {},
): Promise<RenderedFigure> {
  try {
    return await drawFigure(id, figure, results, options);
  } catch (error) {
    if (isUnavailable(error)) return { status: "unavailable", id, reason: error.message };
    const problems = isReportError(error) ? error.problems : [{ message: String(error) }];
    throw new ReportError(
      problems.map((problem) => ({ file: options.file ?? `content/figures/${id}.ts`, ...problem })),
    );
  }
}
