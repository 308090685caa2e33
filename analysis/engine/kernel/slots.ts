// AssemblyScript. The slots, in the order of `SLOTS` in `design.ts`.
import { slotStride, usedSlots } from "./state";

export const ABILITY = 0;
export const SLOPE = 1;
export const OFFSET = 2;
export const LOADING = 3;
export const CURVE = 4;
export const STEEPNESS = 5;
export const SHORTFALL = 6;
export const PRECISION = 7;

export function uses(slot: i32): bool {
  return (usedSlots & (1 << slot)) !== 0;
}

/** The address of a slot's row in an array by slot and cell. */
export function row(array: usize, slot: i32): usize {
  return array + (slot as usize) * slotStride;
}
