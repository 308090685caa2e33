// AssemblyScript. Moves numbers between the panel's order of the cells and the kernel's.
import { bytes, real, setReal, setWhole, whole } from "./memory";
import { cellCount, columnCount, denseSize, denseStart, placeOf, placeStride, stripColumns, stripCount } from "./state";
import { coefficientsOf, positionsOf, sizeOf, startOf } from "./strip";

export function toPlaces(out: usize, byCell: usize): void {
  for (let cell = 0, count = cellCount, places = placeOf; cell < count; cell++) {
    setReal(out, whole(places, cell), real(byCell, cell));
  }
}

export function toCells(out: usize, byPlace: usize): void {
  for (let cell = 0, count = cellCount, places = placeOf; cell < count; cell++) {
    setReal(out, cell, real(byPlace, whole(places, cell)));
  }
}

/**
 * Writes one of the design's columns, from its indices and coefficients by cell and its term's positions. Where it has no
 * entry, the coefficient is 0 and the position is one of the first in the dense part: several, so that the cells that add
 * nothing there do not wait for each other.
 */
export function placeColumn(column: i32, indices: usize, byCell: usize, termPositions: usize): void {
  const positions = positionsOf(column, 0);
  const coefficients = coefficientsOf(column, 0);
  const spare = i32x4.add(i32x4.splat(bytes(denseStart) as i32), i32x4(0, 8, 16, 24));
  const others = i32x4.add(spare, i32x4.splat(denseSize > 4 ? 32 : 0));
  for (let at = positions, end = positions + (placeStride >> 1); at < end; at += 32) {
    v128.store(at, spare);
    v128.store(at, others, 16);
  }
  memory.fill(coefficients, 0, placeStride);
  for (let cell = 0, count = cellCount, places = placeOf; cell < count; cell++) {
    if (whole(indices, cell) < 0) continue;
    setWhole(positions, whole(places, cell), whole(termPositions, whole(indices, cell)) << 3);
    setReal(coefficients, whole(places, cell), real(byCell, cell));
  }
  for (let strip = 0; strip < stripCount; strip++) {
    let extent = sizeOf(strip);
    while (extent > 0 && load<f64>(coefficients + startOf(strip) + extent - 8) === 0) extent -= 8;
    setWhole(stripColumns, 2 * (strip * columnCount + column), ((extent + 63) & ~63) as i32);
    setWhole(stripColumns, 2 * (strip * columnCount + column) + 1, load<i32>(positionsOf(column, startOf(strip))));
  }
}
