// AssemblyScript. Keeps a factorisation in step with the benchmarks' slopes.
//
// When a benchmark's slope grows by a ratio ρ and its fitted scores stay much the same, its cells' rows of the Jacobian
// grow by ρ, in the reciprocal coordinates. That changes B, the Hessian's block for the benchmark's own parameters, but
// hardly what is left for the other parameters once B is eliminated. So the inverse Hessian gains B(ρ)⁻¹ − B(1)⁻¹.
import { ones } from "./logistic";
import { bytes, real, setReal, whole } from "./memory";
import {
  benchmarkBlocks,
  benchmarkCount,
  benchmarkSize,
  benchmarkSlot,
  benchmarkStart,
  dense,
  denseStart,
  diagonal,
} from "./state";
import { accumulate, addMultiple, CURVE, fill, multiply, OFFSET, SLOPE } from "./strip";
import { entryOf } from "./tiles";

// Five square matrices, each entry of which is a row with one number a benchmark: the loss's part of B, the diagonal
// added to it, B(1)⁻¹ and the gain, and one whose first two rows are ρ and a spare.
const LOSS = 0;
const ADDED = 1;
const INVERSE = 2;
const GAIN = 3;
const SPARE = 4;
/** A diagonal entry above this holds its parameter still. Its gain must be exactly 0, or it would leave its bound. */
const HELD = 1e20;

function rowSize(): usize {
  return bytes((benchmarkCount + 7) & ~7);
}

function rowAt(matrix: i32, r: i32, c: i32): usize {
  return benchmarkBlocks + rowSize() * ((matrix * benchmarkSize + r) * benchmarkSize + c);
}

/** Gauss-Jordan elimination in place. A block that is not positive definite ends as NaN. */
function invert(matrix: i32): void {
  const size = rowSize();
  const spare = rowAt(SPARE, 0, 1);
  for (let k = 0; k < benchmarkSize; k++) {
    for (let at: usize = 0, pivots = rowAt(matrix, k, k), one = ones(); at < size; at += 16) {
      const pivot = v128.load(pivots + at);
      v128.store(spare + at, v128.or(f64x2.div(one, pivot), f64x2.le(pivot, f64x2.splat(0))));
      v128.store(pivots + at, one);
    }
    for (let c = 0; c < benchmarkSize; c++) multiply(rowAt(matrix, k, c), rowAt(matrix, k, c), spare, size);
    for (let r = 0; r < benchmarkSize; r++) {
      if (r === k) continue;
      fill(spare, 0, size);
      addMultiple(spare, -1, rowAt(matrix, r, k), size);
      fill(rowAt(matrix, r, k), 0, size);
      for (let c = 0; c < benchmarkSize; c++) accumulate(rowAt(matrix, r, c), spare, rowAt(matrix, k, c), size);
    }
  }
}

/** Whether a parameter's column of the Jacobian grows with the slope. */
function grows(parameter: i32): bool {
  const slot = whole(benchmarkSlot, parameter);
  return slot <= CURVE && slot !== OFFSET;
}

/** Writes B(ρ)⁻¹. */
function invertAtRatios(matrix: i32): void {
  const size = rowSize();
  const ratios = rowAt(SPARE, 0, 0);
  const spare = rowAt(SPARE, 0, 1);
  memory.copy(rowAt(matrix, 0, 0), rowAt(LOSS, 0, 0), size * benchmarkSize * benchmarkSize);
  for (let r = 0; r < benchmarkSize; r++) {
    for (let c = 0; c < benchmarkSize; c++) {
      if (grows(r)) multiply(rowAt(matrix, r, c), rowAt(matrix, r, c), ratios, size);
      if (grows(c)) multiply(rowAt(matrix, r, c), rowAt(matrix, r, c), ratios, size);
    }
    if (whole(benchmarkSlot, r) === SLOPE) {
      multiply(spare, ratios, ratios, size);
      multiply(spare, spare, spare, size);
      accumulate(rowAt(matrix, r, r), rowAt(ADDED, r, r), spare, size);
    } else addMultiple(rowAt(matrix, r, r), 1, rowAt(ADDED, r, r), size);
  }
  invert(matrix);
}

/** Copies the blocks out of the dense matrix, before it is factored. */
export function keepBenchmarks(): void {
  if (benchmarkCount === 0) return;
  fill(benchmarkBlocks, 1, rowAt(SPARE, 0, 2) - benchmarkBlocks);
  for (let r = 0; r < benchmarkSize; r++) {
    for (let j = 0, p = benchmarkStart + r, out = rowAt(ADDED, r, r); j < benchmarkCount; j++, p += benchmarkSize) {
      setReal(out, j, real(diagonal, p) > HELD ? Infinity : real(diagonal, p));
    }
    for (let c = 0; c < benchmarkSize; c++) {
      const out = rowAt(LOSS, r, c);
      for (let j = 0, at = benchmarkStart - denseStart; j < benchmarkCount; j++, at += benchmarkSize) {
        setReal(out, j, load<f64>(entryOf(dense, at + max(r, c), at + min(r, c))));
      }
    }
  }
  invertAtRatios(INVERSE);
}

/** Finds each benchmark's gain at x, for a factorisation made at `origin` whose inverse is taken `scale` times. */
export function followSlopes(x: usize, origin: usize, scale: f64): void {
  let p = benchmarkStart;
  while (whole(benchmarkSlot, p - benchmarkStart) !== SLOPE) p++;
  for (let j = 0, ratios = rowAt(SPARE, 0, 0); j < benchmarkCount; j++, p += benchmarkSize) {
    setReal(ratios, j, real(x, p) / real(origin, p));
  }
  invertAtRatios(GAIN);
  const factor = f64x2.splat(scale);
  for (
    let at = rowAt(GAIN, 0, 0), first = rowAt(INVERSE, 0, 0), end = rowAt(SPARE, 0, 0);
    at < end;
    at += 16, first += 16
  ) {
    const gain = f64x2.sub(v128.load(at), f64x2.mul(factor, v128.load(first)));
    v128.store(at, v128.and(gain, f64x2.eq(gain, gain)));
  }
}

/** Writes the gains times a vector to the benchmarks' places in `out`. */
export function multiplyGains(out: usize, vector: usize): void {
  const size = bytes(benchmarkSize);
  const stride = rowSize();
  const first = bytes(benchmarkStart);
  for (let r = 0; r < benchmarkSize; r++) {
    const end = vector + first + size * benchmarkCount;
    for (
      let own = vector + first, to = out + first + bytes(r), gains = rowAt(GAIN, r, 0);
      own < end;
      to += size, gains += 8
    ) {
      let sum: f64 = 0;
      for (let gain = gains, next = own + size; own < next; own += 8, gain += stride)
        sum += load<f64>(gain) * load<f64>(own);
      store<f64>(to, sum);
    }
  }
}
