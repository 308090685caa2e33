import { perCell } from "./design.ts";
import { loadAt, type Problem } from "./objective.ts";
import { getByCell } from "./workspace.ts";

/** The derivative of each cell's fitted score in each parameter, by cell. It holds nothing of the kernel's memory. */
export class Jacobian {
  /** Each cell has this many entries, of which some may be 0. */
  private readonly width: number;
  private readonly size: number;
  private readonly positions: Int32Array;
  private readonly entries: Float64Array;
  private readonly parameterCount: number;

  constructor(problem: Problem, x: Float64Array) {
    const workspace = loadAt(problem, x);
    const { kernel, layout, vectors, scratch } = workspace;
    const { panel } = problem.design;
    const slotAt = (slot: number): number => scratch.byteOffset + 8 * (slot + 1) * layout.cells.placeCount;
    kernel.slotDerivatives(vectors[0].byteOffset, slotAt(0));
    const { columns } = layout;
    this.parameterCount = layout.parameterCount;
    [this.width, this.size] = [columns.length, panel.size];
    this.positions = new Int32Array(this.width * this.size);
    this.entries = new Float64Array(this.positions.length);
    const [indices, coefficients] = [new Int32Array(panel.size), new Float64Array(panel.size)];
    for (const [c, { term, column, slot }] of columns.entries()) {
      const [derivatives, position] = [getByCell(workspace, slotAt(slot)), layout.positions[term.name]];
      perCell(indices, column.index);
      perCell(coefficients, column.coefficient);
      for (let cell = 0; cell < panel.size; cell++) {
        if (indices[cell] < 0) continue;
        this.positions[cell * this.width + c] = position[indices[cell]];
        this.entries[cell * this.width + c] = coefficients[cell] * derivatives[cell];
      }
    }
  }

  /** How each fitted score changes along a direction in the parameters. */
  times(direction: Float64Array): Float64Array {
    const { width, positions, entries } = this;
    const change = new Float64Array(this.size);
    for (let cell = 0, e = 0; cell < change.length; cell++) {
      let sum = 0;
      for (const end = e + width; e < end; e++) sum += entries[e] * direction[positions[e]];
      change[cell] = sum;
    }
    return change;
  }

  /** Adds a multiple of one cell's row to a parameter vector that starts at `offset`. */
  addRow(target: Float64Array, cell: number, multiple: number, offset = 0): void {
    const { width, positions, entries } = this;
    for (let e = cell * width; e < (cell + 1) * width; e++) target[offset + positions[e]] += multiple * entries[e];
  }

  transposeTimes(byCell: Float64Array): Float64Array {
    const sum = new Float64Array(this.parameterCount);
    for (let cell = 0; cell < byCell.length; cell++) this.addRow(sum, cell, byCell[cell]);
    return sum;
  }
}
