// AssemblyScript. Cholesky factorisation of the dense part, a tile at a time. The factor's own diagonal is kept only in
// `reciprocals`, and `corners` holds the inverse of each tile on the diagonal.
import { bytes, real, reciprocalRoot, setReal } from "./memory";
import { corners, dense, denseSize, denseStart, diagonal, reciprocals, tileList } from "./state";
import { COLUMN, entryOf, firstColumn, subtractProducts, TILE } from "./tiles";

function subtractMultiple(sum: v128, column: v128, factor: usize): v128 {
  return f64x2.sub(sum, f64x2.mul(column, v128.load64_splat(factor)));
}

/** Divides two rows of a tile by the transpose of the diagonal tile at j. */
function divideRows(at: usize, pivots: usize, scales: usize): void {
  const first = f64x2.mul(v128.load(at), v128.load64_splat(scales));
  let second = subtractMultiple(v128.load(at, COLUMN), first, pivots + 8);
  second = f64x2.mul(second, v128.load64_splat(scales, 8));
  let third = subtractMultiple(v128.load(at, 2 * COLUMN), first, pivots + 16);
  third = f64x2.mul(subtractMultiple(third, second, pivots + 48), v128.load64_splat(scales, 16));
  let fourth = subtractMultiple(subtractMultiple(v128.load(at, 3 * COLUMN), first, pivots + 24), second, pivots + 56);
  fourth = f64x2.mul(subtractMultiple(fourth, third, pivots + 88), v128.load64_splat(scales, 24));
  v128.store(at, first);
  v128.store(at, second, COLUMN);
  v128.store(at, third, 2 * COLUMN);
  v128.store(at, fourth, 3 * COLUMN);
}

function divideTile(tile: usize, pivots: usize, j: i32): void {
  const scales = reciprocals + bytes(denseStart + j);
  inline.always(divideRows(tile, pivots, scales));
  inline.always(divideRows(tile + 16, pivots, scales));
}

/** The transpose of the inverse of the factor's tile on the diagonal at j. */
export function cornerOf(j: i32): usize {
  return corners + COLUMN * j;
}

/** Factors what is left of the diagonal tile at i, in place, with the pivots on its diagonal. */
export function factorCorner(tile: usize, i: i32, floor: f64): bool {
  for (let c = 0; c < 4; c++) {
    let scale: f64 = 0;
    for (let r = c; r < 4; r++) {
      let value = real(tile, 4 * c + r);
      for (let k = 0; k < c; k++) value -= real(tile, 4 * k + r) * real(tile, 4 * k + c);
      if (r === c) {
        value += real(diagonal, denseStart + i + c);
        scale = reciprocalRoot(value, floor);
      } else value *= scale;
      setReal(tile, 4 * c + r, value);
    }
    if (isNaN(scale)) return false;
    setReal(reciprocals, denseStart + i + c, scale);
  }
  for (let k = 0; k < 16; k++) setReal(cornerOf(i), k, k % 5 === 0 ? 1 : 0);
  divideTile(cornerOf(i), tile, i);
  return true;
}

/** Factors the dense matrix, with `diagonal` added. */
export function cholesky(floor: f64): bool {
  for (let i = 0; i < denseSize; i += 4) {
    const from = firstColumn(i);
    for (let j = from, tile = entryOf(dense, i, from); j <= i; j += 4, tile += TILE) {
      const shared = max(from, firstColumn(j));
      subtractProducts(tile, tileList + shared, entryOf(dense, j, shared), (j - shared) >> 2);
      store<u32>(tileList + j, tile);
      if (j < i) divideTile(tile, entryOf(dense, j, j), j);
    }
    if (!factorCorner(entryOf(dense, i, i), i, floor)) return false;
  }
  return true;
}
