// AssemblyScript. Elimination of the per-model blocks.
//
// A block's panel has one row for each of its parameters: first the block's own upper triangle, padded to an even
// width, then its coupling to the dense parameters that its cells touch, in windows of two adjacent columns. A window
// is known by its offset in the dense part of a vector. A block has an even count of them: the last may come twice, with zeros.
import { addProduct, bytes, real, reciprocalRoot, setReal, whole } from "./memory";
import {
  blockCount,
  blockPanel,
  blockSize,
  blockWindows,
  dense,
  diagonal,
  panels,
  reciprocals,
  rowStart,
  windowOffset,
} from "./state";
import { COLUMN } from "./tiles";
import { addScaled } from "./vectors";

export function ownWidth(): i32 {
  return (blockSize + 1) & ~1;
}

export function panelAt(block: i32): usize {
  return panels + bytes(whole(blockPanel, block));
}

/** A block's windows end where the next one's start. */
export function windowsOf(block: i32): usize {
  return windowOffset + ((whole(blockWindows, block) as usize) << 2);
}

export function panelWidth(block: i32): i32 {
  return ownWidth() + 2 * (whole(blockWindows, block + 1) - whole(blockWindows, block));
}

/** The two rows of a window in a matrix, at their column 0. */
export function rowsOf(matrix: usize, window: usize): usize {
  return matrix + load<u32>(rowStart + (load<u32>(window) >> 1));
}

function addAt(at: usize, pair: v128, factor: v128): void {
  v128.store(at, addProduct(v128.load(at), pair, factor));
}

function addBoth(at: usize, pair: v128, factor: v128, next: v128, nextFactor: v128): void {
  v128.store(at, addProduct(addProduct(v128.load(at), pair, factor), next, nextFactor));
}

/** Subtracts the outer product of one coupling row from the dense matrix, two windows of rows at a time. */
function subtractOne(z: usize, windows: usize, end: usize): void {
  for (let a = windows, own = z; a < end; a += 8, own += 32) {
    const upper = rowsOf(dense, a);
    const lower = rowsOf(dense, a + 4);
    const top = f64x2.neg(v128.load(own));
    const low = f64x2.neg(v128.load(own, 16));
    for (let b = windows, other = z; b <= a; b += 4, other += 16) {
      const column = load<u32>(b) << 2;
      const left = v128.load64_splat(other);
      const right = v128.load64_splat(other + 8);
      inline.always(addAt(upper + column, top, left));
      inline.always(addAt(upper + column + COLUMN, top, right));
      inline.always(addAt(lower + column, low, left));
      inline.always(addAt(lower + column + COLUMN, low, right));
    }
    const corner = lower + (load<u32>(a, 4) << 2);
    inline.always(addAt(corner, low, v128.load64_splat(own + 16)));
    inline.always(addAt(corner + COLUMN, low, v128.load64_splat(own + 24)));
  }
}

/** The same for two coupling rows in one pass over the matrix. */
function subtractTwo(z: usize, stride: usize, windows: usize, end: usize): void {
  for (let a = windows, own = z; a < end; a += 4, own += 16) {
    const rows = rowsOf(dense, a);
    const pair = f64x2.neg(v128.load(own));
    const next = f64x2.neg(v128.load(own + stride));
    for (let b = windows, other = z; b <= a; b += 4, other += 16) {
      const at = rows + (load<u32>(b) << 2);
      const below = other + stride;
      inline.always(addBoth(at, pair, v128.load64_splat(other), next, v128.load64_splat(below)));
      inline.always(addBoth(at + COLUMN, pair, v128.load64_splat(other + 8), next, v128.load64_splat(below + 8)));
    }
  }
}

/** Factors each block, with `diagonal` added, and leaves the Schur complement in the dense matrix. */
export function eliminate(floor: f64): bool {
  for (let block = 0; block < blockCount; block++) {
    const panel = panelAt(block);
    const width = panelWidth(block);
    for (let r = 0; r < blockSize; r++) {
      const current = panel + bytes(r * width);
      const scale = reciprocalRoot(real(current, r) + real(diagonal, block * blockSize + r), floor);
      if (isNaN(scale)) return false;
      setReal(reciprocals, block * blockSize + r, scale);
      for (let k: usize = 0; k < bytes(width); k += 16) {
        v128.store(current + k, f64x2.mul(v128.load(current + k), f64x2.splat(scale)));
      }
      for (let s = r + 1; s < blockSize; s++) {
        addScaled(panel + bytes(s * width), panel + bytes(s * width), -real(current, s), current, width);
      }
    }
    for (let r = 0; r < blockSize; r += 2) {
      const z = panel + bytes(r * width + ownWidth());
      if (r + 1 < blockSize) subtractTwo(z, bytes(width), windowsOf(block), windowsOf(block + 1));
      else subtractOne(z, windowsOf(block), windowsOf(block + 1));
    }
  }
  return true;
}
