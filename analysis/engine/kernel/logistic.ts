// AssemblyScript. The logistic function of a strip.
import { addProduct } from "./memory";
import { LOGISTIC, ROW } from "./strip";

const POWERS = memory.data(ROW, 64);

// Kept in memory: V8 rebuilds a vector literal on every use.
const NUMBERS = memory.data<f64>([
  1,
  -144,
  144,
  Math.LOG2E,
  // Adding this rounds to a whole number, and leaves that number's biased exponent in the low bits.
  6755399441056767,
  // The [6/6] Padé approximant of 2^r, from the first power up.
  Math.LN2 / 2,
  (Math.LN2 * Math.LN2 * 5) / 44,
  (Math.LN2 * Math.LN2 * Math.LN2) / 66,
  (Math.LN2 * Math.LN2 * Math.LN2 * Math.LN2) / 792,
  (Math.LN2 * Math.LN2 * Math.LN2 * Math.LN2 * Math.LN2) / 15840,
  (Math.LN2 * Math.LN2 * Math.LN2 * Math.LN2 * Math.LN2 * Math.LN2) / 665280,
]);

function number(index: i32): v128 {
  return v128.load64_splat(NUMBERS + ((index as usize) << 3));
}

export function ones(): v128 {
  return number(0);
}

function split(k: usize, exponent: v128, least: v128, most: v128, rounder: v128): void {
  const kept = f64x2.pmin(f64x2.pmax(exponent, least), most);
  const rounded = f64x2.add(rounder, kept);
  v128.store(k, f64x2.sub(kept, f64x2.sub(rounded, rounder)), LOGISTIC);
  v128.store(k, i64x2.shl(rounded, 52), POWERS);
}

function finish(k: usize, c0: v128, c1: v128, c2: v128, c3: v128, c4: v128, c5: v128, c6: v128): v128 {
  const r = v128.load(k, LOGISTIC);
  const square = f64x2.mul(r, r);
  const even = addProduct(c0, square, addProduct(c2, square, addProduct(c4, square, c6)));
  const odd = f64x2.mul(r, addProduct(c1, square, addProduct(c3, square, c5)));
  const above = f64x2.mul(v128.load(k, POWERS), f64x2.add(even, odd));
  const sigma = f64x2.div(above, f64x2.add(above, f64x2.sub(even, odd)));
  v128.store(k, sigma, LOGISTIC);
  return sigma;
}

/**
 * For x = a × b + c, writes 1 / (1 + exp(−x)) to `LOGISTIC` and to `copy`, with one division: exp(x) = 2^k 2^r, and
 * 2^r = (even + odd) / (even − odd). In two loops, more cells are under way at once than in one.
 */
export function applyLogistic(copy: usize, a: usize, b: usize, c: usize, size: usize): void {
  const least = number(1);
  const most = number(2);
  const log2e = number(3);
  const rounder = number(4);
  for (let k: usize = 0; k < size; k += 32, a += 32, b += 32, c += 32) {
    const near = addProduct(v128.load(c), v128.load(a), v128.load(b));
    const far = addProduct(v128.load(c, 16), v128.load(a, 16), v128.load(b, 16));
    inline.always(split(k, f64x2.mul(near, log2e), least, most, rounder));
    inline.always(split(k + 16, f64x2.mul(far, log2e), least, most, rounder));
  }
  const c0 = number(0);
  const c1 = number(5);
  const c2 = number(6);
  const c3 = number(7);
  const c4 = number(8);
  const c5 = number(9);
  const c6 = number(10);
  for (let k: usize = 0; k < size; k += 32, copy += 32) {
    v128.store(copy, inline.always(finish(k, c0, c1, c2, c3, c4, c5, c6)));
    v128.store(copy, inline.always(finish(k + 16, c0, c1, c2, c3, c4, c5, c6)), 16);
  }
}
