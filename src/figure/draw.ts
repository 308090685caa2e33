import { type LoggerInterface, parse, resetSVGDefIds, View } from "vega";
import { compile, type TopLevelSpec } from "vega-lite";
import type { Row } from "../../analysis/artifacts/types.ts";
import { ReportError } from "../../analysis/core/errors.ts";
import { compactSvg } from "./svg/compact.ts";
import { PADDING, type Size } from "./theme.ts";

export { completeSpec } from "./complete.ts";

/** Where a row of the table is drawn: x and y in the SVG's units, and the row's index. */
export type Spot = [x: number, y: number, row: number];

/** What a chart's tooltips and its full table need. */
export interface FigureDetails {
  labels: string[];
  /** Each row as readers see it. */
  cells: string[][];
  /** Each row's index in the artifact table. */
  indexes?: number[];
  /** For each cell's text that names a thing with a page, that page's path from the site's root. */
  links?: Record<string, string>;
  spots: Partial<Record<Size, Spot[]>>;
}

export interface Drawing {
  /** In the light colours, without a background. */
  svg: string;
  width: number;
  height: number;
  spots: Spot[];
}

function collectWarnings(into: string[]): LoggerInterface {
  const keep = (...parts: readonly unknown[]): LoggerInterface => {
    const warning = parts.join(" ");
    // Vega-Lite says this of any chart with a row for each name, though only "fit-x" was asked for.
    if (!warning.startsWith('Dropping "fit-y"')) into.push(warning);
    return logger;
  };
  const logger = { level: () => 2, error: keep, warn: keep, info: () => logger, debug: () => logger };
  return logger as unknown as LoggerInterface;
}

interface SceneItem {
  x?: number;
  y?: number;
  x2?: number;
  width?: number;
  height?: number;
  datum?: { _row?: number };
  items?: { marktype: string; role: string; items: SceneItem[] }[];
}

/** Where a row has several marks, its tooltip belongs at the first of these. */
const MARK_RANK = ["symbol", "rect", "line", "rule", "area", "text"];

function findSpots(root: SceneItem, origin: [number, number], width: number, height: number): Spot[] {
  const best = new Map<number, { rank: number; spots: Spot[] }>();
  const visit = (group: SceneItem, left: number, top: number): void => {
    for (const mark of group.items ?? []) {
      const rank = MARK_RANK.indexOf(mark.marktype);
      for (const item of mark.items) {
        const [x, y] = [left + (item.x ?? 0), top + (item.y ?? 0)];
        if (mark.marktype === "group") visit(item, x, y);
        const row = item.datum?._row;
        if (rank < 0 || row === undefined || !(x >= 0 && x <= width && y >= 0 && y <= height)) continue;
        const [dx, dy] = mark.marktype === "rect" ? [(item.width ?? 0) / 2, (item.height ?? 0) / 2] : [0, 0];
        const spot: Spot = [Math.round((x + dx) * 10) / 10, Math.round((y + dy) * 10) / 10, row];
        const known = best.get(row);
        if (known?.rank === rank) known.spots.push(spot);
        else if (!known || rank < known.rank) best.set(row, { rank, spots: [spot] });
      }
    }
  };
  visit(root, ...origin);
  return [...best].sort(([a], [b]) => a - b).flatMap(([, { spots }]) => spots);
}

async function draw(spec: TopLevelSpec, idPrefix: string): Promise<Drawing> {
  const warnings: string[] = [];
  const logger = collectWarnings(warnings);
  // Vega writes into its rows, so it gets copies. The index ties each mark back to the table.
  const values = (spec.data as { values: Row[] }).values.map((row, _row) => ({ ...row, _row }));
  const compiled = compile({ ...spec, background: "transparent", data: { values } } as TopLevelSpec, { logger });
  const view = new View(parse(compiled.spec), { renderer: "none", logger });
  try {
    // Vega fits the plot to the labels that it has before fitting. At its final width an axis may end in another one.
    await view.runAsync();
    if (spec.autosize) await view.resize().runAsync();
    resetSVGDefIds();
    const svg = await view.toSVG();
    if (warnings.length > 0) throw new ReportError([...new Set(warnings)].map((w) => ({ message: `Vega: ${w}` })));
    const [width, height] = ["width", "height"].map((side) => Number(new RegExp(` ${side}="([^"]+)"`).exec(svg)?.[1]));
    const [left, top] = view.origin();
    const { root } = view.scenegraph() as unknown as { root: { items: SceneItem[] } };
    const spots = findSpots(root.items[0], [left + PADDING, top + PADDING], width, height);
    return { svg: compactSvg(svg, idPrefix), width, height, spots };
  } finally {
    view.finalize();
  }
}

let queue: Promise<unknown> = Promise.resolve();

/** Draws one chart at a time, since Vega numbers clip paths with a global counter. Any warning is an error. */
export function drawSpec(spec: TopLevelSpec, idPrefix: string): Promise<Drawing> {
  const drawing = queue.then(() => draw(spec, idPrefix));
  queue = drawing.catch(() => undefined);
  return drawing;
}
