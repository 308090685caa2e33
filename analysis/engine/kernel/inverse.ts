// AssemblyScript. The diagonal of the inverse of a factored Hessian.
import { firstColumn, multiplyTile, rowOf, substituteRows, TILE } from "./cholesky";
import { ownWidth, panelAt, panelWidth, windowCount, windowsOf } from "./eliminate";
import { addProduct, bytes, real, setReal, total, whole } from "./memory";
import { blockCount, blockSize, denseSize, denseStart, reciprocals } from "./state";
import { addScaled } from "./vectors";

/** The inverse of the Schur complement, within the envelope, as the product of the inverse factor with itself. */
function invertDense(factor: usize, inverse: usize): void {
  memory.fill(factor, 0, bytes(denseSize * denseSize));
  memory.fill(inverse, 0, bytes(denseSize * denseSize));
  for (let i = 0; i < denseSize; i++) setReal(rowOf(factor, i), i, 1);
  for (let i = 0; i < denseSize; i += 4) substituteRows(rowOf(factor, i), i, denseSize);
  for (let i = 0; i < denseSize; i += 4) {
    for (let j = firstColumn(i); j < i + 4; j += 2) {
      multiplyTile(rowOf(factor, i), rowOf(factor, j), i, denseSize);
      for (let r = 0; r < 4; r++) {
        setReal(rowOf(inverse, i + r), j, real(TILE, r));
        setReal(rowOf(inverse, i + r), j + 1, real(TILE, 4 + r));
      }
    }
  }
}

/** z' inverse z for a row of windows, reading only the lower triangle. */
function quadraticForm(inverse: usize, z: usize, columns: usize, count: i32): f64 {
  let sum: f64 = 0;
  for (let a = 0; a < count; a++) {
    const column = whole(columns, a);
    const topRow = rowOf(inverse, column);
    const bottomRow = rowOf(inverse, column + 1);
    let top = f64x2.splat(0);
    let bottom = top;
    for (let b = 0; b < a; b++) {
      const pair = v128.load(z + bytes(2 * b));
      top = addProduct(top, pair, v128.load(topRow + bytes(whole(columns, b))));
      bottom = addProduct(bottom, pair, v128.load(bottomRow + bytes(whole(columns, b))));
    }
    const u = real(z, 2 * a);
    const v = real(z, 2 * a + 1);
    sum += u * (2 * total(top) + u * real(topRow, column));
    sum += v * (2 * (total(bottom) + u * real(bottomRow, column)) + v * real(bottomRow, column + 1));
  }
  return sum;
}

/** `scratch` has room for two dense matrices. */
export function inverseDiagonal(out: usize, scratch: usize): void {
  const inverse = rowOf(scratch, denseSize);
  invertDense(scratch, inverse);
  for (let j = 0; j < denseSize; j++) setReal(out, denseStart + j, real(rowOf(inverse, j), j));
  // Each block parameter's unit vector goes through its block's forward substitution, in the first matrix's place.
  for (let block = 0; block < blockCount; block++) {
    const width = panelWidth(block);
    for (let p = 0; p < blockSize; p++) {
      memory.fill(scratch, 0, bytes(width));
      setReal(scratch, p, 1);
      let own: f64 = 0;
      for (let r = p; r < blockSize; r++) {
        const value = real(scratch, r) * real(reciprocals, block * blockSize + r);
        own += value * value;
        addScaled(scratch, scratch, -value, panelAt(block) + bytes(r * width), width);
      }
      const shared = quadraticForm(inverse, scratch + bytes(ownWidth()), windowsOf(block), windowCount(block));
      setReal(out, block * blockSize + p, own + shared);
    }
  }
}
