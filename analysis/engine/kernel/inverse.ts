// AssemblyScript. The diagonal of the inverse of a factored Hessian.
import { firstColumn, rowOf, strideOf } from "./cholesky";
import { ownWidth, panelAt, panelWidth, windowCount, windowsOf } from "./eliminate";
import { addProduct, bytes, real, setReal, total, whole } from "./memory";
import { blockCount, blockSize, dense, denseLength, denseSize, denseStart, reciprocals } from "./state";
import { addScaled } from "./vectors";

/** The inverse of the factor's four-by-four tile on the diagonal, by rows. */
const CORNER = memory.data(16 * 8, 16);
/** A row of four numbers. */
const QUAD: usize = 32;

function invertCorner(j: i32): void {
  memory.fill(CORNER, 0, 4 * QUAD);
  for (let r = 0; r < 4; r++) {
    const row = CORNER + r * QUAD;
    setReal(row, r, 1);
    for (let k = 0; k < r; k++) addScaled(row, row, -real(rowOf(dense, j + r), j + k), CORNER + k * QUAD, 4);
    for (let c = 0; c <= r; c++) setReal(row, c, real(row, c) * real(reciprocals, denseStart + j + r));
  }
}

/** Adds a tile times four rows of four to four others. `down` and `across` are the bytes between the tile's entries. */
function addTileProduct(out: usize, tile: usize, down: usize, across: usize, right: usize): void {
  const left0 = v128.load(right);
  const right0 = v128.load(right, 16);
  const left1 = v128.load(right, 32);
  const right1 = v128.load(right, 48);
  const left2 = v128.load(right, 64);
  const right2 = v128.load(right, 80);
  const left3 = v128.load(right, 96);
  const right3 = v128.load(right, 112);
  for (let at = out, from = tile, end = out + 4 * QUAD; at < end; at += QUAD, from += down) {
    let factor = v128.load64_splat(from);
    let low = addProduct(v128.load(at), factor, left0);
    let high = addProduct(v128.load(at, 16), factor, right0);
    factor = v128.load64_splat(from + across);
    low = addProduct(low, factor, left1);
    high = addProduct(high, factor, right1);
    factor = v128.load64_splat(from + 2 * across);
    low = addProduct(low, factor, left2);
    high = addProduct(high, factor, right2);
    factor = v128.load64_splat(from + 3 * across);
    v128.store(at, addProduct(low, factor, left3));
    v128.store(at, addProduct(high, factor, right3), 16);
  }
}

function storeTile(matrix: usize, i: i32, j: i32, tile: usize, sign: f64): void {
  for (let r = 0; r < 4; r++) {
    const at = rowOf(matrix, i + r) + bytes(j);
    v128.store(at, f64x2.mul(f64x2.splat(sign), v128.load(tile + r * QUAD)));
    v128.store(at, f64x2.mul(f64x2.splat(sign), v128.load(tile + r * QUAD, 16)), 16);
  }
}

/**
 * The inverse Z of the Schur complement, within the envelope, from its last four columns to its first (Takahashi, Fagan
 * and Chin 1973). With T the inverse of the factor's diagonal tile and Y the tiles below it times T, the columns are
 * −ZY below the diagonal and T'T + Y'ZY on it. `scratch` has room for nine numbers a row.
 */
function invertDense(inverse: usize, scratch: usize): void {
  const below = scratch;
  const product = below + denseSize * QUAD;
  const groups = product + denseSize * QUAD;
  for (let j = denseSize - 4; j >= 0; j -= 4) {
    let count = 0;
    for (let i = j + 4; i < denseSize; i += 4) if (firstColumn(i) <= j) store<i32>(groups + 4 * count++, i);
    invertCorner(j);
    memory.fill(below, 0, 4 * QUAD * count);
    memory.fill(product, 0, 4 * QUAD * (count + 1));
    for (let a = 0; a < count; a++) {
      const i = whole(groups, a);
      const rows = rowOf(inverse, i);
      const stride = strideOf(i);
      const own = 4 * QUAD * a;
      addTileProduct(below + own, rowOf(dense, i) + bytes(j), stride, 8, CORNER);
      addTileProduct(product + own, rows + bytes(i), stride, 8, below + own);
      for (let b = 0; b < a; b++) {
        const tile = rows + bytes(whole(groups, b));
        inline.always(addTileProduct(product + own, tile, stride, 8, below + 4 * QUAD * b));
        inline.always(addTileProduct(product + 4 * QUAD * b, tile, 8, stride, below + own));
      }
    }
    const corner = product + 4 * QUAD * count;
    addTileProduct(corner, CORNER, 8, QUAD, CORNER);
    for (let a = 0; a < count; a++) {
      addTileProduct(corner, below + 4 * QUAD * a, 8, QUAD, product + 4 * QUAD * a);
      storeTile(inverse, whole(groups, a), j, product + 4 * QUAD * a, -1);
    }
    storeTile(inverse, j, j, corner, 1);
  }
}

/** z' inverse z for a row of windows, reading only the lower triangle. */
function quadraticForm(inverse: usize, z: usize, columns: usize, count: i32): f64 {
  let sum: f64 = 0;
  for (let a = 0; a < count; a++) {
    const column = whole(columns, a);
    const topRow = rowOf(inverse, column);
    const bottomRow = rowOf(inverse, column + 1);
    let top = f64x2.splat(0);
    let bottom = top;
    for (let b = 0; b < a; b++) {
      const pair = v128.load(z + bytes(2 * b));
      top = addProduct(top, pair, v128.load(topRow + bytes(whole(columns, b))));
      bottom = addProduct(bottom, pair, v128.load(bottomRow + bytes(whole(columns, b))));
    }
    const u = real(z, 2 * a);
    const v = real(z, 2 * a + 1);
    sum += u * (2 * total(top) + u * real(topRow, column));
    sum += v * (2 * (total(bottom) + u * real(bottomRow, column)) + v * real(bottomRow, column + 1));
  }
  return sum;
}

/** `inverse` has room for the dense matrix, and after it for nine numbers a parameter. */
export function inverseDiagonal(out: usize, inverse: usize): void {
  const scratch = inverse + bytes(denseLength);
  invertDense(inverse, scratch);
  for (let j = 0; j < denseSize; j++) setReal(out, denseStart + j, real(rowOf(inverse, j), j));
  // Each block parameter's unit vector goes through its block's forward substitution.
  for (let block = 0; block < blockCount; block++) {
    const width = panelWidth(block);
    for (let p = 0; p < blockSize; p++) {
      memory.fill(scratch, 0, bytes(width));
      setReal(scratch, p, 1);
      let own: f64 = 0;
      for (let r = p; r < blockSize; r++) {
        const value = real(scratch, r) * real(reciprocals, block * blockSize + r);
        own += value * value;
        addScaled(scratch, scratch, -value, panelAt(block) + bytes(r * width), width);
      }
      const shared = quadraticForm(inverse, scratch + bytes(ownWidth()), windowsOf(block), windowCount(block));
      setReal(out, block * blockSize + p, own + shared);
    }
  }
}
