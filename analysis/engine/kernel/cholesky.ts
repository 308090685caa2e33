// AssemblyScript. Cholesky factorisation of the dense part: the lower triangle by rows, in tiles of 4 rows by 2 columns.
// Only the envelope is stored: `envelope` holds, for each group of four rows, the first column that can be non-zero.
// One lab's grouped parameters meet no other lab's, so each lab is a block of its own on the diagonal.
import { addProduct, bytes, real, reciprocalRoot, setReal, whole } from "./memory";
import { dense, denseSize, denseStart, diagonal, envelope, groupedSize, reciprocals, rowStart } from "./state";

/** The last tile's inner products: for each of its two columns, four rows. */
const TILE = memory.data(8 * 8, 16);

/** Where a row's column 0 would be. */
export function rowOf(matrix: usize, index: i32): usize {
  return matrix + (whole(rowStart, index) as usize);
}

export function firstColumn(rowIndex: i32): i32 {
  return whole(envelope, rowIndex >> 2);
}

/** From an even row to the next, in bytes. The four rows of a group have one length. */
export function strideOf(rowIndex: i32): usize {
  return (whole(rowStart, rowIndex + 1) - whole(rowStart, rowIndex)) as usize;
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

/** Inner products of the four rows from i with the two from j, over an even range of columns. */
function multiplyTile(i: i32, j: i32, from: i32, to: i32): void {
  const left = rowOf(dense, i);
  const stride = strideOf(i);
  const twice = 2 * stride;
  const thrice = 3 * stride;
  const below = strideOf(j);
  let a0 = f64x2.splat(0);
  let a1 = a0;
  let a2 = a0;
  let a3 = a0;
  let b0 = a0;
  let b1 = a0;
  let b2 = a0;
  let b3 = a0;
  let q = rowOf(dense, j) + bytes(from);
  for (let p = left + bytes(from), end = left + bytes(to); p < end; p += 16, q += 16) {
    const first = v128.load(q);
    const second = v128.load(q + below);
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
function finishRows(at: usize, stride: usize, sums: usize, j: i32): void {
  const scales = reciprocals + bytes(denseStart + j);
  const top = v128.load(at);
  const bottom = v128.load(at + stride);
  const first = f64x2.mul(f64x2.sub(lows(top, bottom), v128.load(sums)), v128.load64_splat(scales));
  const known = addProduct(v128.load(sums, 32), first, v128.load64_splat(rowOf(dense, j + 1) + bytes(j)));
  const second = f64x2.mul(f64x2.sub(highs(top, bottom), known), v128.load64_splat(scales, 8));
  v128.store(at, lows(first, second));
  v128.store(at + stride, highs(first, second));
}

/** Factors the dense matrix, with `diagonal` added. The factor's own diagonal is kept only in `reciprocals`. */
export function cholesky(floor: f64): bool {
  for (let i = 0; i < denseSize; i += 4) {
    const rows = rowOf(dense, i);
    const stride = strideOf(i);
    const from = firstColumn(i);
    for (let j = from; j < i; j += 2) {
      multiplyTile(i, j, max(from, firstColumn(j)), j);
      inline.always(finishRows(rows + bytes(j), stride, TILE, j));
      inline.always(finishRows(rows + 2 * stride + bytes(j), stride, TILE + 16, j));
    }
    for (let j = i; j < i + 4; j++) {
      if ((j & 1) === 0) multiplyTile(i, j, from, i);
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

/** Takes from x's four entries at i the inner products of their rows with x, over a range of columns. */
function subtractKnown(x: usize, i: i32, from: i32, to: i32): void {
  const rows = rowOf(dense, i);
  const stride = strideOf(i);
  let s0 = f64x2.splat(0);
  let s1 = s0;
  let s2 = s0;
  let s3 = s0;
  for (let k = bytes(from), end = bytes(to); k < end; k += 16) {
    const known = v128.load(x + k);
    s0 = addProduct(s0, known, v128.load(rows + k));
    s1 = addProduct(s1, known, v128.load(rows + stride + k));
    s2 = addProduct(s2, known, v128.load(rows + 2 * stride + k));
    s3 = addProduct(s3, known, v128.load(rows + 3 * stride + k));
  }
  const at = x + bytes(i);
  v128.store(at, f64x2.sub(v128.load(at), totals(s0, s1)));
  v128.store(at, f64x2.sub(v128.load(at, 16), totals(s2, s3)), 16);
}

/** Forward substitution, in place. A vector that touches one lab stays zero in the others' blocks, which are skipped. */
export function forwardDense(x: usize): void {
  const scales = reciprocals + bytes(denseStart);
  let low = groupedSize;
  let high = 0;
  for (let i = 0; i < denseSize; i += 4) {
    const from = firstColumn(i);
    if (max(from, low) < high) subtractKnown(x, i, max(from, low), high);
    if (i > groupedSize) subtractKnown(x, i, max(from, groupedSize), i);
    let size: f64 = 0;
    for (let r = i; r < i + 4; r++) {
      let value = real(x, r);
      for (let k = i; k < r; k++) value -= real(rowOf(dense, r), k) * real(x, k);
      setReal(x, r, value * real(scales, r));
      size += abs(value);
    }
    if (size !== 0 && i < groupedSize) {
      low = min(low, i);
      high = i + 4;
    }
  }
}

/** Back substitution, in place. */
export function backDense(x: usize): void {
  const scales = reciprocals + bytes(denseStart);
  for (let i = denseSize - 4; i >= 0; i -= 4) {
    const rows = rowOf(dense, i);
    const stride = strideOf(i);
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
