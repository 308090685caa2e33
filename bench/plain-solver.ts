// A slow solver that shares no code with the engine: dense matrices, plain loops, a new factorisation every step.
// The tests and the benchmark check the engine against it. It handles the squared loss only.
import type { Design, Slot } from "../analysis/engine/design.ts";

type Slots = Record<Slot, number>;

interface Entry {
  parameter: number;
  slot: Slot;
  coefficient: number;
}

const EMPTY: Slots = {
  ability: 0,
  slope: 0,
  offset: 0,
  loading: 0,
  curve: 0,
  steepness: 0,
  shortfall: 0,
  precision: 0,
};

function curve(s: Slots): { fitted: number; slopes: Slots } {
  const [steep, inner] = [Math.exp(s.steepness), s.ability + s.loading * s.curve];
  const argument = steep * (s.slope * inner + s.offset);
  const sigma = 1 / (1 + Math.exp(-argument));
  const rise = (1 - s.shortfall) * sigma * (1 - sigma);
  const ability = rise * steep * s.slope;
  const slopes = {
    ...{ ability, slope: rise * steep * inner, offset: rise * steep, loading: ability * s.curve },
    ...{ curve: ability * s.loading, steepness: rise * argument, shortfall: -sigma, precision: 0 },
  };
  return { fitted: (1 - s.shortfall) * sigma, slopes };
}

const at = (source: ArrayLike<number> | number, index: number): number =>
  typeof source === "number" ? source : source[index];

/** Solves a symmetric system by Cholesky's method; null unless it is positive definite. */
export function solveDense(matrix: Float64Array[], right: ArrayLike<number>): Float64Array | null {
  const lower = matrix.map((row) => row.slice());
  for (const [i, row] of lower.entries()) {
    for (let j = 0; j <= i; j++) {
      const above = lower[j];
      let value = row[j];
      for (let k = 0; k < j; k++) value -= row[k] * above[k];
      if (i === j && !(value > 0)) return null;
      row[j] = i === j ? Math.sqrt(value) : value / above[j];
    }
  }
  const x = Float64Array.from(right);
  for (let i = 0; i < x.length; i++) {
    for (let k = 0; k < i; k++) x[i] -= lower[i][k] * x[k];
    x[i] /= lower[i][i];
  }
  for (let i = x.length - 1; i >= 0; i--) {
    for (let k = i + 1; k < x.length; k++) x[i] -= lower[k][i] * x[k];
    x[i] /= lower[i][i];
  }
  return x;
}

/** A design's objective. Its parameters are the terms' own, one term after another. */
export class PlainProblem {
  private readonly design: Design;
  private readonly scores: ArrayLike<number>;
  private readonly entries: Entry[][];
  private readonly penalties: { weight: number; target: number; vector: number[] }[];
  readonly parameters: { ridge: number; centre: number; lower: number; upper: number }[];

  constructor(design: Design, scores: ArrayLike<number> = design.panel.score) {
    this.design = design;
    this.scores = scores;
    this.entries = Array.from({ length: design.panel.size }, () => []);
    this.parameters = [];
    for (const { slot, labels, columns, ridge, centre = 0, bounds = [-Infinity, Infinity], pinned } of design.terms) {
      for (const [cell, entries] of this.entries.entries()) {
        for (const { index, coefficient } of columns.filter((column) => at(column.index, cell) >= 0)) {
          entries.push({
            parameter: this.parameters.length + at(index, cell),
            slot,
            coefficient: at(coefficient, cell),
          });
        }
      }
      for (const index of labels.keys()) {
        const value = pinned?.get(index);
        this.parameters.push({
          ridge: value === undefined ? ridge : 0,
          centre,
          lower: value ?? bounds[0],
          upper: value ?? bounds[1],
        });
      }
    }
    this.penalties = (design.penalties ?? []).map(({ weight, target = 0, combination }) => {
      const vector = design.terms.flatMap(({ name, labels }) => labels.map((_, i) => combination[name]?.[i] ?? 0));
      return { weight, target, vector };
    });
  }

  /** The objective, with the gradient and Hessian of half of it. The residual terms of the exact Hessian are differenced. */
  evaluate(
    x: ArrayLike<number>,
    exact = false,
  ): { objective: number; gradient: Float64Array; hessian: Float64Array[] } {
    const gradient = new Float64Array(x.length);
    const hessian = Array.from(gradient, () => new Float64Array(x.length));
    let objective = 0;
    for (const [cell, entries] of this.entries.entries()) {
      const slots = { ...EMPTY };
      for (const [slot, constant] of Object.entries(this.design.constants ?? {}))
        slots[slot as Slot] = at(constant, cell);
      for (const { parameter, slot, coefficient } of entries) slots[slot] += coefficient * x[parameter];
      const { fitted, slopes } = curve(slots);
      const residual = fitted - this.scores[cell];
      objective += residual ** 2;
      for (const a of entries) {
        gradient[a.parameter] += residual * slopes[a.slot] * a.coefficient;
        const [ahead, behind] = [1e-5, -1e-5].map((h) =>
          exact ? curve({ ...slots, [a.slot]: slots[a.slot] + h }).slopes : EMPTY,
        );
        for (const b of entries) {
          const second = slopes[a.slot] * slopes[b.slot] + (residual * (ahead[b.slot] - behind[b.slot])) / 2e-5;
          hessian[a.parameter][b.parameter] += second * a.coefficient * b.coefficient;
        }
      }
    }
    for (const [p, { ridge, centre }] of this.parameters.entries()) {
      objective += ridge * (x[p] - centre) ** 2;
      gradient[p] += ridge * (x[p] - centre);
      hessian[p][p] += ridge;
    }
    for (const { weight, target, vector } of this.penalties) {
      const excess = vector.reduce((sum, v, p) => sum + v * x[p], -target);
      objective += weight * excess ** 2;
      for (const [p, v] of vector.entries()) {
        gradient[p] += weight * excess * v;
        for (const [q, w] of vector.entries()) hessian[p][q] += weight * v * w;
      }
    }
    return { objective, gradient, hessian };
  }

  /** Projected Levenberg-Marquardt, then Newton, with the gain-ratio rule. Returns the least objective. */
  minimise(start: ArrayLike<number>, tolerance: number): number {
    let x = Float64Array.from(start);
    for (let [damping, steepest, step] = [0.01, Infinity, 0]; step < 1000; step++) {
      const { objective, gradient, hessian } = this.evaluate(x, steepest < 0.05);
      for (const [p, { lower, upper }] of this.parameters.entries()) {
        const held = (x[p] <= lower && gradient[p] >= 0) || (x[p] >= upper && gradient[p] <= 0);
        hessian[p][p] += held ? 1e30 : damping;
        if (held) gradient[p] = 0;
      }
      steepest = Math.max(...gradient.map(Math.abs));
      if (steepest <= tolerance) return objective;
      const newton = solveDense(hessian, gradient) ?? gradient.map(() => Number.NaN);
      const trial = x.map((value, p) =>
        Math.min(Math.max(value - newton[p], this.parameters[p].lower), this.parameters[p].upper),
      );
      const predicted = newton.reduce((sum, d, p) => sum + d * (gradient[p] + damping * d), 0);
      const gain = predicted < 1e-12 ? 1 : (objective - this.evaluate(trial).objective) / predicted;
      if (gain > 0) x = trial;
      if (gain > 0.75) damping /= 5;
      else if (!(gain >= 0.25)) damping = 2 * Math.max(damping, 1e-5);
    }
    throw new Error("the plain solver did not converge");
  }
}
