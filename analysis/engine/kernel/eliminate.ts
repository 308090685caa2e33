// AssemblyScript. Elimination of the per-model blocks.
//
// A block's panel has one row for each of its parameters: first the block's own upper triangle, padded to an even
// width, then its coupling to the dense parameters that its cells touch, in windows of two adjacent columns.
import { rowOf } from "./cholesky";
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
  windowColumn,
} from "./state";
import { addScaled } from "./vectors";

export function ownWidth(): i32 {
  return (blockSize + 1) & ~1;
}

export function panelAt(block: i32): usize {
  return panels + bytes(whole(blockPanel, block));
}

export function windowCount(block: i32): i32 {
  return whole(blockWindows, block + 1) - whole(blockWindows, block);
}

export function windowsOf(block: i32): usize {
  return windowColumn + ((whole(blockWindows, block) as usize) << 2);
}

export function panelWidth(block: i32): i32 {
  return ownWidth() + 2 * windowCount(block);
}

/** Subtracts the outer product of one coupling row from the dense matrix. */
function subtractOne(z: usize, columns: usize, count: i32): void {
  for (let a = 0; a < count; a++) {
    const target = rowOf(dense, whole(columns, a));
    const stride = rowOf(dense, whole(columns, a) + 1) - target;
    const top = f64x2.splat(-real(z, 2 * a));
    const bottom = f64x2.splat(-real(z, 2 * a + 1));
    for (let b = 0; b <= a; b++) {
      const at = target + bytes(whole(columns, b));
      const pair = v128.load(z + bytes(2 * b));
      v128.store(at, addProduct(v128.load(at), top, pair));
      v128.store(at + stride, addProduct(v128.load(at + stride), bottom, pair));
    }
  }
}

/** The same for two rows in one pass over the matrix. */
function subtractTwo(y: usize, z: usize, columns: usize, count: i32): void {
  for (let a = 0; a < count; a++) {
    const target = rowOf(dense, whole(columns, a));
    const stride = rowOf(dense, whole(columns, a) + 1) - target;
    const topY = f64x2.splat(-real(y, 2 * a));
    const bottomY = f64x2.splat(-real(y, 2 * a + 1));
    const topZ = f64x2.splat(-real(z, 2 * a));
    const bottomZ = f64x2.splat(-real(z, 2 * a + 1));
    for (let b = 0; b <= a; b++) {
      const at = target + bytes(whole(columns, b));
      const pairY = v128.load(y + bytes(2 * b));
      const pairZ = v128.load(z + bytes(2 * b));
      v128.store(at, addProduct(addProduct(v128.load(at), topY, pairY), topZ, pairZ));
      v128.store(at + stride, addProduct(addProduct(v128.load(at + stride), bottomY, pairY), bottomZ, pairZ));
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
      if (r + 1 < blockSize) subtractTwo(z, z + bytes(width), windowsOf(block), windowCount(block));
      else subtractOne(z, windowsOf(block), windowCount(block));
    }
  }
  return true;
}

/** Forward substitution through the blocks, in place. */
export function forwardBlocks(x: usize): void {
  const rest = x + bytes(denseStart);
  for (let block = 0; block < blockCount; block++) {
    const own = x + bytes(block * blockSize);
    const columns = windowsOf(block);
    const count = windowCount(block);
    for (let r = 0; r < blockSize; r++) {
      if (real(own, r) === 0) continue;
      const current = panelAt(block) + bytes(r * panelWidth(block));
      const value = real(own, r) * real(reciprocals, block * blockSize + r);
      setReal(own, r, value);
      for (let s = r + 1; s < blockSize; s++) setReal(own, s, real(own, s) - value * real(current, s));
      const z = current + bytes(ownWidth());
      const factor = f64x2.splat(-value);
      for (let w = 0; w < count; w++) {
        const at = rest + bytes(whole(columns, w));
        v128.store(at, addProduct(v128.load(at), factor, v128.load(z + bytes(2 * w))));
      }
    }
  }
}

/** Back substitution through the blocks, in place, once the dense part of x is solved. */
export function backBlocks(x: usize): void {
  const rest = x + bytes(denseStart);
  for (let block = 0; block < blockCount; block++) {
    const own = x + bytes(block * blockSize);
    const columns = windowsOf(block);
    const count = windowCount(block);
    for (let r = blockSize - 1; r >= 0; r--) {
      const current = panelAt(block) + bytes(r * panelWidth(block));
      const z = current + bytes(ownWidth());
      let sum = f64x2.splat(0);
      for (let w = 0; w < count; w++) {
        sum = addProduct(sum, v128.load(z + bytes(2 * w)), v128.load(rest + bytes(whole(columns, w))));
      }
      let value = real(own, r) - total(sum);
      for (let s = r + 1; s < blockSize; s++) value -= real(current, s) * real(own, s);
      setReal(own, r, value * real(reciprocals, block * blockSize + r));
    }
  }
}
