// AssemblyScript. Operations on vectors whose length is even.
import { addProduct, bytes, total } from "./memory";
import { lower, parameterCount, upper } from "./state";

export function dot(a: usize, b: usize, length: i32): f64 {
  const end = bytes(length);
  let first = f64x2.splat(0);
  let second = first;
  let k: usize = 0;
  for (; k + 16 < end; k += 32) {
    first = addProduct(first, v128.load(a + k), v128.load(b + k));
    second = addProduct(second, v128.load(a + k, 16), v128.load(b + k, 16));
  }
  if (k < end) first = addProduct(first, v128.load(a + k), v128.load(b + k));
  return total(f64x2.add(first, second));
}

/** out = a + factor × b. */
export function addScaled(out: usize, a: usize, factor: f64, b: usize, length: i32): void {
  const scale = f64x2.splat(factor);
  for (let k: usize = 0, end = bytes(length); k < end; k += 16) {
    v128.store(out + k, addProduct(v128.load(a + k), scale, v128.load(b + k)));
  }
}

/** The largest component of the gradient at x, leaving out those that push against a bound. */
export function projectedGradient(x: usize, gradient: usize): f64 {
  const zero = f64x2.splat(0);
  let largest = zero;
  for (let k: usize = 0, end = bytes(parameterCount); k < end; k += 16) {
    const at = v128.load(x + k);
    const slope = v128.load(gradient + k);
    const low = v128.and(f64x2.le(at, v128.load(lower + k)), f64x2.ge(slope, zero));
    const high = v128.and(f64x2.ge(at, v128.load(upper + k)), f64x2.le(slope, zero));
    largest = f64x2.pmax(largest, v128.andnot(f64x2.abs(slope), v128.or(low, high)));
  }
  return max(f64x2.extract_lane(largest, 0), f64x2.extract_lane(largest, 1));
}

/** out = x + step, kept inside the bounds. Returns whether any component had to be cut. */
export function moveWithin(out: usize, x: usize, step: usize, low: usize, high: usize): bool {
  let cut = f64x2.splat(0);
  for (let k: usize = 0, end = bytes(parameterCount); k < end; k += 16) {
    const moved = f64x2.add(v128.load(x + k), v128.load(step + k));
    const kept = f64x2.pmin(f64x2.pmax(moved, v128.load(low + k)), v128.load(high + k));
    cut = v128.or(cut, f64x2.ne(moved, kept));
    v128.store(out + k, kept);
  }
  return v128.any_true(cut);
}
