import type { Combination } from "./design.ts";
import { type Factorisation, factorHessian, inverseBlock, inverseDiagonal, solveSparse } from "./hessian.ts";
import { layoutOf } from "./layout.ts";
import { loadAt } from "./objective.ts";
import { sparseDot, sparseVector } from "./penalties.ts";
import type { Solution } from "./solve.ts";
import { getByCell, type Workspace, workspaceFor } from "./workspace.ts";

/** A ceiling this close to 1 is not estimated, so it leaves the matrix. Other parameters at a bound stay. */
const NO_SHORTFALL = 1e-9;

/** What the inverse of H = J'J + Λ, the penalised information at a solution, does to one combination k. */
export interface Response {
  /** Another combination's inner product with H⁻¹k. */
  covarianceWith(other: Combination): number;
  /** For each cell, the gradient of its loss times H⁻¹k. Sums of these over clusters make the sandwich. */
  influence(): Float64Array;
}

/** The inverse information of a solution. Where H is singular, as without ridges, it is a generalised inverse. */
export class Information {
  private readonly solution: Solution;
  private readonly without: readonly string[];
  private factorisation: Factorisation | null = null;
  private variances: Float64Array | null = null;
  private freedom: number | null = null;

  /** The terms in `without` are taken as known, so they leave the matrix. */
  constructor(solution: Solution, without: readonly string[] = []) {
    this.solution = solution;
    this.without = without;
  }

  /** Factors again if another fit has used the workspace since. */
  load(): [Workspace, Factorisation] {
    const loaded = workspaceFor(layoutOf(this.solution.design));
    if (loaded.owner === this && this.factorisation) return [loaded, this.factorisation];
    const { x } = this.solution;
    const workspace = loadAt(this.solution, x);
    const held: number[] = [];
    for (let p = 0; p < x.length; p++) if (workspace.lower[p] === workspace.upper[p]) held.push(p);
    for (const { name, slot } of this.solution.design.terms) {
      if (this.without.includes(name)) held.push(...workspace.layout.positions[name]);
      else if (slot === "shortfall") held.push(...workspace.layout.positions[name].filter((p) => x[p] <= NO_SHORTFALL));
    }
    const options = { exact: false, damping: 0, held, generalised: true };
    this.factorisation = factorHessian(workspace, workspace.vectors[0], options);
    workspace.owner = this;
    return [workspace, this.factorisation as Factorisation];
  }

  private wholeDiagonal(): Float64Array {
    this.variances ??= inverseDiagonal(...this.load());
    return this.variances;
  }

  /** The effective degrees of freedom: tr(H⁻¹J'J) = rank − tr(H⁻¹Λ). */
  get edf(): number {
    if (this.freedom !== null) return this.freedom;
    const diagonal = this.wholeDiagonal();
    const [workspace, factorisation] = this.load();
    let edf = 0;
    for (let p = 0; p < diagonal.length; p++) if (diagonal[p] > 0) edf += 1 - workspace.ridges[p] * diagonal[p];
    for (const [index, penalty] of workspace.layout.penalties.entries()) {
      edf -= workspace.penaltyWeights[index] * sparseDot(penalty, solveSparse(workspace, factorisation, penalty));
    }
    this.freedom = edf;
    return edf;
  }

  /** One term's part of the diagonal of H⁻¹. */
  diagonal(term: string): Float64Array {
    const positions = layoutOf(this.solution.design).positions[term];
    const first = positions.reduce((a, b) => Math.min(a, b), this.solution.x.length);
    const diagonal = this.variances ?? inverseDiagonal(...this.load(), first);
    return new Float64Array(positions).map((position) => diagonal[position]);
  }

  /** One term's rows and columns of H⁻¹. */
  block(term: string): number[][] {
    return inverseBlock(...this.load(), Array.from(layoutOf(this.solution.design).positions[term]));
  }

  respond(combination: Combination): Response {
    const layout = layoutOf(this.solution.design);
    const solved = solveSparse(...this.load(), sparseVector(layout, combination));
    return {
      covarianceWith: (other) => sparseDot(sparseVector(layout, other), solved),
      influence: () => {
        const [workspace] = this.load();
        const [x, direction] = workspace.vectors;
        const out = workspace.scratch.byteOffset + 8 * layout.cells.placeCount;
        x.set(this.solution.x);
        direction.set(solved);
        workspace.kernel.cellGradients(x.byteOffset, direction.byteOffset, out);
        return getByCell(workspace, out);
      },
    };
  }
}
