import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { isReportError } from "../../../analysis/core/errors.ts";
import type { Figure } from "../../figure/define.ts";
import { listFigures, loadFigure } from "../../figure/load.ts";
import { BOLD, themeCss } from "../../figure/theme.ts";
import type { ReportKind, StoredReport } from "../kind.ts";
import type { Drawing, Drawings } from "./figures.ts";

/** What a page needs to show the drawings: their colours, and the font that their labels were measured in. */
export function drawingCss(): string {
  const faces = [400, BOLD].map((weight) => {
    const file = createRequire(import.meta.url).resolve(`@fontsource/inter/files/inter-latin-${weight}-normal.woff2`);
    return `@font-face{font-family:Inter;font-weight:${weight};src:url(data:font/woff2;base64,${readFileSync(file, "base64")})}`;
  });
  return faces.join("") + themeCss;
}

async function draw(id: string, definition: Figure, report: StoredReport, side: string): Promise<Drawing> {
  // Vega takes most of a second to load, so a report without figures never loads it.
  const { renderFigure } = await import("../../figure/render.ts");
  const figure = await renderFigure(id, definition, report, { idPrefix: `${side}-${id}` });
  if (figure.status === "unavailable") return { title: figure.reason, alt: "", svg: null };
  const { title, alt, charts } = figure;
  return { title, alt, svg: charts.wide.svg, narrowSvg: charts.narrow.svg };
}

/** Draws a report's figures, as the project at `root` defines them. `side` keeps their ids apart from the other's. */
export async function drawFigures(
  root: string,
  report: StoredReport,
  kind: ReportKind,
  side: string,
): Promise<Drawings> {
  const { figures } = kind.site?.(report) ?? {};
  const drawings: Drawings = {};
  for (const id of figures ? Object.keys(figures) : listFigures({ root })) {
    try {
      drawings[id] = await draw(id, figures?.[id] ?? (await loadFigure({ root }, id)), report, side);
    } catch (error) {
      // Artifacts need not hold what these figures draw: they may be a baseline, a partial run or another project's.
      if (!isReportError(error)) throw error;
      drawings[id] = null;
    }
  }
  return drawings;
}
