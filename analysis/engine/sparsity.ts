// Which parameters each cell uses, in the three forms that the kernel reads. Offsets are in bytes.
import { type Design, SLOTS } from "./design.ts";
import { type Placement, perCell, roundUp } from "./placement.ts";

/** The design by column and cell, the models' own columns first. A cell that a column skips has the last parameter, times 0. */
export type Entries = {
  columnSlot: Int32Array;
  entryPosition: Int32Array;
  entryCoefficient: Float64Array;
};

/** The design by parameter: its entries' offsets into the slots, and their coefficients, padded with zeros to fours. */
export type Pulls = {
  parameterStart: Int32Array;
  parameterTarget: Int32Array;
  parameterCoefficient: Float64Array;
};

/** Each model's panel, as `kernel/eliminate.ts` describes it. */
export type Blocks = {
  /** By column and cell: the entry's offset among the panels, in its panel's first row. */
  entryLocal: Int32Array;
  /** By cell: the offset from one row of its panel to the next. */
  cellWidth: Int32Array;
  blockWindows: Int32Array;
  blockPanel: Int32Array;
  windowColumn: Int32Array;
  envelope: Int32Array;
};

export function entriesByColumn({ terms, panel: { size } }: Design, placement: Placement): Entries {
  const { positions, paddedCells, parameterCount } = placement;
  const ordered = terms.toSorted((a, b) => Number(b.scope === "model") - Number(a.scope === "model"));
  const columns = ordered.flatMap((term) => term.columns.map((column) => ({ term, ...column })));
  const entryPosition = new Int32Array(columns.length * paddedCells).fill(8 * (parameterCount - 1));
  const entryCoefficient = new Float64Array(columns.length * paddedCells);
  const indices = new Int32Array(size);
  for (const [column, { term, index, coefficient }] of columns.entries()) {
    const [start, position] = [column * paddedCells, positions[term.name]];
    perCell(indices, index);
    perCell(entryCoefficient.subarray(start, start + size), coefficient);
    for (let cell = 0; cell < size; cell++) {
      if (indices[cell] < 0) entryCoefficient[start + cell] = 0;
      else if (entryCoefficient[start + cell] !== 0) entryPosition[start + cell] = 8 * position[indices[cell]];
    }
  }
  return {
    columnSlot: Int32Array.from(columns, ({ term }) => SLOTS.indexOf(term.slot)),
    entryPosition,
    entryCoefficient,
  };
}

export function entriesByParameter(
  { columnSlot, entryPosition, entryCoefficient }: Entries,
  { parameterCount, paddedCells }: Placement,
): Pulls {
  const parameterStart = new Int32Array(parameterCount + 1);
  for (let e = 0; e < entryPosition.length; e++) parameterStart[(entryPosition[e] >> 3) + 1]++;
  parameterStart[parameterCount] = 0;
  for (let p = 1; p <= parameterCount; p++) parameterStart[p] = parameterStart[p - 1] + roundUp(parameterStart[p], 4);
  const next = parameterStart.slice();
  const parameterTarget = new Int32Array(parameterStart[parameterCount]);
  const parameterCoefficient = new Float64Array(parameterTarget.length);
  for (let column = 0, e = 0; column < columnSlot.length; column++) {
    for (let cell = 0, row = columnSlot[column] * paddedCells; cell < paddedCells; cell++, e++) {
      if (entryCoefficient[e] === 0) continue;
      const at = next[entryPosition[e] >> 3]++;
      parameterTarget[at] = 8 * (row + cell);
      parameterCoefficient[at] = entryCoefficient[e];
    }
  }
  return { parameterStart, parameterTarget, parameterCoefficient };
}

/** Covers the dense columns that each model touches with windows of two, and finds the envelope that results. */
export function blockStructure({ panel }: Design, { entryPosition }: Entries, placement: Placement): Blocks {
  const { blockSize, denseStart, denseSize, paddedCells } = placement;
  const [blocks, entries, firstDense] = [panel.models.length, entryPosition.length, blockSize * paddedCells];
  const [blockWindows, blockPanel] = [new Int32Array(blocks + 1), new Int32Array(blocks + 1)];
  const [entryLocal, windowColumn] = [new Int32Array(entries), new Int32Array(entries - firstDense)];
  const cellWidth = new Int32Array(paddedCells);
  const envelope = new Int32Array(denseSize / 4).map((_, group) => 4 * group);
  const touched = new Int32Array(Math.ceil(denseSize / 32));
  const local = new Int32Array(denseSize);
  let end = 0;
  for (let block = 0, windows = 0; block < blocks; block++) {
    const first = end;
    while (end < panel.size && panel.model[end] === block) end++;
    for (let start = firstDense; start < entries; start += paddedCells) {
      for (let e = start + first; e < start + end; e++) {
        const column = (entryPosition[e] >> 3) - denseStart;
        touched[column >> 5] |= 1 << column;
      }
    }
    touched[(denseSize - 1) >> 5] &= ~(1 << (denseSize - 1));
    let width = roundUp(blockSize, 2);
    for (let word = 0, covered = -1; word < touched.length; word++) {
      for (; touched[word] !== 0; touched[word] &= touched[word] - 1) {
        const column = 32 * word + 31 - Math.clz32(touched[word] & -touched[word]);
        if (column === covered) continue;
        covered = column + 1;
        windowColumn[windows++] = column;
        local[column] = width++;
        local[covered] = width++;
        const leftmost = windowColumn[blockWindows[block]] & ~3;
        envelope[column >> 2] = Math.min(envelope[column >> 2], leftmost);
        envelope[covered >> 2] = Math.min(envelope[covered >> 2], leftmost);
      }
    }
    local[denseSize - 1] = 0;
    for (let start = 0, column = 0; start < entries; start += paddedCells, column++) {
      for (let e = start + first; e < start + end; e++) {
        const place = column < blockSize ? column : local[(entryPosition[e] >> 3) - denseStart];
        entryLocal[e] = 8 * (blockPanel[block] + place);
      }
    }
    for (let cell = first; cell < end; cell++) cellWidth[cell] = 8 * width;
    blockWindows[block + 1] = windows;
    blockPanel[block + 1] = blockPanel[block] + blockSize * width;
  }
  if (end !== panel.size) throw new Error("the cells are not sorted by model");
  const windows = windowColumn.subarray(0, blockWindows[blocks]);
  return { entryLocal, cellWidth, blockWindows, blockPanel, windowColumn: windows, envelope };
}
