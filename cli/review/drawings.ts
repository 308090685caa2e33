import type { Results } from "../../analysis/artifacts/types.ts";
import { isReportError } from "../../analysis/errors.ts";
import type { Drawing, Drawings } from "../../analysis/review/diff/figures.ts";
import { listFigures, loadFigures } from "../../src/figure/load.ts";
import { renderFigure } from "../../src/figure/render.ts";

async function drawOne(root: string, id: string, results: Results, side: string): Promise<Drawing | null> {
  try {
    const { [id]: definition } = await loadFigures({ root }, [id]);
    const figure = await renderFigure(id, definition, results, { idPrefix: `${side}-${id}` });
    if (figure.status === "unavailable") return { title: figure.reason, alt: "", svg: null };
    return { title: figure.title, alt: figure.alt, svg: figure.charts.wide.svg };
  } catch (error) {
    // Artifacts need not hold what these figures draw: they may be a baseline, a partial run or another project's.
    if (isReportError(error)) return null;
    throw error;
  }
}

/** Draws the figures that a project defines from some results. `side` keeps their ids apart from the other side's. */
export async function drawFigures(root: string, results: Results, side: string): Promise<Drawings> {
  const drawings: Drawings = {};
  for (const id of listFigures({ root })) drawings[id] = await drawOne(root, id, results, side);
  return drawings;
}
