// AssemblyScript. The work on cells is done a strip at a time: up to 128 cells of one benchmark, padded to a multiple
// of 8. What is found on the way stays in the rows here, which fit the processor's first cache. `at` is where a strip
// starts in an array by place, and `size` is its length, both in bytes.
import { addProduct, gather, total, whole } from "./memory";
import {
  columnCount,
  entryCoefficient,
  entryPosition,
  placeStride,
  stripColumns,
  stripStart,
  usedSlots,
} from "./state";

// The slots, in the order of `SLOTS` in `design.ts`.
export const ABILITY = 0;
export const SLOPE = 1;
export const OFFSET = 2;
export const LOADING = 3;
export const CURVE = 4;
export const STEEPNESS = 5;
export const SHORTFALL = 6;
export const PRECISION = 7;

// The roles of the columns that are no model's own; see `layout.ts`.
export const MIXED = -1;
export const FLAT = -3;

/** One cache line more than a strip, so that the rows do not compete for the same lines. */
export const ROW = 8 * 128 + 64;

// By slot: its value, the loss's derivative in it, and the derivative of the logistic's argument in it.
export const VALUES = memory.data(8 * ROW, 64);
export const PULLS = memory.data(8 * ROW, 64);
export const FIRSTS = memory.data(8 * ROW, 64);

export const ZEROS = memory.data(ROW, 64);
export const LOGISTIC = memory.data(ROW, 64);
// The loss's derivatives in the fitted score and in the precision.
export const LOSS_SLOPE = memory.data(ROW, 64);
export const LOSS_CURVATURE = memory.data(ROW, 64);
export const LOSS_CROSS = memory.data(ROW, 64);
export const PRECISION_CURVATURE = memory.data(ROW, 64);

export function startOf(strip: i32): usize {
  return whole(stripStart, strip) as usize;
}

export function sizeOf(strip: i32): usize {
  return startOf(strip + 1) - startOf(strip);
}

export function uses(slot: i32): bool {
  return (usedSlots & (1 << slot)) !== 0;
}

export function row(rows: usize, slot: i32): usize {
  return rows + (slot as usize) * ROW;
}

/** A strip's part of one of the design's columns. */
export function coefficientsOf(column: i32, at: usize): usize {
  return entryCoefficient + column * placeStride + at;
}

/** How much of a strip holds all of a column's entries. */
export function extentOf(column: i32, strip: i32): usize {
  return whole(stripColumns, 2 * (strip * columnCount + column)) as usize;
}

/** The offset of the one parameter that a uniform column has in a strip. */
export function uniformOffset(column: i32, strip: i32): usize {
  return whole(stripColumns, 2 * (strip * columnCount + column) + 1) as usize;
}

export function positionsOf(column: i32, at: usize): usize {
  return entryPosition + ((column * placeStride + at) >> 1);
}

export function fill(out: usize, value: f64, size: usize): void {
  const pair = f64x2.splat(value);
  for (const end = out + size; out < end; out += 64) {
    v128.store(out, pair);
    v128.store(out, pair, 16);
    v128.store(out, pair, 32);
    v128.store(out, pair, 48);
  }
}

/** out = a × b. */
export function multiply(out: usize, a: usize, b: usize, size: usize): void {
  for (const end = out + size; out < end; out += 64, a += 64, b += 64) {
    v128.store(out, f64x2.mul(v128.load(a), v128.load(b)));
    v128.store(out, f64x2.mul(v128.load(a, 16), v128.load(b, 16)), 16);
    v128.store(out, f64x2.mul(v128.load(a, 32), v128.load(b, 32)), 32);
    v128.store(out, f64x2.mul(v128.load(a, 48), v128.load(b, 48)), 48);
  }
}

function addAt(out: usize, a: v128, b: usize): void {
  v128.store(out, addProduct(v128.load(out), a, v128.load(b)));
}

/** out += a × b. */
export function accumulate(out: usize, a: usize, b: usize, size: usize): void {
  for (const end = out + size; out < end; out += 64, a += 64, b += 64) {
    inline.always(addAt(out, v128.load(a), b));
    inline.always(addAt(out + 16, v128.load(a, 16), b + 16));
    inline.always(addAt(out + 32, v128.load(a, 32), b + 32));
    inline.always(addAt(out + 48, v128.load(a, 48), b + 48));
  }
}

/** out += factor × b. */
export function addMultiple(out: usize, factor: f64, b: usize, size: usize): void {
  const scale = f64x2.splat(factor);
  for (const end = out + size; out < end; out += 64, b += 64) {
    inline.always(addAt(out, scale, b));
    inline.always(addAt(out + 16, scale, b + 16));
    inline.always(addAt(out + 32, scale, b + 32));
    inline.always(addAt(out + 48, scale, b + 48));
  }
}

/** out += x[offsets] × b. */
export function addGathered(out: usize, x: usize, offsets: usize, b: usize, size: usize): void {
  for (const end = out + size; out < end; out += 64, b += 64, offsets += 32) {
    inline.always(addAt(out, gather(x, offsets), b));
    inline.always(addAt(out + 16, gather(x, offsets + 8), b + 16));
    inline.always(addAt(out + 32, gather(x, offsets + 16), b + 32));
    inline.always(addAt(out + 48, gather(x, offsets + 24), b + 48));
  }
}

/** Adds the sum of a × b to the number at `target`. */
export function addSum(target: usize, a: usize, b: usize, size: usize): void {
  let sum = f64x2.splat(0);
  for (const end = a + size; a < end; a += 64, b += 64) {
    const near = addProduct(f64x2.mul(v128.load(a), v128.load(b)), v128.load(a, 16), v128.load(b, 16));
    const far = addProduct(f64x2.mul(v128.load(a, 32), v128.load(b, 32)), v128.load(a, 48), v128.load(b, 48));
    sum = f64x2.add(sum, f64x2.add(near, far));
  }
  store<f64>(target, load<f64>(target) + total(sum));
}

function addPair(target: usize, offsets: usize, a: usize, b: usize): void {
  const pair = f64x2.mul(v128.load(a), v128.load(b));
  const first = target + load<u32>(offsets);
  const second = target + load<u32>(offsets, 4);
  store<f64>(first, load<f64>(first) + f64x2.extract_lane(pair, 0));
  store<f64>(second, load<f64>(second) + f64x2.extract_lane(pair, 1));
}

/** target[offsets] += a × b. */
export function scatter(target: usize, offsets: usize, a: usize, b: usize, size: usize): void {
  for (const end = a + size; a < end; a += 64, b += 64, offsets += 32) {
    inline.always(addPair(target, offsets, a, b));
    inline.always(addPair(target, offsets + 8, a + 16, b + 16));
    inline.always(addPair(target, offsets + 16, a + 32, b + 32));
    inline.always(addPair(target, offsets + 24, a + 48, b + 48));
  }
}
