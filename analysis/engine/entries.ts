// The design's columns and constants, by place, as the kernel reads them. Offsets are in bytes.
import type { CellOrder } from "./cell-order.ts";
import { type Column, type Design, SLOTS, type Term } from "./design.ts";
import type { Placement } from "./placement.ts";

/** The role of a column whose parameter is the same in all of a benchmark's cells, and of one that may have any. */
const UNIFORM = -1;
const MIXED = -2;

export type Entries = {
  /** The columns are in the order of their slots. This has each slot's first, and the count of all. */
  slotStart: Int32Array;
  columnSlot: Int32Array;
  /** For a model's own column, its row in the model's block; for another, `UNIFORM` or `MIXED`. */
  columnRole: Int32Array;
  /** By column and place. Where a column has no entry, the coefficient is 0 and the position is any in the dense part. */
  entryPosition: Int32Array;
  entryCoefficient: Float64Array;
};

function roleOf({ terms, panel }: Design, term: Term, { index }: Column): number {
  if (term.scope === "model") return terms.filter(({ scope }) => scope === "model").indexOf(term);
  return index === panel.benchmark || (typeof index === "number" && index >= 0) ? UNIFORM : MIXED;
}

/** Writes one value a cell, whichever way they are given. */
export function perCell<T extends Int32Array | Float64Array>(out: T, source: ArrayLike<number> | number): T {
  if (typeof source === "number") out.fill(source);
  else out.set(source);
  return out;
}

export function entriesOf(design: Design, { placeCount, placeOf }: CellOrder, placement: Placement): Entries {
  const columns = SLOTS.flatMap((slot, slotIndex) =>
    design.terms
      .filter((term) => term.slot === slot)
      .flatMap((term) => term.columns.map((column) => ({ term, column, slotIndex }))),
  );
  const slotStart = new Int32Array(SLOTS.length + 1);
  const [columnSlot, columnRole] = [new Int32Array(columns.length), new Int32Array(columns.length)];
  const entryPosition = new Int32Array(columns.length * placeCount);
  const entryCoefficient = new Float64Array(entryPosition.length);
  // Adding zeros to one parameter, cell after cell, would make each wait for the last.
  for (let k = 0; k < 8; k++) entryPosition[k] = 8 * (placement.denseStart + (k % placement.denseSize));
  for (let k = 8; k < entryPosition.length; k *= 2) entryPosition.copyWithin(k, 0, k);

  const [indices, coefficients] = [new Int32Array(placeOf.length), new Float64Array(placeOf.length)];
  for (const [c, { term, column, slotIndex }] of columns.entries()) {
    slotStart.fill(c + 1, slotIndex + 1);
    columnSlot[c] = slotIndex;
    columnRole[c] = roleOf(design, term, column);
    const [start, position] = [c * placeCount, placement.positions[term.name]];
    perCell(indices, column.index);
    perCell(coefficients, column.coefficient);
    for (let cell = 0; cell < placeOf.length; cell++) {
      if (indices[cell] < 0) continue;
      entryPosition[start + placeOf[cell]] = 8 * position[indices[cell]];
      entryCoefficient[start + placeOf[cell]] = coefficients[cell];
    }
  }
  return { slotStart, columnSlot, columnRole, entryPosition, entryCoefficient };
}

/** By slot and place, up to the last slot that has one. */
export function constantsOf({ constants = {} }: Design, { placeCount, placeOf }: CellOrder): Float64Array {
  const all = new Float64Array(placeCount * (1 + SLOTS.findLastIndex((slot) => constants[slot] !== undefined)));
  for (const [index, slot] of SLOTS.entries()) {
    if (constants[slot] === undefined) continue;
    const byCell = perCell(new Float64Array(placeOf.length), constants[slot]);
    for (let cell = 0; cell < byCell.length; cell++) all[index * placeCount + placeOf[cell]] = byCell[cell];
  }
  return all;
}
