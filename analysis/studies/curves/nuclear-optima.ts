import {
  attempt,
  type Draws,
  type Fit,
  type FitOptions,
  indexOf,
  isUnavailable,
  type Model,
  type Panel,
} from "eci-report/study";
import { coldStart, trainingOf } from "../folds/cold-folds.ts";
import { type Holder, nuclearModel } from "./spline-model.ts";

export interface Form {
  holder: Holder;
  weight: number;
}

/** What the starts of one form found on all the cells. */
export interface Optima {
  optima: number;
  /** The largest difference in a model's index between the best optimum and another. */
  shift: number | null;
  /** f / f(1) at each of the gaps shown, or null where the penalty removes the curve. */
  curve: number[] | null;
}

export const WEIGHTS = [0.01, 0.1, 1];
export const STARTS = { all: 8, fold: 4 };
export const GAPS = { minus3: -3, minus1: -1, zero: 0, half: 0.5, plus1: 1, plus2: 2, plus4: 4, plus7: 7 };
/** Optima are distinct when half their objectives differ by more than this. */
const DISTINCT = 1e-6;
/** A curve this small at a gap of one year has been shrunk to nothing, and has no shape. */
const VANISHED = 1e-4;

/** Best first. The coefficients and the curve start away from 0, which is a saddle. */
export function fitStarts(model: Model, starts: Draws[], options: FitOptions = {}): Fit[] {
  return starts
    .map((random) =>
      attempt(model, { ...options, start: coldStart(model.terms, random, { loading: 0.1, curve: 0.1 }) }),
    )
    .sort((a, b) => a.objective - b.objective);
}

function largestShift([best, ...others]: Fit[]): number | null {
  try {
    const index = indexOf(best);
    return Math.max(0, ...others.map((other) => Math.max(...indexOf(other).map((own, i) => Math.abs(own - index[i])))));
  } catch (error) {
    if (isUnavailable(error)) return null;
    throw error;
  }
}

export function optimaOf(panel: Panel, { holder, weight }: Form, starts: Draws[]): Optima {
  const { model, curveOf } = nuclearModel(trainingOf(panel), holder, weight);
  const optima = fitStarts(model, starts)
    .filter(({ status }) => status === "converged")
    .filter(({ objective }, i, fits) => i === 0 || (objective - fits[i - 1].objective) / 2 > DISTINCT);
  if (optima.length === 0) return { optima: 0, shift: null, curve: null };
  const curve = curveOf(optima[0]);
  return {
    optima: optima.length,
    shift: largestShift(optima),
    curve: Math.abs(curve(1)) < VANISHED ? null : Object.values(GAPS).map((gap) => curve(gap) / curve(1)),
  };
}
