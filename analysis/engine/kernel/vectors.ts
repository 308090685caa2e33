// AssemblyScript. Operations on vectors whose length is even.
import { addProduct, bytes, total } from "./memory";
import { lower, parameterCount, upper } from "./state";

export function dot(a: usize, b: usize, length: i32): f64 {
  const end = a + bytes(length);
  let first = f64x2.splat(0);
  let second = first;
  for (; a + 48 < end; a += 64, b += 64) {
    const near = addProduct(f64x2.mul(v128.load(a), v128.load(b)), v128.load(a, 16), v128.load(b, 16));
    const far = addProduct(f64x2.mul(v128.load(a, 32), v128.load(b, 32)), v128.load(a, 48), v128.load(b, 48));
    first = f64x2.add(first, near);
    second = f64x2.add(second, far);
  }
  for (; a < end; a += 16, b += 16) first = addProduct(first, v128.load(a), v128.load(b));
  return total(f64x2.add(first, second));
}

/** out = a + factor × b. */
export function addScaled(out: usize, a: usize, factor: f64, b: usize, length: i32): void {
  const scale = f64x2.splat(factor);
  const end = out + bytes(length);
  for (; out + 48 < end; out += 64, a += 64, b += 64) {
    v128.store(out, addProduct(v128.load(a), scale, v128.load(b)));
    v128.store(out, addProduct(v128.load(a, 16), scale, v128.load(b, 16)), 16);
    v128.store(out, addProduct(v128.load(a, 32), scale, v128.load(b, 32)), 32);
    v128.store(out, addProduct(v128.load(a, 48), scale, v128.load(b, 48)), 48);
  }
  for (; out < end; out += 16, a += 16, b += 16) v128.store(out, addProduct(v128.load(a), scale, v128.load(b)));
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
