// AssemblyScript. Keeps a factorisation in step with the benchmarks' slopes.
//
// When a benchmark's slope grows by a ratio ρ and its fitted scores stay much the same, its cells' rows of the Jacobian
// grow by ρ, in the reciprocal coordinates. That changes B, the Hessian's block for the benchmark's own parameters, but
// hardly what is left for the other parameters once B is eliminated. So the inverse Hessian gains B(ρ)⁻¹ − B(1)⁻¹.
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
import { CURVE, OFFSET, SLOPE } from "./strip";
import { entryOf } from "./tiles";

// For each benchmark, four square matrices: the loss's part of B, the diagonal added to it, B(1)⁻¹ and the gain.
const LOSS = 0;
const ADDED = 1;
const INVERSE = 2;
const GAIN = 3;
/** A diagonal entry above this holds its parameter still. */
const HELD = 1e20;

function matrixOf(benchmark: i32, which: i32): usize {
  return benchmarkBlocks + bytes((4 * benchmark + which) * benchmarkSize * benchmarkSize);
}

/** Gauss-Jordan elimination in place. Returns whether the matrix was positive definite. */
function invert(matrix: usize, size: i32): bool {
  for (let k = 0; k < size; k++) {
    const pivotRow = matrix + bytes(k * size);
    if (!(real(pivotRow, k) > 0)) return false;
    const scale = 1 / real(pivotRow, k);
    setReal(pivotRow, k, 1);
    for (let c = 0; c < size; c++) setReal(pivotRow, c, real(pivotRow, c) * scale);
    for (let r = 0; r < size; r++) {
      if (r === k) continue;
      const other = matrix + bytes(r * size);
      const factor = real(other, k);
      setReal(other, k, 0);
      for (let c = 0; c < size; c++) setReal(other, c, real(other, c) - factor * real(pivotRow, c));
    }
  }
  return true;
}

/** How a parameter's column of the Jacobian grows with the slope. */
function growth(parameter: i32, ratio: f64): f64 {
  const slot = whole(benchmarkSlot, parameter);
  return slot <= CURVE && slot !== OFFSET ? ratio : 1;
}

/** Writes B(ρ)⁻¹, with zeros for the parameters that are held. Returns whether there is one. */
function invertAt(out: usize, benchmark: i32, ratio: f64): bool {
  const size = benchmarkSize;
  const loss = matrixOf(benchmark, LOSS);
  const added = matrixOf(benchmark, ADDED);
  for (let r = 0; r < size; r++) {
    const scale = growth(r, ratio);
    for (let c = 0; c < size; c++) setReal(out, r * size + c, real(loss, r * size + c) * scale * growth(c, ratio));
    const ridge = real(added, r) * (whole(benchmarkSlot, r) === SLOPE ? ratio * ratio * ratio * ratio : 1);
    setReal(out, r * size + r, real(added, r) > HELD ? Infinity : real(out, r * size + r) + ridge);
  }
  return invert(out, size);
}

/** Copies the blocks out of the dense matrix, before it is factored. */
export function keepBenchmarks(): void {
  const size = benchmarkSize;
  for (let benchmark = 0; benchmark < benchmarkCount; benchmark++) {
    const first = benchmarkStart + benchmark * size;
    for (let r = 0, at = first - denseStart; r < size; r++) {
      setReal(matrixOf(benchmark, ADDED), r, real(diagonal, first + r));
      for (let c = 0; c < size; c++) {
        setReal(matrixOf(benchmark, LOSS), r * size + c, load<f64>(entryOf(dense, at + max(r, c), at + min(r, c))));
      }
    }
    invertAt(matrixOf(benchmark, INVERSE), benchmark, 1);
  }
}

/** Finds each benchmark's gain at x, for a factorisation made at `origin` whose inverse is taken `scale` times. */
export function followSlopes(x: usize, origin: usize, scale: f64): void {
  const size = benchmarkSize;
  let slope = 0;
  while (whole(benchmarkSlot, slope) !== SLOPE) slope++;
  for (let benchmark = 0, p = benchmarkStart + slope; benchmark < benchmarkCount; benchmark++, p += size) {
    const gain = matrixOf(benchmark, GAIN);
    const inverse = matrixOf(benchmark, INVERSE);
    const exists = invertAt(gain, benchmark, real(x, p) / real(origin, p));
    for (let k = 0; k < size * size; k++) setReal(gain, k, exists ? real(gain, k) - scale * real(inverse, k) : 0);
  }
}

/** Writes the gains times a vector to the benchmarks' places in `out`. */
export function multiplyGains(out: usize, vector: usize): void {
  const size = benchmarkSize;
  for (let benchmark = 0, first = benchmarkStart; benchmark < benchmarkCount; benchmark++, first += size) {
    const gain = matrixOf(benchmark, GAIN);
    for (let r = 0; r < size; r++) {
      let sum: f64 = 0;
      for (let c = 0; c < size; c++) sum += real(gain, r * size + c) * real(vector, first + c);
      setReal(out, first + r, sum);
    }
  }
}
