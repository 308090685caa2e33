// The design's columns and constants, by place, as the kernel reads them. Offsets are in bytes.
import type { CellOrder } from "./cell-order.ts";
import { type Column, type Design, SLOTS, type Term } from "./design.ts";
import type { Placement } from "./placement.ts";

// The roles of the columns that are no model's own. One that is not mixed has one parameter in all of a benchmark's
// cells, and a flat one has one coefficient too.
const MIXED = -1;
const UNIFORM = -2;
const FLAT = -3;

export type Entries = {
  /** The columns are in the order of their slots, and then of their roles. This has each slot's first, and the count of all. */
  slotStart: Int32Array;
  columnSlot: Int32Array;
  /** For a model's own column, its row in the model's block; for another, one of the roles above. */
  columnRole: Int32Array;
  /** By strip and column: how much of the strip holds all of the column's entries, and the position of the first. */
  stripColumns: Int32Array;
  /** By column and place. Where a column has no entry, the coefficient is 0 and the position is any in the dense part. */
  entryPosition: Int32Array;
  entryCoefficient: Float64Array;
};

function roleOf({ terms, panel }: Design, term: Term, { index, coefficient }: Column): number {
  if (term.scope === "model") return terms.filter(({ scope }) => scope === "model").indexOf(term);
  if (typeof index === "number" ? index < 0 : index !== panel.benchmark) return MIXED;
  return typeof coefficient === "number" ? FLAT : UNIFORM;
}

/** Writes one value a cell, whichever way they are given. */
export function perCell<T extends Int32Array | Float64Array>(out: T, source: ArrayLike<number> | number): T {
  if (typeof source === "number") out.fill(source);
  else out.set(source);
  return out;
}

function describeStrips(stripStart: Int32Array, positions: Int32Array, coefficients: Float64Array): Int32Array {
  const [strips, places] = [stripStart.length - 1, stripStart[stripStart.length - 1] >> 3];
  const described = new Int32Array((2 * strips * positions.length) / places);
  for (let strip = 0, next = 0; strip < strips; strip++) {
    for (let start = stripStart[strip] >> 3; start < positions.length; start += places) {
      let count = (stripStart[strip + 1] - stripStart[strip]) >> 3;
      while (count > 0 && coefficients[start + count - 1] === 0) count--;
      described[next++] = 8 * ((count + 7) & ~7);
      described[next++] = positions[start];
    }
  }
  return described;
}

export function entriesOf(design: Design, order: CellOrder, placement: Placement): Entries {
  const { placeCount, placeOf, stripStart } = order;
  const columns = design.terms
    .flatMap((term) => term.columns.map((column) => ({ term, column, role: roleOf(design, term, column) })))
    .sort((a, b) => SLOTS.indexOf(a.term.slot) - SLOTS.indexOf(b.term.slot) || a.role - b.role);
  const slotStart = new Int32Array(SLOTS.length + 1);
  const [columnSlot, columnRole] = [new Int32Array(columns.length), new Int32Array(columns.length)];
  const entryPosition = new Int32Array(columns.length * placeCount);
  const entryCoefficient = new Float64Array(entryPosition.length);
  // Adding zeros to one parameter, cell after cell, would make each wait for the last.
  for (let k = 0; k < 8; k++) entryPosition[k] = 8 * (placement.denseStart + (k % placement.denseSize));
  for (let k = 8; k < entryPosition.length; k *= 2) entryPosition.copyWithin(k, 0, k);

  const [indices, coefficients] = [new Int32Array(placeOf.length), new Float64Array(placeOf.length)];
  for (const [c, { term, column, role }] of columns.entries()) {
    columnSlot[c] = SLOTS.indexOf(term.slot);
    columnRole[c] = role;
    slotStart.fill(c + 1, columnSlot[c] + 1);
    const [start, position] = [c * placeCount, placement.positions[term.name]];
    perCell(indices, column.index);
    perCell(coefficients, column.coefficient);
    for (let cell = 0; cell < placeOf.length; cell++) {
      if (indices[cell] < 0) continue;
      entryPosition[start + placeOf[cell]] = 8 * position[indices[cell]];
      entryCoefficient[start + placeOf[cell]] = coefficients[cell];
    }
  }
  const stripColumns = describeStrips(stripStart, entryPosition, entryCoefficient);
  return { slotStart, columnSlot, columnRole, stripColumns, entryPosition, entryCoefficient };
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
