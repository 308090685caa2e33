// AssemblyScript. The dense matrix's lower triangle is kept in tiles of four by four, each by columns. The tiles of a
// group of four rows lie end to end, from the first that can be non-zero, whose column `envelope` holds. One lab's
// grouped parameters meet no other lab's, so each lab is a block of its own on the diagonal.
import { whole } from "./memory";
import { dense, denseSize, envelope, rowStart } from "./state";

/** The bytes of one column of a tile, and of a tile. */
export const COLUMN = 32;
export const TILE: usize = 4 * COLUMN;

export function entryOf(matrix: usize, rowIndex: i32, column: i32): usize {
  return matrix + ((whole(rowStart, rowIndex) + COLUMN * column) as usize);
}

export function firstColumn(rowIndex: i32): i32 {
  return whole(envelope, rowIndex >> 2);
}

export function largestDiagonal(): f64 {
  let largest: f64 = 0;
  for (let j = 0; j < denseSize; j++) largest = max(largest, load<f64>(entryOf(dense, j, j)));
  return largest;
}

export function lows(a: v128, b: v128): v128 {
  return f64x2.shuffle(a, b, 0, 2);
}

export function highs(a: v128, b: v128): v128 {
  return f64x2.shuffle(a, b, 1, 3);
}

export function transpose(out: usize, tile: usize): void {
  for (let k: usize = 0; k < 4; k++) {
    const from = tile + 64 * (k & 1) + 16 * (k >> 1);
    const to = out + 64 * (k >> 1) + 16 * (k & 1);
    v128.store(to, lows(v128.load(from), v128.load(from, COLUMN)));
    v128.store(to, highs(v128.load(from), v128.load(from, COLUMN)), COLUMN);
  }
}

/** Takes from the tile at `out` the sum of A Bᵀ over `count` pairs of tiles. `lefts` lists the As; the Bs lie end to end. */
export function subtractProducts(out: usize, lefts: usize, right: usize, count: i32): void {
  let top0 = v128.load(out);
  let low0 = v128.load(out, 16);
  let top1 = v128.load(out, 32);
  let low1 = v128.load(out, 48);
  let top2 = v128.load(out, 64);
  let low2 = v128.load(out, 80);
  let top3 = v128.load(out, 96);
  let low3 = v128.load(out, 112);
  for (const end = right + TILE * count; right < end; lefts += 4) {
    let left = load<u32>(lefts);
    const last = right + TILE;
    do {
      const top = v128.load(left);
      const low = v128.load(left, 16);
      let factor = v128.load64_splat(right);
      top0 = f64x2.sub(top0, f64x2.mul(top, factor));
      low0 = f64x2.sub(low0, f64x2.mul(low, factor));
      factor = v128.load64_splat(right, 8);
      top1 = f64x2.sub(top1, f64x2.mul(top, factor));
      low1 = f64x2.sub(low1, f64x2.mul(low, factor));
      factor = v128.load64_splat(right, 16);
      top2 = f64x2.sub(top2, f64x2.mul(top, factor));
      low2 = f64x2.sub(low2, f64x2.mul(low, factor));
      factor = v128.load64_splat(right, 24);
      top3 = f64x2.sub(top3, f64x2.mul(top, factor));
      low3 = f64x2.sub(low3, f64x2.mul(low, factor));
      left += COLUMN;
      right += COLUMN;
    } while (right < last);
  }
  v128.store(out, top0);
  v128.store(out, low0, 16);
  v128.store(out, top1, 32);
  v128.store(out, low1, 48);
  v128.store(out, top2, 64);
  v128.store(out, low2, 80);
  v128.store(out, top3, 96);
  v128.store(out, low3, 112);
}
