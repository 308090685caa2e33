import { compareText } from "../core/names.ts";
import { type Combination, type Design, SLOTS, type Term } from "./design.ts";

/** A linear combination of the parameter vector. */
export interface SparseVector {
  positions: number[];
  weights: number[];
}

export interface PlacedPenalty extends SparseVector {
  /** A number, or the term whose ridge it is. */
  weight: number | Term;
  target: number;
  /** Whether it touches a per-model block, and so cannot simply be added to the dense matrix. */
  crossesBlocks: boolean;
}

/** Where each parameter stands in the solver's vector: the per-model blocks first, then the dense part. */
export interface Placement {
  positions: Record<string, Int32Array>;
  blockSize: number;
  denseStart: number;
  denseSize: number;
  /** How many of the dense columns belong to grouped terms, rounded down to a multiple of 4. */
  groupedSize: number;
}

/** The arrays that the kernel reads, under its names for them. */
type Structure = {
  constants: Float64Array;
  /** The design by parameter: its entries' byte offsets into the slots, and their coefficients. */
  parameterStart: Int32Array;
  parameterTarget: Int32Array;
  parameterCoefficient: Float64Array;
  /** The design by cell, in order of position. `entryColumn` is negative in a block; `entryLocal` is a panel's column. */
  cellStart: Int32Array;
  entryCoefficient: Float64Array;
  entrySlot: Int32Array;
  entryColumn: Int32Array;
  entryLocal: Int32Array;
  blockCells: Int32Array;
  blockWindows: Int32Array;
  blockPanel: Int32Array;
  windowColumn: Int32Array;
  envelope: Int32Array;
  /** For each row of the dense matrix, the byte at which its column 0 would stand. */
  rowStart: Int32Array;
};

/** A design, compiled for the kernel. */
export interface Layout extends Placement {
  design: Design;
  parameterCount: number;
  /** How many numbers the dense matrix's envelope holds. */
  denseLength: number;
  paddedCells: number;
  usedSlots: number;
  penalties: PlacedPenalty[];
  structure: Structure;
}

const compiled = new WeakMap<Design, Layout>();

/** Designs are never changed, so each is compiled once. */
export function layoutOf(design: Design): Layout {
  const layout = compiled.get(design) ?? compile(design);
  compiled.set(design, layout);
  return layout;
}

export function sparseVector({ positions }: Placement, combination: Combination): SparseVector {
  const vector: SparseVector = { positions: [], weights: [] };
  for (const [name, weights] of Object.entries(combination)) {
    if (positions[name]?.length !== weights.length) throw new Error(`no term of ${weights.length} named ${name}`);
    for (let i = 0; i < weights.length; i++) {
      if (weights[i] === 0) continue;
      vector.positions.push(positions[name][i]);
      vector.weights.push(weights[i]);
    }
  }
  return vector;
}

function roundUp(count: number, multiple: number): number {
  return Math.ceil(count / multiple) * multiple;
}

function place({ terms, panel }: Design): Placement {
  const within = (scope: Term["scope"]): Term[] => terms.filter((term) => term.scope === scope);
  const positions = Object.fromEntries(terms.map((term) => [term.name, new Int32Array(term.labels.length)]));
  if (Object.keys(positions).length < terms.length) throw new Error("two terms share a name");
  let next = 0;
  const interleave = (group: Term[], count: number, order?: ArrayLike<number>): void => {
    for (let i = 0; i < count; i++) for (const term of group) positions[term.name][order ? order[i] : i] = next++;
  };
  interleave(within("model"), panel.models.length);
  const denseStart = roundUp(next, 2);
  next = denseStart;
  // This order keeps the dense matrix's envelope small.
  const grouped = within("grouped").flatMap(({ name, labels }) => labels.map((label, i) => ({ name, label, i })));
  for (const { name, i } of grouped.sort((a, b) => compareText(a.label, b.label))) positions[name][i] = next++;
  interleave(within("benchmark"), panel.benchmarks.length, panel.benchmarkOrder);
  for (const term of within("shared")) interleave([term], term.labels.length);
  // One spare column, for the window that starts at the last parameter.
  const denseSize = roundUp(next - denseStart + 1, 4);
  return { positions, blockSize: within("model").length, denseStart, denseSize, groupedSize: grouped.length & ~3 };
}

/** Writes one value a cell, whichever way they are given. */
function perCell<T extends Int32Array | Float64Array>(out: T, source: ArrayLike<number> | number): T {
  if (typeof source === "number") out.fill(source);
  else out.set(source);
  return out;
}

type Entries = Pick<Structure, "cellStart" | "entryCoefficient" | "entrySlot" | "entryColumn">;

function entriesByCell({ terms, panel }: Design, { positions, denseStart }: Placement): Entries {
  const columns = terms.flatMap((term) => term.columns.map((column) => ({ term, column })));
  const width = columns.length;
  const counts = new Int32Array(panel.size);
  const entryColumn = new Int32Array(panel.size * width);
  const entrySlot = new Int32Array(panel.size * width);
  const entryCoefficient = new Float64Array(panel.size * width);
  const [index, coefficient] = [new Int32Array(panel.size), new Float64Array(panel.size)];
  for (const { term, column } of columns) {
    perCell(index, column.index);
    perCell(coefficient, column.coefficient);
    const [slot, position] = [SLOTS.indexOf(term.slot), positions[term.name]];
    for (let cell = 0; cell < panel.size; cell++) {
      if (index[cell] < 0 || coefficient[cell] === 0) continue;
      const at = position[index[cell]] - denseStart;
      let e = cell * width + counts[cell]++;
      for (; e > cell * width && entryColumn[e - 1] > at; e--) {
        entryColumn[e] = entryColumn[e - 1];
        entrySlot[e] = entrySlot[e - 1];
        entryCoefficient[e] = entryCoefficient[e - 1];
      }
      entryColumn[e] = at;
      entrySlot[e] = slot;
      entryCoefficient[e] = coefficient[cell];
    }
  }
  const cellStart = new Int32Array(panel.size + 1);
  let end = 0;
  for (let cell = 0; cell < panel.size; cell++) {
    for (let e = cell * width, last = e + counts[cell]; e < last; e++, end++) {
      entryColumn[end] = entryColumn[e];
      entrySlot[end] = entrySlot[e];
      entryCoefficient[end] = entryCoefficient[e];
    }
    cellStart[cell + 1] = end;
  }
  return {
    cellStart,
    entryColumn: entryColumn.subarray(0, end),
    entrySlot: entrySlot.subarray(0, end),
    entryCoefficient: entryCoefficient.subarray(0, end),
  };
}

function entriesByParameter(
  { cellStart, entryColumn, entrySlot, entryCoefficient }: Entries,
  { denseStart, denseSize }: Placement,
  paddedCells: number,
): Pick<Structure, "parameterStart" | "parameterTarget" | "parameterCoefficient"> {
  const parameterStart = new Int32Array(denseStart + denseSize + 1);
  for (let e = 0; e < entryColumn.length; e++) parameterStart[denseStart + entryColumn[e] + 1]++;
  for (let p = 1; p < parameterStart.length; p++) parameterStart[p] += parameterStart[p - 1];
  const next = parameterStart.slice();
  const parameterTarget = new Int32Array(entryColumn.length);
  const parameterCoefficient = new Float64Array(entryColumn.length);
  for (let cell = 0, e = 0; cell + 1 < cellStart.length; cell++) {
    for (; e < cellStart[cell + 1]; e++) {
      const at = next[denseStart + entryColumn[e]]++;
      parameterTarget[at] = 8 * (entrySlot[e] * paddedCells + cell);
      parameterCoefficient[at] = entryCoefficient[e];
    }
  }
  return { parameterStart, parameterTarget, parameterCoefficient };
}

/** Covers the dense columns that each model touches with windows of two, and finds the envelope that results. */
function blockStructure(
  { panel }: Design,
  { cellStart, entryColumn }: Entries,
  { blockSize, denseStart, denseSize }: Placement,
): Pick<Structure, "entryLocal" | "blockCells" | "blockWindows" | "blockPanel" | "windowColumn" | "envelope"> {
  const blocks = panel.models.length;
  const [blockCells, blockWindows, blockPanel] = [0, 1, 2].map(() => new Int32Array(blocks + 1));
  const entryLocal = new Int32Array(entryColumn.length);
  const windowColumn = new Int32Array(entryColumn.length);
  const envelope = new Int32Array(denseSize / 4).map((_, group) => 4 * group);
  const touched = new Int32Array(Math.ceil(denseSize / 32));
  const local = new Int32Array(denseSize);
  for (let block = 0, cell = 0, windows = 0; block < blocks; block++) {
    while (cell < panel.size && panel.model[cell] === block) cell++;
    const [first, end] = [cellStart[blockCells[block]], cellStart[cell]];
    for (let e = first; e < end; e++) if (entryColumn[e] >= 0) touched[entryColumn[e] >> 5] |= 1 << entryColumn[e];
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
    for (let e = first; e < end; e++) {
      entryLocal[e] = entryColumn[e] >= 0 ? local[entryColumn[e]] : denseStart + entryColumn[e] - block * blockSize;
    }
    blockCells[block + 1] = cell;
    blockWindows[block + 1] = windows;
    blockPanel[block + 1] = blockPanel[block] + blockSize * width;
  }
  if (blockCells[blocks] !== panel.size) throw new Error("the cells are not sorted by model");
  const windows = windowColumn.subarray(0, blockWindows[blocks]);
  return { entryLocal, blockCells, blockWindows, blockPanel, windowColumn: windows, envelope };
}

/** A chain's ridge falls on what each parameter adds to the one before it. */
function chainLinks(term: Term, { positions }: Placement): Omit<PlacedPenalty, "crossesBlocks">[] {
  if (!term.chain) return [];
  const [{ previous, correlation }, own] = [term.chain, positions[term.name]];
  return Array.from(own, (position, i) => {
    if (previous[i] < 0) return { positions: [position], weights: [1], weight: term, target: 0 };
    const scale = 1 / Math.sqrt(1 - correlation[i] ** 2);
    const weights = [scale, -scale * correlation[i]];
    return { positions: [position, own[previous[i]]], weights, weight: term, target: 0 };
  });
}

function placePenalties(
  { penalties = [], terms }: Design,
  placement: Placement,
  envelope: Int32Array,
): PlacedPenalty[] {
  const given = penalties.map(({ weight, combination, target = 0 }) => ({
    ...sparseVector(placement, combination),
    ...{ weight, target },
  }));
  return [...given, ...terms.flatMap((term) => chainLinks(term, placement))].map((penalty) => {
    const leftmost = penalty.positions.reduce((a, b) => Math.min(a, b), Infinity) - placement.denseStart;
    for (const position of leftmost < 0 ? [] : penalty.positions) {
      const group = (position - placement.denseStart) >> 2;
      envelope[group] = Math.min(envelope[group], leftmost & ~3);
    }
    return { ...penalty, crossesBlocks: leftmost < 0 };
  });
}

/** Lays the rows end to end. Each runs two columns past its group, where a window on the diagonal can end. */
function packRows(envelope: Int32Array): { rowStart: Int32Array; denseLength: number } {
  const rowStart = new Int32Array(4 * envelope.length);
  let denseLength = 0;
  for (let row = 0; row < rowStart.length; row++) {
    rowStart[row] = 8 * (denseLength - envelope[row >> 2]);
    denseLength += (row & ~3) + 6 - envelope[row >> 2];
  }
  return { rowStart, denseLength };
}

function slotsUsed({ terms, constants = {}, loss }: Design): number {
  const used = new Set<string>(["ability", "slope", ...terms.map((term) => term.slot), ...Object.keys(constants)]);
  if (used.has("loading") || used.has("curve")) used.add("loading").add("curve");
  if (loss === "beta") used.add("precision");
  return SLOTS.reduce((bits, slot, index) => (used.has(slot) ? bits | (1 << index) : bits), 0);
}

function compile(design: Design): Layout {
  const { size } = design.panel;
  const placement = place(design);
  const paddedCells = roundUp(size, 2);
  const usedSlots = slotsUsed(design);
  const constants = new Float64Array((32 - Math.clz32(usedSlots)) * paddedCells);
  for (const [index, slot] of SLOTS.entries()) {
    const constant = design.constants?.[slot];
    if (constant !== undefined) perCell(constants.subarray(index * paddedCells, index * paddedCells + size), constant);
  }
  const entries = entriesByCell(design, placement);
  const blocks = blockStructure(design, entries, placement);
  const penalties = placePenalties(design, placement, blocks.envelope);
  const { rowStart, denseLength } = packRows(blocks.envelope);
  return {
    ...placement,
    denseLength,
    design,
    parameterCount: placement.denseStart + placement.denseSize,
    paddedCells,
    usedSlots,
    penalties,
    structure: { constants, rowStart, ...entries, ...entriesByParameter(entries, placement, paddedCells), ...blocks },
  };
}
