// AssemblyScript. Forward and back substitution through the per-model blocks, in place.
import { ownWidth, panelAt } from "./eliminate";
import { addProduct, bytes, total } from "./memory";
import { blockCount, blockSize, blockWindows, denseStart, panels, reciprocals, windowOffset } from "./state";

function subtractFrom(at: usize, factor: v128, z: usize): void {
  v128.store(at, f64x2.sub(v128.load(at), f64x2.mul(factor, v128.load(z))));
}

export function forwardBlocks(x: usize): void {
  const rest = x + bytes(denseStart);
  const skipped = bytes(ownWidth());
  const size = bytes(blockSize);
  const toScale = reciprocals - x;
  for (let block = blockWindows, z = panels, last = x + size * blockCount; x < last; block += 4, x += size) {
    const first = windowOffset + (load<u32>(block) << 2);
    const end = windowOffset + (load<u32>(block, 4) << 2);
    for (let r: usize = 0; r < size; r += 8) {
      const value = load<f64>(x + r) * load<f64>(x + r + toScale);
      store<f64>(x + r, value);
      for (let s = r + 8; s < size; s += 8) store<f64>(x + s, load<f64>(x + s) - value * load<f64>(z + s));
      z += skipped;
      if (value === 0) {
        z += (end - first) << 2;
        continue;
      }
      const factor = f64x2.splat(value);
      for (let w = first; w < end; w += 8, z += 32) {
        inline.always(subtractFrom(rest + load<u32>(w), factor, z));
        inline.always(subtractFrom(rest + load<u32>(w, 4), factor, z + 16));
      }
    }
  }
}

/** Once the dense part of x is solved. It starts from the last row, where the forward pass ended. */
export function backBlocks(x: usize): void {
  const rest = x + bytes(denseStart);
  const skipped = bytes(ownWidth());
  const size = bytes(blockSize);
  const toScale = reciprocals - x;
  let z = panelAt(blockCount);
  for (let block = blockWindows + 4 * blockCount, own = x + size * blockCount; own > x; block -= 4) {
    const first = windowOffset + (load<u32>(block - 4) << 2);
    const end = windowOffset + (load<u32>(block) << 2);
    own -= size;
    for (let r = size; r > 0; ) {
      let sum = f64x2.splat(0);
      for (let w = end; w > first; ) {
        w -= 8;
        z -= 32;
        const near = f64x2.mul(v128.load(z), v128.load(rest + load<u32>(w)));
        sum = f64x2.add(sum, addProduct(near, v128.load(z, 16), v128.load(rest + load<u32>(w, 4))));
      }
      z -= skipped;
      let known = total(sum);
      for (let s = r; s < size; s += 8) known += load<f64>(z + s) * load<f64>(own + s);
      r -= 8;
      store<f64>(own + r, (load<f64>(own + r) - known) * load<f64>(own + r + toScale));
    }
  }
}
