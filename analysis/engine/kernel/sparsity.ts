// AssemblyScript. Finds which entries of the Hessian can be non-zero, and where they are kept: the windows and panels of
// `eliminate.ts`, and the envelope of `tiles.ts`.
import { ownWidth } from "./eliminate";
import { bytes, real, setWhole, whole } from "./memory";
import {
  blockCount,
  blockPanel,
  blockSize,
  blockWindows,
  columnCount,
  columnRole,
  denseSize,
  denseStart,
  entryLocal,
  envelope,
  modelOrder,
  modelStart,
  penaltyCount,
  penaltyPosition,
  penaltyStart,
  placeOf,
  placeStride,
  placeWidth,
  rowStart,
  windowOffset,
} from "./state";
import { coefficientsOf, MIXED, positionsOf } from "./strip";

/** Makes the envelope hold a row's entries from a column on. */
function widen(rowIndex: i32, column: i32): void {
  setWhole(envelope, rowIndex >> 2, min(whole(envelope, rowIndex >> 2), column & ~3));
}

/** Sets a bit for each window that some cells touch in a column. A uniform column's zeros count, so that its like fit the same shape. */
function touch(bits: usize, column: i32, first: i32, end: i32): void {
  const positions = positionsOf(column, 0);
  const coefficients = coefficientsOf(column, 0);
  const isUniform = whole(columnRole, column) !== MIXED;
  for (let cell = first, places = placeOf, start = denseStart; cell < end; cell++) {
    const place = whole(places, cell);
    const window = ((whole(positions, place) >> 3) - start) >> 1;
    const counts = i32(isUniform) | i32(real(coefficients, place) !== 0);
    setWhole(bits, window >> 5, whole(bits, window >> 5) | (counts << window));
  }
}

/** Lists the windows whose bits are set as a block's, and clears them. Writes each one's offset among the panels to `locals`. */
function listWindows(bits: usize, locals: usize, block: i32): void {
  const first = whole(blockWindows, block);
  let next = first;
  let local = bytes(whole(blockPanel, block) + ownWidth()) as i32;
  for (let word = 0; 64 * word < denseSize; word++) {
    for (let left = whole(bits, word); left !== 0; left &= left - 1, local += 16) {
      const window = 32 * word + ctz(left);
      setWhole(windowOffset, next++, 16 * window);
      setWhole(locals, window, local);
      widen(2 * window, whole(windowOffset, first) >> 3);
    }
    setWhole(bits, word, 0);
  }
  if (next & 1) setWhole(windowOffset, next, whole(windowOffset, next - 1));
  setWhole(blockWindows, block + 1, (next + 1) & ~1);
}

/** Writes where some cells' entries in a column stand in their panel's first row. An entry of 0 may get an earlier panel's. */
function locate(locals: usize, column: i32, block: i32, first: i32, end: i32): void {
  const out = entryLocal + ((column * placeStride) >> 1);
  const positions = positionsOf(column, 0);
  const role = whole(columnRole, column);
  const own = bytes(whole(blockPanel, block) + role) as i32;
  for (let cell = first, places = placeOf, start = bytes(denseStart) as i32; cell < end; cell++) {
    const offset = whole(positions, whole(places, cell)) - start;
    setWhole(out, whole(places, cell), role >= 0 ? own : whole(locals, offset >> 4) + (offset & 8));
  }
}

/** Returns how many numbers the panels hold. `scratch` has room for one number a dense column. */
export function findPanels(scratch: usize): i32 {
  const locals = scratch + 4 * denseSize;
  memory.fill(scratch, 0, bytes(denseSize));
  memory.fill(entryLocal, 0, (columnCount * placeStride) >> 1);
  memory.fill(placeWidth, 0, placeStride >> 1);
  for (let i = 0; i < denseSize; i += 4) setWhole(envelope, i >> 2, i);
  setWhole(blockWindows, 0, 0);
  setWhole(blockPanel, 0, 0);
  for (let block = 0; block < blockCount; block++) {
    const first = whole(modelStart, whole(modelOrder, block));
    const end = whole(modelStart, whole(modelOrder, block) + 1);
    for (let column = 0; column < columnCount; column++) {
      if (whole(columnRole, column) < 0) touch(scratch, column, first, end);
    }
    listWindows(scratch, locals, block);
    for (let column = 0; column < columnCount; column++) locate(locals, column, block, first, end);
    const width = ownWidth() + 2 * (whole(blockWindows, block + 1) - whole(blockWindows, block));
    for (let cell = first; cell < end; cell++) setWhole(placeWidth, whole(placeOf, cell), 8 * width);
    setWhole(blockPanel, block + 1, whole(blockPanel, block) + blockSize * width);
  }
  return whole(blockPanel, blockCount);
}

/** Widens the envelope for the penalties, and lays its rows end to end. Returns how many numbers they hold. */
export function packRows(): i32 {
  for (let penalty = 0; penalty < penaltyCount; penalty++) {
    const first = whole(penaltyStart, penalty);
    const leftmost = whole(penaltyPosition, first) - denseStart;
    for (let e = first; e < whole(penaltyStart, penalty + 1) && leftmost >= 0; e++) {
      widen(whole(penaltyPosition, e) - denseStart, leftmost);
    }
  }
  let length = 0;
  for (let i = 0; i < denseSize; i += 4) {
    const first = whole(envelope, i >> 2);
    for (let r = 0; r < 4; r++) setWhole(rowStart, i + r, 8 * (length - 4 * first + r));
    length += 4 * (i + 4 - first);
  }
  return length;
}
