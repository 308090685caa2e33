import type { Cell } from "../../analysis/core/cells.ts";
import type { Settings } from "../../analysis/core/settings.ts";
import { parameters } from "../../analysis/engine/solve.ts";
import { fit, indexOf, indexScale, residuals, unitOf } from "../../analysis/model/fit.ts";
import { mergedLabs, postCells } from "../../analysis/model/groups.ts";
import { baseModel } from "../../analysis/model/models.ts";
import { panelOf } from "../../analysis/model/panel.ts";

/** A cell with what the base model makes of it. */
export type ExploredCell = {
  model: string;
  lab: string;
  benchmark: string;
  model_date: string;
  benchmark_date: string;
  score: number;
  fitted: number;
  /** In percentage points. */
  residual: number;
  gap: number;
  side: "pre" | "post";
  /** The model's. */
  index: number;
};

/** A benchmark's logistic curve in the index. */
export interface Curve {
  midpoint: number;
  slope: number;
}

export interface Exploration {
  cells: ExploredCell[];
  curves: Map<string, Curve>;
}

export function sixDigits(number: number): number {
  return Number(number.toPrecision(6));
}

export function explore(cells: Cell[], settings: Settings): Exploration {
  const panel = panelOf(cells, settings);
  const base = fit(baseModel(panel));
  const [labs, index, post, errors] = [mergedLabs(panel), indexOf(base), postCells(panel), residuals(base)];
  const [difficulty, slope] = [parameters(base, "difficulty"), parameters(base, "slope")];
  const [toIndex, unit] = [indexScale(base), unitOf(base)];
  return {
    cells: panel.cells.map((cell, k) => ({
      model: cell.model,
      lab: labs[panel.model[k]],
      benchmark: cell.benchmark,
      model_date: cell.modelDate,
      benchmark_date: cell.benchmarkDate,
      score: cell.score,
      fitted: sixDigits(base.fitted[k]),
      residual: sixDigits(100 * errors[k]),
      gap: sixDigits(panel.gap[k]),
      side: post[k] ? "post" : "pre",
      index: sixDigits(index[panel.model[k]]),
    })),
    curves: new Map(
      panel.benchmarks.map((name, j) => [name, { midpoint: toIndex(difficulty[j]), slope: slope[j] / unit }]),
    ),
  };
}
