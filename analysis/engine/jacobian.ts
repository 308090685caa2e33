import { type Problem, visit } from "./objective.ts";

/** The derivative of each cell's fitted score in each parameter, by cell. It holds nothing of the kernel's memory. */
export class Jacobian {
  private readonly cellStart: Int32Array;
  private readonly positions: Int32Array;
  private readonly entries: Float64Array;
  private readonly parameterCount: number;

  constructor(problem: Problem, x: Float64Array) {
    const { workspace, point } = visit(problem, x);
    const { structure, paddedCells, parameterCount } = workspace.layout;
    const { columnSlot, entryPosition, entryCoefficient } = structure;
    const { size } = problem.design.panel;
    // With a loss whose slope is 1 in every cell, the pull on each slot is the fitted score's own derivative.
    workspace.lossSlope.fill(1, 0, size);
    workspace.kernel.differentiate(point.x.byteOffset, point.gradient.byteOffset);
    this.parameterCount = parameterCount;
    this.cellStart = new Int32Array(size + 1);
    this.positions = new Int32Array(entryPosition.length);
    this.entries = new Float64Array(this.positions.length);
    for (let cell = 0, next = 0; cell < size; cell++) {
      for (let column = 0, e = cell; column < columnSlot.length; column++, e += paddedCells) {
        if (entryCoefficient[e] === 0) continue;
        this.positions[next] = entryPosition[e] >> 3;
        this.entries[next++] = entryCoefficient[e] * workspace.pulls[columnSlot[column] * paddedCells + cell];
      }
      this.cellStart[cell + 1] = next;
    }
  }

  /** How each fitted score changes along a direction in the parameters. */
  times(direction: Float64Array): Float64Array {
    const { cellStart, positions, entries } = this;
    const change = new Float64Array(cellStart.length - 1);
    for (let cell = 0, e = 0; cell < change.length; cell++) {
      let sum = 0;
      for (; e < cellStart[cell + 1]; e++) sum += entries[e] * direction[positions[e]];
      change[cell] = sum;
    }
    return change;
  }

  /** Adds a multiple of one cell's row to a parameter vector. */
  addRow(target: Float64Array, cell: number, multiple: number): void {
    const { cellStart, positions, entries } = this;
    for (let e = cellStart[cell]; e < cellStart[cell + 1]; e++) target[positions[e]] += multiple * entries[e];
  }

  transposeTimes(byCell: Float64Array): Float64Array {
    const sum = new Float64Array(this.parameterCount);
    for (let cell = 0; cell < byCell.length; cell++) this.addRow(sum, cell, byCell[cell]);
    return sum;
  }
}
