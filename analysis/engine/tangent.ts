import type { Combination } from "./design.ts";
import { solveInPlace } from "./hessian.ts";
import { Information } from "./information.ts";
import { Jacobian } from "./jacobian.ts";
import { layoutOf } from "./layout.ts";
import { visit } from "./objective.ts";
import { sparseVector } from "./penalties.ts";
import type { Solution } from "./solve.ts";

/** Columns that share no cell: each cell's column (−1 for none) and its entry there. */
export interface DisjointColumns {
  count: number;
  index: ArrayLike<number>;
  entry: ArrayLike<number>;
}

/**
 * A least-squares model replaced by its tangent at a solution's point, which need not be an optimum. That is a linear
 * model, so one factorisation of H = J'WJ + Λ answers every question about it.
 */
export class Tangent {
  private readonly solution: Solution;
  private readonly information: Information;
  private rows: Jacobian | null = null;

  /** The terms in `without` stay where they are. */
  constructor(solution: Solution, without: readonly string[] = []) {
    this.solution = solution;
    this.information = new Information(solution, without);
  }

  private get jacobian(): Jacobian {
    this.rows ??= new Jacobian(this.solution, this.solution.x);
    return this.rows;
  }

  private weigh(byCell: Float64Array): Float64Array {
    const { weights } = this.solution;
    return weights ? byCell.map((value, cell) => value * weights[cell]) : byCell;
  }

  private solve(vector: Float64Array): Float64Array {
    const [workspace, factorisation] = this.information.load();
    const [x] = workspace.vectors;
    x.set(vector);
    solveInPlace(workspace, factorisation, x);
    return x.slice();
  }

  /** The step to the tangent model's optimum, which knows no bounds, and the objective there. */
  optimum(): { step: Float64Array; objective: number } {
    const { point } = visit(this.solution, this.solution.x);
    const downhill = point.gradient.map((slope) => -slope);
    const step = this.solve(downhill);
    return { step, objective: step.reduce((sum, length, p) => sum - length * downhill[p], 2 * point.half) };
  }

  /** Of H, over the parameters that can move. */
  logDeterminant(): number {
    const [{ reciprocals, layout }, { held }] = this.information.load();
    const isHeld = new Set(held);
    let sum = 0;
    for (let p = 0; p < layout.parameterCount; p++)
      if (!isHeld.has(p) && reciprocals[p] > 0) sum += Math.log(reciprocals[p]);
    return -2 * sum;
  }

  /** How the fitted scores change along a step in the parameters, or along one term's part of it. */
  change(step: Float64Array, term?: string): Float64Array {
    if (term === undefined) return this.jacobian.times(step);
    const part = new Float64Array(step.length);
    for (const p of layoutOf(this.solution.design).positions[term]) part[p] = step[p];
    return this.jacobian.times(part);
  }

  /** What is left of a change in the scores once the model has been refitted to it. */
  unexplained(byCell: Float64Array): Float64Array {
    const absorbed = this.jacobian.times(this.solve(this.jacobian.transposeTimes(this.weigh(byCell))));
    return byCell.map((value, cell) => value - absorbed[cell]);
  }

  /** The derivative of a combination's estimate in each cell's score. */
  sensitivity(combination: Combination): Float64Array {
    const layout = layoutOf(this.solution.design);
    const { positions, weights } = sparseVector(layout, combination);
    const vector = new Float64Array(layout.parameterCount);
    for (const [i, position] of positions.entries()) vector[position] = weights[i];
    return this.weigh(this.jacobian.times(this.solve(vector)));
  }

  /** For further columns S, the information on their coefficients that the model leaves: S'WS − S'WJ H⁻¹ J'WS. */
  informationOn({ count, index, entry }: DisjointColumns): Float64Array[] {
    const { jacobian } = this;
    const { weights } = this.solution;
    const [{ kernel, vectors }, { corrections }] = this.information.load();
    if (corrections.length > 0) throw new Error("a penalty across models leaves no triangular factor");
    const matrix = Array.from({ length: count }, () => new Float64Array(count));
    const [x] = vectors;
    const halves = new Float64Array(count * x.length);
    for (let cell = 0; cell < index.length; cell++) {
      const column = index[cell];
      if (column < 0) continue;
      const weighted = entry[cell] * (weights ? weights[cell] : 1);
      matrix[column][column] += weighted * entry[cell];
      jacobian.addRow(halves, cell, weighted, column * x.length);
    }
    // After half a solve a column is still zero in other labs' blocks, so only what is not zero is kept.
    const touched = new Int32Array(x.length);
    for (let column = 0; column < count; column++) {
      const row = matrix[column];
      x.set(halves.subarray(column * x.length, (column + 1) * x.length));
      kernel.forward(x.byteOffset);
      let size = 0;
      for (let p = 0; p < x.length; p++) if (x[p] !== 0) touched[size++] = p;
      halves.set(x, column * x.length);
      for (let other = 0; other <= column; other++) {
        let product = 0;
        for (let k = 0, start = other * x.length; k < size; k++) product += x[touched[k]] * halves[start + touched[k]];
        matrix[other][column] = row[other] -= product;
      }
    }
    return matrix;
  }
}
