// AssemblyScript. Elimination of the per-model blocks.
//
// A block's panel has one row for each of its parameters: first the block's own upper triangle, padded to an even
// width, then its coupling to the dense parameters that its cells touch, in windows of two adjacent columns. A window
// is known by its offset in the dense part of a vector.
import { addProduct, bytes, real, reciprocalRoot, setReal, total, whole } from "./memory";
import {
  blockCount,
  blockPanel,
  blockSize,
  blockWindows,
  dense,
  denseStart,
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

/** Subtracts the outer product of one coupling row from the dense matrix. */
function subtractOne(z: usize, windows: usize, end: usize): void {
  for (let a = windows, own = z; a < end; a += 4, own += 16) {
    const rows = rowsOf(dense, a);
    const pair = f64x2.neg(v128.load(own));
    for (let b = windows, other = z; b <= a; b += 4, other += 16) {
      const at = rows + (load<u32>(b) << 2);
      v128.store(at, addProduct(v128.load(at), pair, v128.load64_splat(other)));
      v128.store(at, addProduct(v128.load(at, COLUMN), pair, v128.load64_splat(other, 8)), COLUMN);
    }
  }
}

/** The same for two rows in one pass over the matrix. */
function subtractTwo(z: usize, stride: usize, windows: usize, end: usize): void {
  for (let a = windows, own = z; a < end; a += 4, own += 16) {
    const rows = rowsOf(dense, a);
    const pair = f64x2.neg(v128.load(own));
    const next = f64x2.neg(v128.load(own + stride));
    for (let b = windows, other = z; b <= a; b += 4, other += 16) {
      const at = rows + (load<u32>(b) << 2);
      const left = addProduct(v128.load(at), pair, v128.load64_splat(other));
      const right = addProduct(v128.load(at, COLUMN), pair, v128.load64_splat(other, 8));
      v128.store(at, addProduct(left, next, v128.load64_splat(other + stride)));
      v128.store(at, addProduct(right, next, v128.load64_splat(other + stride, 8)), COLUMN);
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

/** Forward substitution through the blocks, in place. */
export function forwardBlocks(x: usize): void {
  const rest = x + bytes(denseStart);
  const size = blockSize;
  for (let block = 0, own = x, z = panels; block < blockCount; block++, own += bytes(size)) {
    const windows = windowsOf(block);
    const end = windowsOf(block + 1);
    for (let r = 0; r < size; r++) {
      const value = real(own, r) * real(reciprocals, block * size + r);
      setReal(own, r, value);
      for (let s = r + 1; s < size; s++) setReal(own, s, real(own, s) - value * real(z, s));
      z += bytes((size + 1) & ~1);
      if (value !== 0) subtractRow(rest, z, value, windows, end);
      z += (end - windows) << 2;
    }
  }
}

function subtractRow(rest: usize, z: usize, value: f64, windows: usize, end: usize): void {
  const factor = f64x2.splat(-value);
  for (; windows < end; windows += 4, z += 16) {
    const at = rest + load<u32>(windows);
    v128.store(at, addProduct(v128.load(at), factor, v128.load(z)));
  }
}

/** Back substitution through the blocks, in place, once the dense part of x is solved. */
export function backBlocks(x: usize): void {
  const rest = x + bytes(denseStart);
  const size = blockSize;
  for (let block = 0, own = x; block < blockCount; block++, own += bytes(size)) {
    const end = windowsOf(block + 1);
    for (let r = size - 1; r >= 0; r--) {
      const current = panelAt(block) + bytes(r * panelWidth(block));
      let sum = f64x2.splat(0);
      for (let w = windowsOf(block), z = current + bytes(ownWidth()); w < end; w += 4, z += 16) {
        sum = addProduct(sum, v128.load(z), v128.load(rest + load<u32>(w)));
      }
      let value = real(own, r) - total(sum);
      for (let s = r + 1; s < size; s++) value -= real(current, s) * real(own, s);
      setReal(own, r, value * real(reciprocals, block * size + r));
    }
  }
}
