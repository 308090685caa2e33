// AssemblyScript. Forward and back substitution through the per-model blocks, in place.
import { ownWidth, panelAt, panelWidth } from "./eliminate";
import { addProduct, bytes, real, setReal, total } from "./memory";
import { blockCount, blockSize, blockWindows, denseStart, panels, reciprocals, windowOffset } from "./state";

/** Divides each block's part of x by its own triangle of the factor, or by that triangle's transpose. */
function divideOwn(x: usize, isForward: bool): void {
  const size = blockSize;
  const scales = reciprocals;
  if (size === 1) {
    for (let p = 0, count = blockCount; p < count; p++) setReal(x, p, real(x, p) * real(scales, p));
    return;
  }
  for (let block = 0, p = 0; block < blockCount; block++, p += size) {
    const panel = panelAt(block);
    const width = panelWidth(block);
    for (let k = 0; k < size; k++) {
      const r = isForward ? k : size - 1 - k;
      let value = real(x, p + r);
      if (isForward) for (let s = 0; s < r; s++) value -= real(panel, s * width + r) * real(x, p + s);
      else for (let s = r + 1; s < size; s++) value -= real(panel, r * width + s) * real(x, p + s);
      setReal(x, p + r, value * real(scales, p + r));
    }
  }
}

function subtractFrom(at: usize, factor: v128, z: usize): void {
  v128.store(at, f64x2.sub(v128.load(at), f64x2.mul(factor, v128.load(z))));
}

export function forwardBlocks(x: usize): void {
  divideOwn(x, true);
  const rest = x + bytes(denseStart);
  const skipped = bytes(ownWidth());
  const size = bytes(blockSize);
  for (let block = blockWindows, z = panels, last = x + size * blockCount; x < last; block += 4) {
    const first = windowOffset + (load<u32>(block) << 2);
    const end = windowOffset + (load<u32>(block, 4) << 2);
    for (const next = x + size; x < next; x += 8) {
      z += skipped;
      if (load<f64>(x) === 0) {
        z += (end - first) << 2;
        continue;
      }
      const factor = v128.load64_splat(x);
      for (let w = first; w < end; w += 8, z += 32) {
        inline.always(subtractFrom(rest + load<u32>(w), factor, z));
        inline.always(subtractFrom(rest + load<u32>(w, 4), factor, z + 16));
      }
    }
  }
}

/** Once the dense part of x is solved. */
export function backBlocks(x: usize): void {
  const rest = x + bytes(denseStart);
  const skipped = bytes(ownWidth());
  const size = bytes(blockSize);
  for (let block = blockWindows, z = panels, own = x, last = x + size * blockCount; own < last; block += 4) {
    const first = windowOffset + (load<u32>(block) << 2);
    const end = windowOffset + (load<u32>(block, 4) << 2);
    for (const next = own + size; own < next; own += 8) {
      let sum = f64x2.splat(0);
      z += skipped;
      for (let w = first; w < end; w += 8, z += 32) {
        const near = f64x2.mul(v128.load(z), v128.load(rest + load<u32>(w)));
        sum = f64x2.add(sum, addProduct(near, v128.load(z, 16), v128.load(rest + load<u32>(w, 4))));
      }
      store<f64>(own, load<f64>(own) - total(sum));
    }
  }
  divideOwn(x, false);
}
