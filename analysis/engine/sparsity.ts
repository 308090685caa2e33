// Which entries of the Hessian can be non-zero, and where they are kept. Offsets are in bytes.
import { type CellOrder, roundUp } from "./cell-order.ts";
import type { Entries } from "./entries.ts";
import type { Placement } from "./placement.ts";

/** Each model's panel, as `kernel/eliminate.ts` describes it. */
export type Blocks = {
  /** By column and place: the entry's offset among the panels, in its panel's first row. */
  entryLocal: Int32Array;
  /** By place: the offset from one row of its panel to the next. */
  placeWidth: Int32Array;
  blockWindows: Int32Array;
  blockPanel: Int32Array;
  windowOffset: Int32Array;
  /** For each four rows of the dense matrix, the first column that is kept. */
  envelope: Int32Array;
};

/** Covers the dense columns that each model touches with windows of two, and finds the envelope that results. */
export function blockStructure(order: CellOrder, entries: Entries, placement: Placement): Blocks {
  const { placeCount, placeOf, modelOrder, modelStart } = order;
  const { columnRole, entryPosition, entryCoefficient } = entries;
  const { blockSize, denseStart, denseSize } = placement;
  const blocks = modelOrder.length;
  const [blockWindows, blockPanel] = [new Int32Array(blocks + 1), new Int32Array(blocks + 1)];
  const [entryLocal, windowOffset] = [new Int32Array(entryPosition.length), new Int32Array(entryPosition.length)];
  const placeWidth = new Int32Array(placeCount);
  const envelope = new Int32Array(denseSize / 4).map((_, group) => 4 * group);
  const touched = new Int32Array(Math.ceil(denseSize / 64));
  const local = new Int32Array(denseSize / 2);
  for (let block = 0, windows = 0; block < blocks; block++) {
    const [first, end] = [modelStart[modelOrder[block]], modelStart[modelOrder[block] + 1]];
    for (let column = 0, start = 0; column < columnRole.length; column++, start += placeCount) {
      if (columnRole[column] >= 0) continue;
      for (let cell = first; cell < end; cell++) {
        const window = ((entryPosition[start + placeOf[cell]] >> 3) - denseStart) >> 1;
        if (entryCoefficient[start + placeOf[cell]] !== 0) touched[window >> 5] |= 1 << window;
      }
    }
    let width = roundUp(blockSize, 2);
    for (let word = 0, leftmost = -1; word < touched.length; touched[word++] = 0) {
      for (let bits = touched[word]; bits !== 0; bits &= bits - 1, width += 2) {
        const window = 32 * word + 31 - Math.clz32(bits & -bits);
        windowOffset[windows++] = 16 * window;
        local[window] = 8 * (blockPanel[block] + width);
        if (leftmost < 0) leftmost = (2 * window) & ~3;
        if (leftmost < envelope[window >> 1]) envelope[window >> 1] = leftmost;
      }
    }
    for (let column = 0, start = 0; column < columnRole.length; column++, start += placeCount) {
      const role = columnRole[column];
      for (let cell = first; cell < end; cell++) {
        const e = start + placeOf[cell];
        const offset = entryPosition[e] - 8 * denseStart;
        // An entry of 0 has no window, and gets whichever one was there last.
        entryLocal[e] = role >= 0 ? 8 * (blockPanel[block] + role) : local[offset >> 4] + (offset & 8);
      }
    }
    for (let cell = first; cell < end; cell++) placeWidth[placeOf[cell]] = 8 * width;
    blockWindows[block + 1] = windows;
    blockPanel[block + 1] = blockPanel[block] + blockSize * width;
  }
  const used = windowOffset.subarray(0, blockWindows[blocks]);
  return { entryLocal, placeWidth, blockWindows, blockPanel, windowOffset: used, envelope };
}

/** For each row of the dense matrix, the offset at which its column 0 would stand; see `kernel/tiles.ts`. */
export function packRows(envelope: Int32Array): { rowStart: Int32Array; denseLength: number } {
  const rowStart = new Int32Array(4 * envelope.length);
  let denseLength = 0;
  for (const [group, first] of envelope.entries()) {
    for (let r = 0; r < 4; r++) rowStart[4 * group + r] = 8 * (denseLength - 4 * first + r);
    denseLength += 4 * (4 * group + 4 - first);
  }
  return { rowStart, denseLength };
}
