import {
  BOUNDS,
  baseModel,
  basis,
  byCell,
  extend,
  type Fit,
  type Model,
  type Panel,
  parameters,
  perGroup,
  perModel,
  quantile,
  type Term,
  Unavailable,
} from "eci-report/study";
import { CholeskyDecomposition, inverse, Matrix } from "ml-matrix";
import type { Training } from "../folds/cold-folds.ts";

/** Who has a coefficient on the curve: each model, or each lab by its name in the data. */
export type Holder = "model" | "lab";

/** A model of rung 5, with the curve f that a fit of it implies. */
export interface CurveModel {
  model: Model;
  curveOf(fitted: Fit): (gap: number) => number;
}

type Basis = (gap: number) => number[];

export const KNOT_SHARES = [0.05, 0.275, 0.5, 0.725, 0.95];
/** Fits in cross-validation stop here, and are scored as they stand. */
export const FOLD_ITERATIONS = 400;

/** The restricted cubic spline (Harrell 2015), with every function 0 at a gap of 0. The first is the gap itself. */
export function splineBasis(gaps: readonly number[]): Basis {
  const knots = gaps.length > 0 ? KNOT_SHARES.map((share) => quantile(gaps, share)) : [];
  if (new Set(knots).size < KNOT_SHARES.length) throw new Unavailable("The gaps take too few values for a spline.");
  const [first, , , fourth, last] = knots;
  const cube = (x: number, knot: number): number => (x > knot ? (x - knot) * (x - knot) * (x - knot) : 0);
  const bend = (x: number, knot: number): number =>
    (cube(x, knot) - (cube(x, fourth) * (last - knot) - cube(x, last) * (fourth - knot)) / (last - fourth)) /
    (last - first) ** 2;
  const atZero = knots.slice(0, 3).map((knot) => bend(0, knot));
  return (gap) => [gap, ...atZero.map((level, index) => bend(gap, knots[index]) - level)];
}

function dot(a: readonly number[], b: ArrayLike<number>): number {
  return a.reduce((total, value, index) => total + value * b[index], 0);
}

function curveModel(
  panel: Panel,
  loading: Term,
  free: Basis,
  ridge: number,
  fixed: (gap: number) => number,
): CurveModel {
  const rows = Array.from(panel.gap, free);
  const columns = rows[0].map((_, index) => byCell(panel, (cell) => rows[cell][index]));
  const terms = [loading, basis("curve", columns, { slot: "curve", ridge })];
  return {
    model: { ...extend(baseModel(panel), "model with a curve", ...terms), constants: { curve: panel.gap.map(fixed) } },
    curveOf: (fitted) => (gap) => fixed(gap) + dot(free(gap), parameters(fitted, "curve")),
  };
}

function loadingTerm(panel: Panel, holder: Holder, ridge: number): Term {
  const options = { slot: "loading", ridge, bounds: BOUNDS } as const;
  if (holder === "model") return perModel("loading", panel, options);
  return perGroup("loading", panel, (cell) => panel.labs[panel.model[cell]], options);
}

export interface PinnedForm {
  holder: Holder;
  /** On the coefficients; that of the base parameters if null. */
  ridge: number | null;
  /** Whether the curve is held at 0 until the benchmark's release. */
  zeroBefore?: boolean;
}

/** f(1) = 1 fixes the curve's scale, and only the coefficients carry a ridge. With its parameters at 0, f is the gap. */
export function pinnedModel({ panel, cells, ridges }: Training, { holder, ridge, zeroBefore }: PinnedForm): CurveModel {
  const gaps = cells.map((cell) => panel.gap[cell]);
  const spline = splineBasis(zeroBefore ? gaps.filter((gap) => gap > 0) : gaps);
  const line = (gap: number): number => (zeroBefore ? Math.max(gap, 0) : gap);
  const atOne = spline(1);
  const free: Basis = (gap) =>
    spline(line(gap))
      .map((value, index) => value - atOne[index] * line(gap))
      .slice(1);
  return curveModel(panel, loadingTerm(panel, holder, ridge ?? ridges.capability), free, 0, line);
}

/** The penalty is weight × (mean ψ² + mean f²). In a basis that is orthonormal on the cells, both are plain ridges. */
export function nuclearModel({ panel, cells }: Training, holder: Holder, weight: number): CurveModel {
  const gaps = cells.map((cell) => panel.gap[cell]);
  const spline = splineBasis(gaps);
  const values = new Matrix(gaps.map(spline));
  const gram = new CholeskyDecomposition(values.transpose().mmul(values).div(gaps.length));
  if (!gram.isPositiveDefinite()) throw new Unavailable("The gaps take too few values for a spline.");
  const whitening = inverse(gram.lowerTriangularMatrix).to2DArray();
  const orthonormal: Basis = (gap) => {
    const plain = spline(gap);
    return whitening.map((row) => dot(row, plain));
  };
  const holders = new Set(cells.map((cell) => (holder === "model" ? panel.models : panel.labs)[panel.model[cell]]));
  return curveModel(panel, loadingTerm(panel, holder, weight / holders.size), orthonormal, weight, () => 0);
}
