// AssemblyScript. The slots, in the order of `SLOTS` in `design.ts`, and arithmetic on their rows of cells.
import { addProduct } from "./memory";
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

export function multiply(out: usize, a: usize, b: usize): void {
  for (let k: usize = 0, end = slotStride; k < end; k += 16) {
    v128.store(out + k, f64x2.mul(v128.load(a + k), v128.load(b + k)));
  }
}

/** out = sum + a × b. */
export function combine(out: usize, sum: usize, a: usize, b: usize): void {
  for (let k: usize = 0, end = slotStride; k < end; k += 16) {
    v128.store(out + k, addProduct(v128.load(sum + k), v128.load(a + k), v128.load(b + k)));
  }
}

export function accumulate(out: usize, a: usize, b: usize): void {
  combine(out, out, a, b);
}
