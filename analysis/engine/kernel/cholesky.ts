// AssemblyScript. Cholesky factorisation of the dense part: row-major, lower triangle, in tiles of 4 rows by 2 columns.
// `envelope` holds, for each group of four rows, the first column that can be non-zero.
import { reciprocalRoot } from "./eliminate";
import { addProduct, bytes, real, setReal, total, whole } from "./memory";
import { dense, denseSize, denseStart, diagonal, envelope, reciprocals } from "./state";

/** The last tile's inner products: for each of its two columns, four rows. */
export const TILE = memory.data(8 * 8, 16);

export function rowOf(matrix: usize, index: i32): usize {
  return matrix + bytes(index * denseSize);
}

export function firstColumn(rowIndex: i32): i32 {
  return whole(envelope, rowIndex >> 2);
}

function lows(a: v128, b: v128): v128 {
  return f64x2.shuffle(a, b, 0, 2);
}

function highs(a: v128, b: v128): v128 {
  return f64x2.shuffle(a, b, 1, 3);
}

function totals(a: v128, b: v128): v128 {
  return f64x2.add(lows(a, b), highs(a, b));
}

/** Inner products of four rows at `left` with two rows at `right`, over an even range of columns. */
export function multiplyTile(left: usize, right: usize, from: i32, to: i32): void {
  const stride = bytes(denseSize);
  const twice = 2 * stride;
  const thrice = 3 * stride;
  let a0 = f64x2.splat(0);
  let a1 = a0;
  let a2 = a0;
  let a3 = a0;
  let b0 = a0;
  let b1 = a0;
  let b2 = a0;
  let b3 = a0;
  for (let p = left + bytes(from), q = right + bytes(from), end = left + bytes(to); p < end; p += 16, q += 16) {
    const first = v128.load(q);
    const second = v128.load(q + stride);
    let x = v128.load(p);
    a0 = addProduct(a0, x, first);
    b0 = addProduct(b0, x, second);
    x = v128.load(p + stride);
    a1 = addProduct(a1, x, first);
    b1 = addProduct(b1, x, second);
    x = v128.load(p + twice);
    a2 = addProduct(a2, x, first);
    b2 = addProduct(b2, x, second);
    x = v128.load(p + thrice);
    a3 = addProduct(a3, x, first);
    b3 = addProduct(b3, x, second);
  }
  v128.store(TILE, totals(a0, a1));
  v128.store(TILE, totals(a2, a3), 16);
  v128.store(TILE, totals(b0, b1), 32);
  v128.store(TILE, totals(b2, b3), 48);
}

/** Finishes columns j and j + 1 of two rows, given their inner products at `sums`. */
function finishRows(at: usize, sums: usize, j: i32): void {
  const scales = reciprocals + bytes(denseStart + j);
  const top = v128.load(at);
  const bottom = v128.load(at + bytes(denseSize));
  const first = f64x2.mul(f64x2.sub(lows(top, bottom), v128.load(sums)), v128.load64_splat(scales));
  const known = addProduct(v128.load(sums, 32), first, v128.load64_splat(rowOf(dense, j + 1) + bytes(j)));
  const second = f64x2.mul(f64x2.sub(highs(top, bottom), known), v128.load64_splat(scales, 8));
  v128.store(at, lows(first, second));
  v128.store(at + bytes(denseSize), highs(first, second));
}

/** Forward substitution for four rows that are zero before column `from`, up to column `to`. */
export function substituteRows(rows: usize, from: i32, to: i32): void {
  for (let j = from; j < to; j += 2) {
    multiplyTile(rows, rowOf(dense, j), max(from, firstColumn(j)), j);
    inline.always(finishRows(rows + bytes(j), TILE, j));
    inline.always(finishRows(rowOf(rows, 2) + bytes(j), TILE + 16, j));
  }
}

/** Factors the dense matrix, with `diagonal` added. The factor's own diagonal is kept only in `reciprocals`. */
export function cholesky(floor: f64): bool {
  for (let i = 0; i < denseSize; i += 4) {
    const rows = rowOf(dense, i);
    substituteRows(rows, firstColumn(i), i);
    for (let j = i; j < i + 4; j++) {
      if ((j & 1) === 0) multiplyTile(rows, rowOf(dense, j), firstColumn(i), i);
      let scale: f64 = 0;
      for (let r = j; r < i + 4; r++) {
        let value = real(rowOf(dense, r), j) - real(TILE, (j & 1) * 4 + r - i);
        for (let k = i; k < j; k++) value -= real(rowOf(dense, r), k) * real(rowOf(dense, j), k);
        if (r === j) scale = reciprocalRoot(value + real(diagonal, denseStart + j), floor);
        else setReal(rowOf(dense, r), j, value * scale);
      }
      if (isNaN(scale)) return false;
      setReal(reciprocals, denseStart + j, scale);
    }
  }
  return true;
}

/** Solves with the dense factor and its transpose, in place. */
export function solveDense(x: usize): void {
  const stride = bytes(denseSize);
  const scales = reciprocals + bytes(denseStart);
  for (let i = 0; i < denseSize; i += 4) {
    const rows = rowOf(dense, i);
    let s0 = f64x2.splat(0);
    let s1 = s0;
    let s2 = s0;
    let s3 = s0;
    for (let k = bytes(firstColumn(i)), end = bytes(i); k < end; k += 16) {
      const known = v128.load(x + k);
      s0 = addProduct(s0, known, v128.load(rows + k));
      s1 = addProduct(s1, known, v128.load(rows + stride + k));
      s2 = addProduct(s2, known, v128.load(rows + 2 * stride + k));
      s3 = addProduct(s3, known, v128.load(rows + 3 * stride + k));
    }
    setReal(TILE, 0, total(s0));
    setReal(TILE, 1, total(s1));
    setReal(TILE, 2, total(s2));
    setReal(TILE, 3, total(s3));
    for (let r = i; r < i + 4; r++) {
      let value = real(x, r) - real(TILE, r - i);
      for (let k = i; k < r; k++) value -= real(rowOf(dense, r), k) * real(x, k);
      setReal(x, r, value * real(scales, r));
    }
  }
  for (let i = denseSize - 4; i >= 0; i -= 4) {
    const rows = rowOf(dense, i);
    for (let r = i + 3; r >= i; r--) {
      let value = real(x, r);
      for (let k = r + 1; k < i + 4; k++) value -= real(rowOf(dense, k), r) * real(x, k);
      setReal(x, r, value * real(scales, r));
    }
    const x0 = f64x2.splat(real(x, i));
    const x1 = f64x2.splat(real(x, i + 1));
    const x2 = f64x2.splat(real(x, i + 2));
    const x3 = f64x2.splat(real(x, i + 3));
    for (let k = bytes(firstColumn(i)), end = bytes(i); k < end; k += 16) {
      const near = addProduct(f64x2.mul(x0, v128.load(rows + k)), x1, v128.load(rows + stride + k));
      const far = addProduct(f64x2.mul(x2, v128.load(rows + 2 * stride + k)), x3, v128.load(rows + 3 * stride + k));
      v128.store(x + k, f64x2.sub(v128.load(x + k), f64x2.add(near, far)));
    }
  }
}
