// AssemblyScript. The logistic function of a strip.
import { addProduct } from "./memory";
import { LOGISTIC, ROW } from "./strip";

const POWERS = memory.data(ROW, 64);

// Kept in memory: V8 rebuilds a vector literal on every use.
const NUMBERS = memory.data<f64>([
  1,
  -100,
  100,
  Math.LOG2E,
  // Adding this rounds to a whole number, and leaves that number's biased exponent in the low bits.
  6755399441056767,
  // ln 2, as a short head and a tail.
  0.6931471803691238,
  1.9082149292705877e-10,
  // The [6/6] Padé approximant of exp: its even coefficients, then its odd ones.
  5.0 / 44,
  1.0 / 792,
  1.0 / 665280,
  0.5,
  1.0 / 66,
  1.0 / 15840,
]);

function number(index: i32): v128 {
  return v128.load64_splat(NUMBERS + ((index as usize) << 3));
}

export function ones(): v128 {
  return number(0);
}

/**
 * For x = a × b + c, writes 1 / (1 + exp(−x)) to `LOGISTIC` and to `copy`, with one division: exp(x) = 2^k exp(r), and
 * exp(r) = (even + odd) / (even − odd). In two loops, more cells are under way at once than in one.
 */
export function applyLogistic(copy: usize, a: usize, b: usize, c: usize, size: usize): void {
  const least = number(1);
  const most = number(2);
  const log2e = number(3);
  const rounder = number(4);
  const head = number(5);
  const tail = number(6);
  for (let k: usize = 0; k < size; k += 16) {
    const x = f64x2.pmin(f64x2.pmax(addProduct(v128.load(c + k), v128.load(a + k), v128.load(b + k)), least), most);
    const rounded = addProduct(rounder, x, log2e);
    const power = f64x2.sub(rounded, rounder);
    v128.store(k, f64x2.sub(f64x2.sub(x, f64x2.mul(power, head)), f64x2.mul(power, tail)), LOGISTIC);
    v128.store(k, i64x2.shl(rounded, 52), POWERS);
  }
  const c0 = number(0);
  const c2 = number(7);
  const c4 = number(8);
  const c6 = number(9);
  const c1 = number(10);
  const c3 = number(11);
  const c5 = number(12);
  for (let k: usize = 0; k < size; k += 16) {
    const r = v128.load(k, LOGISTIC);
    const square = f64x2.mul(r, r);
    const even = addProduct(c0, square, addProduct(c2, square, addProduct(c4, square, c6)));
    const odd = f64x2.mul(r, addProduct(c1, square, addProduct(c3, square, c5)));
    const above = f64x2.mul(v128.load(k, POWERS), f64x2.add(even, odd));
    const sigma = f64x2.div(above, f64x2.add(above, f64x2.sub(even, odd)));
    v128.store(k, sigma, LOGISTIC);
    v128.store(copy + k, sigma);
  }
}
