import {
  clipScore,
  type Fit,
  logit,
  parameters,
  quantile,
  range,
  SCORE_CLIP,
  Unavailable,
  unitOf,
} from "eci-report/study";
import { cellLabs } from "../variants/lab-terms.ts";
import { evenGrid, smooth } from "./smoother.ts";

/**
 * The share of a group's cells behind each point of its curve: over the gap, as in the residual curves of Part 1.
 * Dates come in lumps, one for each benchmark, and a line through the nearest half can swing where lumps are sparse.
 */
const SPANS = { gap: 0.5, year: 0.7 };
const GRID_POINTS = 61;
/** Curves stop short of this share of the focus lab's cells at each end, where a local line rests on few. */
const TRIM = 0.05;
const FEWEST_CELLS = 20;

export interface IndexResidual {
  model: number;
  isFocus: boolean;
  gap: number;
  /** The benchmark's release, as a fractional year. */
  year: number;
  /** How much abler, in index points, the model would have to be to get its score. */
  residual: number;
  /** Whether the score or the fit is at the clip, which then sets the residual's size. */
  isClipped: boolean;
}

/** The position of a curve's highest point. */
export function highest(curve: readonly number[]): number {
  return curve.indexOf(Math.max(...curve));
}

export type Axis = "gap" | "year";

/** One for each cell. */
export function indexResiduals(fit: Fit): IndexResidual[] {
  const { panel } = fit.design;
  const [unit, slopes, labs] = [unitOf(fit), parameters(fit, "slope"), cellLabs(panel)];
  return range(panel.size).map((cell) => {
    const [score, fitted] = [panel.score[cell], clipScore(fit.fitted[cell])];
    return {
      model: panel.model[cell],
      isFocus: labs[cell] === panel.settings.focus,
      gap: panel.gap[cell],
      year: panel.benchmarkYears[panel.benchmark[cell]],
      residual: (unit * (logit(score) - logit(fitted))) / slopes[panel.benchmark[cell]],
      isClipped: SCORE_CLIP.some((end) => score === end || fitted === end),
    };
  });
}

function drawnOn(cells: readonly IndexResidual[], isFocus: boolean): IndexResidual[] {
  const used = cells.filter((cell) => cell.isFocus === isFocus && !cell.isClipped);
  if (used.length < FEWEST_CELLS) {
    throw new Unavailable(`A curve needs ${FEWEST_CELLS} cells from the focus lab and as many from the others.`);
  }
  return used;
}

/** Even steps across the bulk of the focus lab's cells. */
export function profileGrid(cells: readonly IndexResidual[], axis: Axis): number[] {
  const positions = drawnOn(cells, true).map((cell) => cell[axis]);
  return evenGrid(quantile(positions, TRIM), quantile(positions, 1 - TRIM), GRID_POINTS);
}

/** The smoothed residual of the focus lab, or of all the others, without the cells at the clip. */
export function profileCurve(
  cells: readonly IndexResidual[],
  isFocus: boolean,
  axis: Axis,
  grid: number[],
  span = SPANS[axis],
): number[] {
  const used = drawnOn(cells, isFocus);
  const [positions, residuals] = [used.map((cell) => cell[axis]), used.map((cell) => cell.residual)];
  return smooth(positions, residuals, span, grid);
}

/** The focus lab's curve less that of the others. */
export function profileLead(cells: readonly IndexResidual[], axis: Axis, grid: number[], span = SPANS[axis]): number[] {
  const others = profileCurve(cells, false, axis, grid, span);
  return profileCurve(cells, true, axis, grid, span).map((own, point) => own - others[point]);
}
