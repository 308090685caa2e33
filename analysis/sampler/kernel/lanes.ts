// AssemblyScript. Arithmetic on four single-precision lanes.

export function all(value: f32): v128 {
  return f32x4.splat(value);
}

export function add(a: v128, b: v128): v128 {
  return f32x4.add(a, b);
}

export function sub(a: v128, b: v128): v128 {
  return f32x4.sub(a, b);
}

export function mul(a: v128, b: v128): v128 {
  return f32x4.mul(a, b);
}

export function div(a: v128, b: v128): v128 {
  return f32x4.div(a, b);
}

/** sum + a × b. */
export function addProduct(sum: v128, a: v128, b: v128): v128 {
  return f32x4.add(sum, f32x4.mul(a, b));
}

export function total(lanes: v128): f32 {
  const halves = add(lanes, f32x4.shuffle(lanes, lanes, 2, 3, 0, 1));
  return f32x4.extract_lane(halves, 0) + f32x4.extract_lane(halves, 1);
}

export function bytes(reals: i32): usize {
  return (reals as usize) << 2;
}

export function gather(values: usize, offsets: usize): v128 {
  let lanes = v128.load32_zero(values + load<u32>(offsets));
  lanes = v128.load32_lane(values + load<u32>(offsets, 4), lanes, 1);
  lanes = v128.load32_lane(values + load<u32>(offsets, 8), lanes, 2);
  return v128.load32_lane(values + load<u32>(offsets, 12), lanes, 3);
}

export function increase(at: usize, amount: f32): void {
  store<f32>(at, load<f32>(at) + amount);
}

export function scatter(sums: usize, offsets: usize, lanes: v128): void {
  increase(sums + load<u32>(offsets), f32x4.extract_lane(lanes, 0));
  increase(sums + load<u32>(offsets, 4), f32x4.extract_lane(lanes, 1));
  increase(sums + load<u32>(offsets, 8), f32x4.extract_lane(lanes, 2));
  increase(sums + load<u32>(offsets, 12), f32x4.extract_lane(lanes, 3));
}

/** Adding this rounds to a whole number, and leaves that in the low bits. */
const ROUNDER: f32 = 12582912;

/** eˣ for x cut to ±30: a power of two times the (3, 3) Padé approximant of the rest. */
export function exp(argument: v128): v128 {
  const x = f32x4.pmin(f32x4.pmax(argument, all(-30)), all(30));
  const twos = addProduct(all(ROUNDER), x, all(Mathf.LOG2E));
  const rest = sub(x, mul(sub(twos, all(ROUNDER)), all(Mathf.LN2)));
  const square = mul(rest, rest);
  const even = addProduct(all(120), square, all(12));
  const odd = mul(rest, add(square, all(60)));
  return i32x4.add(div(add(even, odd), sub(even, odd)), i32x4.shl(twos, 23));
}

/** log(a / b) by the series of the inverse hyperbolic tangent, which loses no digit where the two are close. */
export function logRatio(a: v128, b: v128): v128 {
  const twos = i32x4.shr_s(i32x4.add(i32x4.sub(a, b), i32x4.splat(1 << 22)), 23);
  const near = i32x4.sub(a, i32x4.shl(twos, 23));
  const s = div(sub(near, b), add(near, b));
  const t = mul(s, s);
  const series = addProduct(addProduct(all(2), t, all(2.0 / 3)), mul(t, t), addProduct(all(0.4), t, all(2.0 / 7)));
  return addProduct(mul(s, series), f32x4.convert_i32x4_s(twos), all(Mathf.LN2));
}

/** What Stirling's formula leaves of log Γ(x), given 1 / x. The error is under 4e-6 from x = 2. */
export function stirlingRest(r: v128): v128 {
  const t = mul(r, r);
  return mul(r, addProduct(all(1.0 / 12), t, addProduct(all(-1.0 / 360), t, all(1.0 / 1260))));
}

/** log x − ψ(x), given 1 / x. */
export function digammaGap(r: v128): v128 {
  const t = mul(r, r);
  return mul(r, addProduct(all(0.5), r, addProduct(all(1.0 / 12), t, all(-1.0 / 132))));
}
