// AssemblyScript. The dense factor in single precision, which is enough to steer a step, at half the work. Its tiles lie
// as those of `tiles.ts` do, at half the size, and each on the diagonal is replaced by the transpose of its inverse.
import { cornerOf, factorCorner } from "./cholesky";
import { bytes, real } from "./memory";
import { dense, denseSize, denseStart, diagonal, rough, roughVector } from "./state";
import { COLUMN, entryOf, firstColumn, TILE } from "./tiles";

// How a factorisation ends.
export const INDEFINITE = 0;
export const FACTORED = 1;
export const TOO_ROUGH = 2;

/** A pivot under this share of its diagonal entry has too few digits left. */
const LEAST_PIVOT = 1e-4;
/** A smaller entry in a diagonal tile's inverse belongs to a held parameter. Its products would underflow, which is slow. */
const LEAST_ENTRY = 1e-12;
const PIVOTS = memory.data(TILE as i32, 16);

function tileAt(i: i32, j: i32): usize {
  return rough + (entryOf(0, i, j) >> 1);
}

function narrow(at: usize): v128 {
  return i64x2.shuffle(f32x4.demote_f64x2_zero(v128.load(at)), f32x4.demote_f64x2_zero(v128.load(at, 16)), 0, 2);
}

function widen(out: usize, four: v128): void {
  v128.store(out, f64x2.promote_low_f32x4(four));
  v128.store(out, f64x2.promote_low_f32x4(i64x2.shuffle(four, four, 1, 1)), 16);
}

/** a × s + b × t. */
function mix(a: v128, s: v128, b: v128, t: v128): v128 {
  return f32x4.add(f32x4.mul(a, s), f32x4.mul(b, t));
}

/** The sum of four columns, each times one of the numbers at `four`. */
function blend(a: v128, b: v128, c: v128, d: v128, four: usize): v128 {
  const near = mix(a, v128.load32_splat(four), b, v128.load32_splat(four, 4));
  return f32x4.add(near, mix(c, v128.load32_splat(four, 8), d, v128.load32_splat(four, 12)));
}

function times(tile: usize, four: usize): v128 {
  return inline.always(blend(v128.load(tile), v128.load(tile, 16), v128.load(tile, 32), v128.load(tile, 48), four));
}

function transposeTimes(tile: usize, four: v128): v128 {
  const a = f32x4.mul(four, v128.load(tile));
  const b = f32x4.mul(four, v128.load(tile, 16));
  const c = f32x4.mul(four, v128.load(tile, 32));
  const d = f32x4.mul(four, v128.load(tile, 48));
  const near = f32x4.add(f32x4.shuffle(a, b, 0, 4, 1, 5), f32x4.shuffle(a, b, 2, 6, 3, 7));
  const far = f32x4.add(f32x4.shuffle(c, d, 0, 4, 1, 5), f32x4.shuffle(c, d, 2, 6, 3, 7));
  return f32x4.add(i64x2.shuffle(near, far, 0, 2), i64x2.shuffle(near, far, 1, 3));
}

/** Writes the factor's tile at i and j; on the diagonal, what is left to factor goes to `PIVOTS`. */
function factorTile(i: i32, j: i32): void {
  const source = entryOf(dense, i, j);
  const shared = max(firstColumn(i), firstColumn(j));
  const out = tileAt(i, j);
  let first = inline.always(narrow(source));
  let second = inline.always(narrow(source + COLUMN));
  let third = inline.always(narrow(source + 2 * COLUMN));
  let fourth = inline.always(narrow(source + 3 * COLUMN));
  let right = tileAt(j, shared);
  for (let left = tileAt(i, shared); left < out; left += 32, right += 32) {
    const a = v128.load(left);
    const b = v128.load(left, 16);
    const below = right + 16;
    first = f32x4.sub(first, mix(a, v128.load32_splat(right), b, v128.load32_splat(below)));
    second = f32x4.sub(second, mix(a, v128.load32_splat(right, 4), b, v128.load32_splat(below, 4)));
    third = f32x4.sub(third, mix(a, v128.load32_splat(right, 8), b, v128.load32_splat(below, 8)));
    fourth = f32x4.sub(fourth, mix(a, v128.load32_splat(right, 12), b, v128.load32_splat(below, 12)));
  }
  if (j < i) {
    v128.store(out, f32x4.mul(first, v128.load32_splat(right)));
    v128.store(out, inline.always(blend(first, second, third, fourth, right + 16)), 16);
    v128.store(out, inline.always(blend(first, second, third, fourth, right + 32)), 32);
    v128.store(out, inline.always(blend(first, second, third, fourth, right + 48)), 48);
    return;
  }
  widen(PIVOTS, first);
  widen(PIVOTS + COLUMN, second);
  widen(PIVOTS + 2 * COLUMN, third);
  widen(PIVOTS + 3 * COLUMN, fourth);
}

/** Factors the dense matrix, with `diagonal` added, and leaves it as it is. */
export function roughCholesky(): i32 {
  for (let i = 0; i < denseSize; i += 4) {
    for (let j = firstColumn(i); j <= i; j += 4) factorTile(i, j);
    factorCorner(PIVOTS, i, -1);
    for (let k = 0; k < 4; k++) {
      const added = real(diagonal, denseStart + i + k);
      const share = real(PIVOTS, 5 * k) / abs(load<f64>(entryOf(dense, i + k, i + k)) + added);
      if (!(share > LEAST_PIVOT)) return share < -LEAST_PIVOT ? INDEFINITE : TOO_ROUGH;
    }
    for (let k = 0; k < 16; k++) {
      const entry = real(cornerOf(i), k);
      store<f32>(tileAt(i, i) + 4 * k, abs(entry) > LEAST_ENTRY ? (entry as f32) : 0);
    }
  }
  return FACTORED;
}

/** Both substitutions, in place. */
export function roughSolve(x: usize): void {
  const y = roughVector;
  for (let i = 0; i < denseSize; i += 4) {
    let left = inline.always(narrow(x + bytes(i)));
    let tile = tileAt(i, firstColumn(i));
    for (let known = y + 4 * firstColumn(i), end = y + 4 * i; known < end; known += 16, tile += 64) {
      left = f32x4.sub(left, inline.always(times(tile, known)));
    }
    v128.store(y + 4 * i, inline.always(transposeTimes(tile, left)));
  }
  for (let i = denseSize - 4; i >= 0; i -= 4) {
    const solved = inline.always(times(tileAt(i, i), y + 4 * i));
    inline.always(widen(x + bytes(i), solved));
    for (
      let at = y + 4 * firstColumn(i), end = y + 4 * i, tile = tileAt(i, firstColumn(i));
      at < end;
      at += 16, tile += 64
    ) {
      v128.store(at, f32x4.sub(v128.load(at), inline.always(transposeTimes(tile, solved))));
    }
  }
}
