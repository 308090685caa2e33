// AssemblyScript. Moves one number a cell between the panel's order and the kernel's.
import { real, setReal, whole } from "./memory";
import { cellCount, placeOf } from "./state";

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
