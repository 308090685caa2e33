// AssemblyScript. The mass matrix, applied as a change of variables from the sampler's z to the posterior's x.
// The benchmarks' parameters are a triangular matrix times their part of z. Each capability then follows the benchmarks
// that its model took, and adds its own part of z. So the cost grows with the cells, not with the square of the models.
import { add, addProduct, all, bytes, gather, increase, mul, scatter, total } from "./lanes";
// biome-ignore format: one name a line would fill a page
import {
  benchmarkCount, cellModel, cellStart, centre, coupling, lowerPanels, modelCount, modelScale, sharedScratch, upperPanels,
} from "./state";

/** out = a triangular matrix × vector. It writes whole panels, so up to 15 numbers past the end. */
function multiply(out: usize, panels: usize, vector: usize, upper: bool): void {
  const size = 3 * benchmarkCount + 3;
  let at = panels;
  for (let first = 0; first < size; first += 16) {
    let a = all(0);
    let b = a;
    let c = a;
    let d = a;
    const end = vector + bytes(upper ? size : min(first + 16, size));
    for (let k = vector + bytes(upper ? first : 0); k < end; k += 4, at += 64) {
      const factor = v128.load32_splat(k);
      a = addProduct(a, factor, v128.load(at));
      b = addProduct(b, factor, v128.load(at, 16));
      c = addProduct(c, factor, v128.load(at, 32));
      d = addProduct(d, factor, v128.load(at, 48));
    }
    const to = out + bytes(first);
    v128.store(to, a);
    v128.store(to, b, 16);
    v128.store(to, c, 32);
    v128.store(to, d, 48);
  }
}

function scaleModels(out: usize, vector: usize): void {
  for (let k: usize = 0; k < bytes(modelCount); k += 16) {
    v128.store(out + k, mul(v128.load(modelScale + k), v128.load(vector + k)));
  }
}

/** Sets x to the point that z stands for. */
export function pushForward(z: usize, x: usize): void {
  const shared = x + bytes(modelCount);
  const family = bytes(benchmarkCount);
  const models = cellModel;
  scaleModels(x, z);
  multiply(shared, upperPanels, z + bytes(modelCount), true);
  for (let j: usize = 0, k: usize = 0, at = coupling; j < family; j += 4) {
    const level = v128.load32_splat(shared + j);
    const slope = v128.load32_splat(shared + family + j);
    const precision = v128.load32_splat(shared + 2 * family + j);
    for (const end = load<u32>(cellStart + j, 4) as usize; k < end; k += 16, at += 48) {
      const shift = addProduct(mul(level, v128.load(at)), slope, v128.load(at, 16));
      inline.always(scatter(x, models + k, addProduct(shift, precision, v128.load(at, 32))));
    }
  }
  for (let k: usize = 0; k < bytes(modelCount + 3) + 3 * family; k += 16) {
    v128.store(x + k, add(v128.load(x + k), v128.load(centre + k)));
  }
}

/** Turns a gradient in x into one in z. */
export function pullBack(gradient: usize, out: usize): void {
  const shared = sharedScratch;
  const family = bytes(benchmarkCount);
  const models = cellModel;
  memory.copy(shared, gradient + bytes(modelCount), 3 * family + 12);
  for (let j: usize = 0, k: usize = 0, at = coupling; j < family; j += 4) {
    let level = all(0);
    let slope = level;
    let precision = level;
    for (const end = load<u32>(cellStart + j, 4) as usize; k < end; k += 16, at += 48) {
      const pull = inline.always(gather(gradient, models + k));
      level = addProduct(level, pull, v128.load(at));
      slope = addProduct(slope, pull, v128.load(at, 16));
      precision = addProduct(precision, pull, v128.load(at, 32));
    }
    increase(shared + j, inline.always(total(level)));
    increase(shared + family + j, inline.always(total(slope)));
    increase(shared + 2 * family + j, inline.always(total(precision)));
  }
  scaleModels(out, gradient);
  multiply(out + bytes(modelCount), lowerPanels, shared, false);
}
