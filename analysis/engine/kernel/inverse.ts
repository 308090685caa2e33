// AssemblyScript. The diagonal of the inverse of a factored Hessian.
import { cornerOf } from "./cholesky";
import { ownWidth, panelAt, panelWidth, rowsOf, windowsOf } from "./eliminate";
import { addProduct, bytes, real, setReal, total, whole } from "./memory";
import { blockCount, blockSize, dense, denseLength, denseSize, denseStart, reciprocals, tileList } from "./state";
import { COLUMN, entryOf, firstColumn, subtractProducts, TILE, transpose } from "./tiles";
import { addScaled } from "./vectors";

/** Minus the inverse of the factor's tile on the diagonal. */
const CORNER = memory.data(TILE as i32, 16);

/** out = −A Bᵀ. */
function setProduct(out: usize, left: usize, right: usize): void {
  for (let k: usize = 0; k < TILE; k += 16) v128.store(out + k, f64x2.splat(0));
  store<u32>(tileList, left);
  subtractProducts(out, tileList, right, 1);
}

/**
 * The inverse Z of the Schur complement, within the envelope, from its last four columns back to `first` (Takahashi, Fagan
 * and Chin 1973). With T the inverse of the factor's diagonal tile and Y the tiles below it times T, the columns are
 * −ZY below the diagonal and T'T + Y'ZY on it. `mirror` gets the transpose of each tile, and `below` those of Y.
 */
function invertDense(inverse: usize, mirror: usize, below: usize, first: i32): void {
  const groups = below + denseSize * COLUMN;
  for (let j = denseSize - 4; j + 4 > first; j -= 4) {
    let count = 0;
    for (let i = j + 4; i < denseSize; i += 4) if (firstColumn(i) <= j) store<i32>(groups + 4 * count++, i);
    for (let k: usize = 0; k < TILE; k += 16) v128.store(CORNER + k, f64x2.neg(v128.load(cornerOf(j) + k)));
    for (let a = 0; a < count; a++) setProduct(below + TILE * a, CORNER, entryOf(dense, whole(groups, a), j));
    for (let a = 0; a < count; a++) {
      const i = whole(groups, a);
      const rows = entryOf(inverse, i, 0);
      for (let b = 0; b <= a; b++) store<u32>(tileList + 4 * b, rows + COLUMN * whole(groups, b));
      for (let b = a + 1; b < count; b++) store<u32>(tileList + 4 * b, entryOf(mirror, whole(groups, b), i));
      for (let k: usize = 0; k < TILE; k += 16) v128.store(rows + COLUMN * j + k, f64x2.splat(0));
      subtractProducts(rows + COLUMN * j, tileList, below, count);
      transpose(entryOf(mirror, i, j), rows + COLUMN * j);
    }
    setProduct(entryOf(inverse, j, j), CORNER, cornerOf(j));
    for (let a = 0; a < count; a++) store<u32>(tileList + 4 * a, entryOf(mirror, whole(groups, a), j));
    subtractProducts(entryOf(inverse, j, j), tileList, below, count);
  }
}

/** z' inverse z for a row of windows, reading only the lower triangle. */
function quadraticForm(inverse: usize, z: usize, windows: usize, end: usize): f64 {
  let sum = f64x2.splat(0);
  for (let a = windows, own = z; a < end; a += 4, own += 16) {
    const rows = rowsOf(inverse, a);
    let left = f64x2.splat(0);
    let right = left;
    for (let b = windows, other = z; b < a; b += 4, other += 16) {
      const at = rows + (load<u32>(b) << 2);
      left = addProduct(left, v128.load(at), v128.load64_splat(other));
      right = addProduct(right, v128.load(at, COLUMN), v128.load64_splat(other, 8));
    }
    const at = rows + (load<u32>(a) << 2);
    left = addProduct(f64x2.add(left, left), v128.load(at), v128.load64_splat(own));
    right = addProduct(f64x2.add(right, right), v128.load(at, COLUMN), v128.load64_splat(own, 8));
    sum = addProduct(sum, v128.load(own), f64x2.add(left, right));
  }
  return total(sum);
}

/** Writes the entries from position `first` on. `inverse` has room for two dense matrices and five numbers a parameter. */
export function inverseDiagonal(out: usize, inverse: usize, first: i32): void {
  const scratch = inverse + 2 * bytes(denseLength);
  const firstDense = max(first - denseStart, 0);
  invertDense(inverse, inverse + bytes(denseLength), scratch, firstDense);
  for (let j = firstDense; j < denseSize; j++) setReal(out, denseStart + j, load<f64>(entryOf(inverse, j, j)));
  if (first >= denseStart) return;
  // Each block parameter's unit vector goes through its block's forward substitution.
  for (let block = 0; block < blockCount; block++) {
    const width = panelWidth(block);
    for (let p = 0; p < blockSize; p++) {
      for (let k: usize = 0; k < bytes(width); k += 16) v128.store(scratch + k, f64x2.splat(0));
      setReal(scratch, p, 1);
      let own: f64 = 0;
      for (let r = p; r < blockSize; r++) {
        const value = real(scratch, r) * real(reciprocals, block * blockSize + r);
        own += value * value;
        addScaled(scratch, scratch, -value, panelAt(block) + bytes(r * width), width);
      }
      const shared = quadraticForm(inverse, scratch + bytes(ownWidth()), windowsOf(block), windowsOf(block + 1));
      setReal(out, block * blockSize + p, own + shared);
    }
  }
}
