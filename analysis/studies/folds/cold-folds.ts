import {
  byCell,
  type Draws,
  type Fit,
  foldsOf,
  hashText,
  type Panel,
  range,
  sum,
  type Term,
  Unavailable,
} from "eci-report/study";

/**
 * Rung 5's cross-validation, in which nothing is taken from a fit of all the cells. Held-out cells stay in the panel
 * without weight, which fits as if they were removed and leaves their predictions in the fit.
 */
export interface Training {
  panel: Panel;
  /** Null where every cell is fitted. */
  weights: Float64Array | null;
  cells: number[];
  /** The held-out cells whose model and benchmark both have training cells. */
  scored: number[];
  /** The base model's ridges, for the number of parameters that the training cells have. */
  ridges: Record<"capability" | "difficulty" | "slope", number>;
}

export interface FoldScore {
  error: number;
  cells: number;
  converged: boolean;
}

/** Without a fold, all the cells. */
export function trainingOf(panel: Panel, heldOut?: { partition: number; fold: number }): Training {
  const folds = heldOut && foldsOf(panel, heldOut.partition);
  const trains = (cell: number): boolean => !folds || folds[cell] !== heldOut.fold;
  const cells = range(panel.size).filter(trains);
  const [models, benchmarks] = [panel.model, panel.benchmark].map((of) => new Set(cells.map((cell) => of[cell])));
  const ridge = panel.settings.ridges.base / (models.size + 2 * benchmarks.size - 1);
  return {
    panel,
    weights: folds ? byCell(panel, (cell) => Number(trains(cell))) : null,
    cells,
    scored: range(panel.size).filter(
      (cell) => !trains(cell) && models.has(panel.model[cell]) && benchmarks.has(panel.benchmark[cell]),
    ),
    ridges: { capability: ridge, difficulty: ridge, slope: ridge },
  };
}

/** Normal starting values, with the given spread for each named term. Each draw is keyed by its parameter's name. */
export function coldStart(
  terms: readonly Term[],
  random: Draws,
  spreads: Record<string, number> = {},
): Record<string, number[]> {
  const all: Record<string, number> = { capability: 0.1, difficulty: 0.1, ...spreads };
  const drawn = terms.filter(({ name }) => name in all);
  return Object.fromEntries(
    drawn.map(({ name, labels }) => [
      name,
      labels.map((label) => all[name] * random.normal(hashText(`${name}\n${label}`))),
    ]),
  );
}

export function scoreFold({ scored, panel }: Training, { fitted, status }: Fit): FoldScore {
  const error = sum(scored.map((cell) => (fitted[cell] - panel.score[cell]) ** 2));
  return { error, cells: scored.length, converged: status === "converged" };
}

export function rootMeanError(folds: readonly FoldScore[]): number {
  const cells = sum(folds.map((fold) => fold.cells));
  if (cells === 0) throw new Unavailable("No held-out cell has both its model and its benchmark among the others.");
  return Math.sqrt(sum(folds.map(({ error }) => error)) / cells);
}
