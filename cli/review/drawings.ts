import { isReportError } from "../../analysis/errors.ts";
import type { Drawing, Drawings } from "../../analysis/review/diff/figures.ts";
import type { Report } from "../../analysis/review/kind.ts";
import type { Figure } from "../../src/figure/define.ts";
import { listFigures, loadFigures } from "../../src/figure/load.ts";
import { kindOf } from "./kinds.ts";

async function draw(id: string, definition: Figure, report: Report, side: string): Promise<Drawing> {
  // Vega takes most of a second to load, so a report without figures never loads it.
  const { renderFigure } = await import("../../src/figure/render.ts");
  const figure = await renderFigure(id, definition, report, { idPrefix: `${side}-${id}` });
  if (figure.status === "unavailable") return { title: figure.reason, alt: "", svg: null };
  return { title: figure.title, alt: figure.alt, svg: figure.charts.wide.svg };
}

/** Draws a report's figures, as the project at `root` defines them. `side` keeps their ids apart from the other's. */
export async function drawFigures(root: string, report: Report, side: string): Promise<Drawings> {
  const { figures } = (await kindOf(report.manifest).site?.(report)) ?? {};
  const drawings: Drawings = {};
  for (const id of figures ? Object.keys(figures) : listFigures({ root })) {
    try {
      drawings[id] = await draw(id, (figures ?? (await loadFigures({ root }, [id])))[id], report, side);
    } catch (error) {
      // Artifacts need not hold what these figures draw: they may be a baseline, a partial run or another project's.
      if (!isReportError(error)) throw error;
      drawings[id] = null;
    }
  }
  return drawings;
}
