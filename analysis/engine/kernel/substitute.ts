// AssemblyScript. Forward and back substitution through the dense factor, in place.
import { cornerOf } from "./cholesky";
import { addProduct, bytes } from "./memory";
import { dense, denseSize, groupedSize } from "./state";
import { COLUMN, entryOf, firstColumn, highs, lows, TILE } from "./tiles";

/** Takes from the four numbers at `target` some tiles times the entries of x from `known` to `end`. */
function subtractKnown(target: usize, tile: usize, known: usize, end: usize): void {
  let top = f64x2.splat(0);
  let low = top;
  for (; known < end; known += 32, tile += TILE) {
    const a = v128.load64_splat(known);
    const b = v128.load64_splat(known, 8);
    const c = v128.load64_splat(known, 16);
    const d = v128.load64_splat(known, 24);
    top = f64x2.add(top, f64x2.add(blend(a, b, tile), blend(c, d, tile + 64)));
    low = f64x2.add(low, f64x2.add(blend(a, b, tile + 16), blend(c, d, tile + 80)));
  }
  v128.store(target, f64x2.sub(v128.load(target), top));
  v128.store(target, f64x2.sub(v128.load(target, 16), low), 16);
}

/** a times two rows of a column, plus b times those of the next. */
function blend(a: v128, b: v128, at: usize): v128 {
  return addProduct(f64x2.mul(a, v128.load(at)), b, v128.load(at, COLUMN));
}

/** The inner products of four numbers with a column, and with the next. */
function project(top: v128, low: v128, at: usize): v128 {
  const first = addProduct(f64x2.mul(top, v128.load(at)), low, v128.load(at, 16));
  const second = addProduct(f64x2.mul(top, v128.load(at, COLUMN)), low, v128.load(at, COLUMN + 16));
  return f64x2.add(lows(first, second), highs(first, second));
}

/** x is zero before row `from`. A vector that touches one lab stays zero in the others' blocks, which are skipped. */
export function forwardDense(x: usize, from: i32): void {
  let least = groupedSize;
  let most = 0;
  for (let i = from; i < denseSize; i += 4) {
    const at = x + bytes(i);
    const own = max(firstColumn(i), least);
    const shared = max(firstColumn(i), max(groupedSize, from));
    if (own < most) subtractKnown(at, entryOf(dense, i, own), x + bytes(own), x + bytes(most));
    if (shared < i) subtractKnown(at, entryOf(dense, i, shared), x + bytes(shared), at);
    const top = v128.load(at);
    const low = v128.load(at, 16);
    v128.store(at, inline.always(project(top, low, cornerOf(i))));
    v128.store(at, inline.always(project(top, low, cornerOf(i + 2))), 16);
    if (i < groupedSize && v128.any_true(v128.or(f64x2.abs(top), f64x2.abs(low)))) {
      least = min(least, i);
      most = i + 4;
    }
  }
}

/** Solves for the rows from `from` on. */
export function backDense(x: usize, from: i32): void {
  for (let i = denseSize - 4; i >= from; i -= 4) {
    const at = x + bytes(i);
    const corner = cornerOf(i);
    const a = v128.load64_splat(at);
    const b = v128.load64_splat(at, 8);
    const c = v128.load64_splat(at, 16);
    const d = v128.load64_splat(at, 24);
    const top = f64x2.add(blend(a, b, corner), blend(c, d, corner + 64));
    const low = blend(c, d, corner + 80);
    v128.store(at, top);
    v128.store(at, low, 16);
    const first = max(firstColumn(i), from);
    for (let k = x + bytes(first), tile = entryOf(dense, i, first); k < at; k += 32, tile += TILE) {
      v128.store(k, f64x2.sub(v128.load(k), inline.always(project(top, low, tile))));
      v128.store(k, f64x2.sub(v128.load(k, 16), inline.always(project(top, low, tile + 64))), 16);
    }
  }
}
