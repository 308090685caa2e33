// AssemblyScript. Array access by address and index.

export function real(array: usize, index: i32): f64 {
  return load<f64>(array + ((index as usize) << 3));
}

export function setReal(array: usize, index: i32, value: f64): void {
  store<f64>(array + ((index as usize) << 3), value);
}

export function whole(array: usize, index: i32): i32 {
  return load<i32>(array + ((index as usize) << 2));
}

export function setWhole(array: usize, index: i32, value: i32): void {
  store<i32>(array + ((index as usize) << 2), value);
}

export function bytes(reals: i32): usize {
  return (reals as usize) << 3;
}

export function total(pair: v128): f64 {
  return f64x2.extract_lane(pair, 0) + f64x2.extract_lane(pair, 1);
}

/**
 * The reciprocal square root of a pivot. A pivot at or below `floor` gives 0, which drops its parameter; with a
 * negative floor nothing may be dropped, and one that is not positive gives NaN.
 */
export function reciprocalRoot(pivot: f64, floor: f64): f64 {
  if (pivot > max(floor, 0)) return 1 / sqrt(pivot);
  return floor < 0 ? f64.NaN : 0;
}

/** sum + a × b, on two lanes. */
export function addProduct(sum: v128, a: v128, b: v128): v128 {
  return f64x2.add(sum, f64x2.mul(a, b));
}

/** The two numbers of an array whose byte offsets stand at `offsets`. */
export function gather(array: usize, offsets: usize): v128 {
  return v128.load64_lane(array + load<u32>(offsets, 4), v128.load64_zero(array + load<u32>(offsets)), 1);
}
