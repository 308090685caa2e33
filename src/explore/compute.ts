import type { Cell } from "../../analysis/core/cells.ts";
import { isFitError, isUnavailable } from "../../analysis/core/errors.ts";
import type { Settings } from "../../analysis/core/settings.ts";
import { parameters } from "../../analysis/engine/solve.ts";
import { estimate } from "../../analysis/model/estimate.ts";
import { fit, indexOf, indexScale, residuals, unitOf } from "../../analysis/model/fit.ts";
import { mergedLabs, postCells } from "../../analysis/model/groups.ts";
import { baseModel } from "../../analysis/model/models.ts";
import { panelOf } from "../../analysis/model/panel.ts";
import type { Choices } from "./state.ts";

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

export interface Estimate {
  value: number;
  se: number;
}

export interface Refit {
  steps: (Estimate & { lab: string })[];
  focus: Estimate;
  others: Estimate;
  contrast: Estimate;
  counts: { cells: number; models: number; benchmarks: number };
  /** What else changed because of the reader's choices, as whole sentences. */
  notes: string[];
}

function sixDigits(number: number): number {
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

/** The headline under a reader's choices, or a sentence on why the cells that are left cannot give it. */
export function refit(cells: Cell[], settings: Settings, choices: Choices): Refit | { problem: string } {
  const [models, benchmarks] = [new Set(choices.withoutModels), new Set(choices.withoutBenchmarks)];
  const kept = cells.filter((cell) => !models.has(cell.model) && !benchmarks.has(cell.benchmark));
  // Rounded as the artifacts are, so that both print alike even at the edge of a digit.
  const pair = ({ value, se }: Estimate): Estimate => ({ value: sixDigits(value), se: sixDigits(se) });
  try {
    const { panel, steps, focus, others, contrast } = estimate(kept, settings, {
      structure: choices.drift ? "drift" : "plain",
      cutoff: choices.cutoff,
      focus: choices.focus || settings.focus,
    });
    const notes = [
      panel.pinned !== settings.scale.pinned &&
        `${panel.pinned} takes the place of ${settings.scale.pinned} as the benchmark whose slope is fixed.`,
      panel.disconnected > 0 && "Cells that no chain of shared benchmarks links to the anchor models are left out too.",
    ];
    return {
      steps: steps.map((step) => ({ lab: step.label, ...pair(step) })),
      focus: pair(focus),
      others: pair(others),
      contrast: pair(contrast),
      counts: { cells: panel.size, models: panel.models.length, benchmarks: panel.benchmarks.length },
      notes: notes.filter((note) => note !== false),
    };
  } catch (error) {
    if (isUnavailable(error)) return { problem: error.message };
    if (isFitError(error)) return { problem: "The fit does not converge on the cells that are left." };
    throw error;
  }
}
