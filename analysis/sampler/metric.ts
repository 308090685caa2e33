import { addOuter, type Curvature } from "./curvature.ts";
import type { Target } from "./nuts.ts";
import { PANEL, type Posterior, type Scores } from "./posterior.ts";

/** Keeps a parameter that nothing measures from an infinite variance. */
const LEAST_CURVATURE = 0.01;

/** The curvature among the benchmarks once the capabilities follow them: the Schur complement. */
function eliminateModels({ model, benchmark, benchmarks, size }: Scores, curvature: Curvature): Float64Array[] {
  const shared = curvature.shared.map((row) => row.slice());
  for (let first = 0, end = 0; first < size; first = end) {
    while (model[end] === model[first]) end++;
    const count = end - first;
    const [at, values] = [new Int32Array(3 * count), new Float64Array(3 * count)];
    for (let k = 0; k < 3 * count; k++) {
      const [family, cell] = [Math.floor(k / count), first + (k % count)];
      at[k] = family * benchmarks.length + benchmark[cell];
      values[k] = curvature.cells[3 * cell + family];
    }
    addOuter(shared, at, values, -1 / (curvature.models[model[first]] + LEAST_CURVATURE));
  }
  return shared;
}

/** Replaces the rows of a lower triangle by those of the inverse of its Cholesky factor. */
function invertRoot(rows: Float64Array[]): Float64Array[] {
  for (const [i, row] of rows.entries()) {
    for (let j = 0; j <= i; j++) {
      const other = rows[j];
      let rest = row[j];
      for (let k = 0; k < j; k++) rest -= row[k] * other[k];
      row[j] = j < i ? rest / other[j] : Math.sqrt(Math.max(rest, 0) + LEAST_CURVATURE);
    }
  }
  for (const [i, row] of rows.entries()) {
    const inverse = new Float64Array(i + 1);
    inverse[i] = 1 / row[i];
    for (let j = 0; j < i; j++) {
      const [other, factor] = [rows[j], row[j] * inverse[i]];
      for (let k = 0; k <= j; k++) inverse[k] -= factor * other[k];
    }
    rows[i] = inverse;
  }
  return rows;
}

/** The posterior in coordinates in which it is nearly standard normal, so that a curvature acts as the mass matrix. */
export class Whitened implements Target {
  readonly keys: Uint32Array;
  private readonly posterior: Posterior;

  /** It lives in the posterior's kernel, so it ends any that was made before it. `scales` stretch its coordinates. */
  constructor(posterior: Posterior, centre: ArrayLike<number>, curvature: Curvature, scales?: ArrayLike<number>) {
    const { cells, slots, keys } = posterior;
    const { arrays } = posterior.kernel;
    this.posterior = posterior;
    this.keys = keys;
    arrays.centre.set(centre);
    const precisions = curvature.models.map((own) => own + LEAST_CURVATURE);
    arrays.modelScale.set(precisions.map((precision, i) => (scales?.[i] ?? 1) / Math.sqrt(precision)));
    for (let k = 0; k < 3 * cells.size; k++) {
      const cell = Math.floor(k / 3);
      const lane = slots[cell] % 4;
      const at = 3 * (slots[cell] - lane) + 4 * (k % 3) + lane;
      arrays.coupling[at] = -curvature.cells[k] / precisions[cells.model[cell]];
    }

    const root = invertRoot(eliminateModels(cells, curvature));
    const size = root.length;
    const entry = (row: number, column: number): number =>
      row < size && column <= row ? root[row][column] * (scales?.[precisions.length + row] ?? 1) : 0;
    for (let first = 0, upper = 0, lower = 0; first < size; first += PANEL) {
      for (let k = 0; k < size; k++) {
        for (let row = first; row < first + PANEL; row++) {
          if (k >= first) arrays.upperPanels[upper++] = entry(k, row);
          if (k < first + PANEL) arrays.lowerPanels[lower++] = entry(row, k);
        }
      }
    }
  }

  /** The posterior's point at a position. The next call of either method overwrites it. */
  pointAt(position: ArrayLike<number>): Float32Array {
    const { arrays, routines } = this.posterior.kernel;
    arrays.z.set(position);
    routines.pushForward(arrays.z.byteOffset, arrays.x.byteOffset);
    return arrays.x;
  }

  /** A gradient of the posterior, in these coordinates. The next call, or one of `evaluate`, overwrites it. */
  pullBack(gradient: ArrayLike<number>): Float32Array {
    const { arrays, routines } = this.posterior.kernel;
    arrays.gradient.set(gradient);
    routines.pullBack(arrays.gradient.byteOffset, arrays.pulled.byteOffset);
    return arrays.pulled;
  }

  evaluate(position: Float32Array, gradient: Float32Array): number {
    const { arrays, routines } = this.posterior.kernel;
    const logDensity = routines.logDensity(this.pointAt(position).byteOffset, arrays.gradient.byteOffset);
    routines.pullBack(arrays.gradient.byteOffset, arrays.pulled.byteOffset);
    gradient.set(arrays.pulled);
    return logDensity;
  }
}
