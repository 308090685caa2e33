import { SLOTS } from "./design.ts";
import { type Kernel, loadKernel, setKernelState } from "./kernel.ts";
import type { Layout } from "./layout.ts";

/** How many steps the solver remembers between factorisations. */
export const HISTORY = 12;
/** How many bounds one step may run into before the rest are simply cut. */
export const MAX_CONTACTS = 12;

const PAGE = 65536;
const BY_SLOT = ["values", "pulls", "firsts"] as const;
const BY_CELL = [
  "scores",
  "weights",
  "logistic",
  "fitted",
  "lossSlope",
  "lossCurvature",
  "lossCross",
  "precisionCurvature",
  "curvatures",
  "seconds",
] as const;
const BY_PARAMETER = ["ridges", "centres", "lower", "upper", "diagonal"] as const;
const FACTOR = ["reciprocals", "panels", "dense", "benchmarkBlocks"] as const;

type Region = (typeof BY_SLOT | typeof BY_CELL | typeof BY_PARAMETER | typeof FACTOR)[number];

/** Views of the kernel's memory while one layout is in it. They are dead once another is loaded. */
export interface Workspace extends Record<Region, Float64Array> {
  kernel: Kernel;
  layout: Layout;
  /** The regions of `FACTOR` as one piece, to save and restore a factorisation. */
  factor: Float64Array;
  /** Spare parameter vectors. */
  vectors: Float64Array[];
  /** Room for the dense matrix and ten parameter vectors, or for one more row than there are slots. */
  scratch: Float64Array;
  /** The weight of each of the layout's penalties. */
  penaltyWeights: Float64Array;
  /** Who last filled the workspace, if it hopes to find it unchanged. */
  owner: object | null;
}

let current: Workspace | undefined;

/**
 * The thread's one workspace, holding this layout. Fits keep their results in ordinary arrays, so nothing in the
 * kernel's memory ever needs freeing, and no fit depends on what an earlier one left there.
 */
export function workspaceFor(layout: Layout): Workspace {
  if (current?.layout !== layout) current = load(layout);
  return current;
}

function load(layout: Layout): Workspace {
  const kernel = loadKernel();
  const { design, structure, paddedCells, parameterCount, denseLength } = layout;
  const sized = (names: readonly string[], length: number): [string, number][] => names.map((name) => [name, length]);
  const regions: [string, number][] = [
    ...sized(BY_SLOT, SLOTS.length * paddedCells),
    ...sized(BY_CELL, paddedCells),
    ...sized([...BY_PARAMETER, "reciprocals"], parameterCount),
    ["panels", structure.blockPanel[structure.blockPanel.length - 1]],
    ["dense", denseLength],
    ["benchmarkBlocks", 4 * design.panel.benchmarks.length * structure.benchmarkSlot.length ** 2],
  ];
  const vectorCount = 2 * HISTORY + MAX_CONTACTS + 14;
  const scratchLength = Math.max(denseLength + 10 * parameterCount, (SLOTS.length + 1) * paddedCells);

  let top = kernel.heapBase();
  const reserve = (byteLength: number): number => {
    const address = Math.ceil(top / 16) * 16;
    top = address + byteLength;
    return address;
  };
  const arrays = Object.entries(structure).map(([name, array]) => ({ name, array, at: reserve(array.byteLength) }));
  const addresses = regions.map(([, length]) => reserve(8 * length));
  const vectorsAt = reserve(8 * vectorCount * parameterCount);
  const scratchAt = reserve(8 * scratchLength);
  const missing = top - kernel.memory.buffer.byteLength;
  if (missing > 0) kernel.memory.grow(Math.ceil(missing / PAGE));

  const { buffer } = kernel.memory;
  const memory = new Uint8Array(buffer);
  for (const { name, array, at } of arrays) {
    memory.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), at);
    setKernelState(name, at);
  }
  const views = {} as Record<Region, Float64Array>;
  for (const [index, [name, length]] of regions.entries()) {
    views[name as Region] = new Float64Array(buffer, addresses[index], length);
    setKernelState(name, addresses[index]);
  }
  // The cells that pad the count are computed with the others, and must add nothing.
  const { size } = design.panel;
  for (const name of BY_CELL) views[name].fill(0, size);
  for (let slot = 0; slot < SLOTS.length; slot++)
    views.pulls.fill(0, slot * paddedCells + size, (slot + 1) * paddedCells);
  describe(layout);
  return {
    ...views,
    kernel,
    layout,
    factor: new Float64Array(buffer, views.reciprocals.byteOffset, (vectorsAt - views.reciprocals.byteOffset) / 8),
    vectors: Array.from(
      { length: vectorCount },
      (_, index) => new Float64Array(buffer, vectorsAt + 8 * index * parameterCount, parameterCount),
    ),
    scratch: new Float64Array(buffer, scratchAt, scratchLength),
    penaltyWeights: new Float64Array(layout.penalties.length),
    owner: null,
  };
}

function describe(layout: Layout): void {
  const { design, paddedCells, usedSlots, parameterCount, blockSize } = layout;
  const { denseStart, denseSize, groupedSize, denseLength } = layout;
  const sizes = {
    cellCount: design.panel.size,
    columnCount: layout.structure.columnSlot.length,
    blockCount: design.panel.models.length,
    benchmarkStart: layout.benchmarkStart,
    benchmarkSize: layout.structure.benchmarkSlot.length,
    benchmarkCount: layout.structure.benchmarkSlot.length && design.panel.benchmarks.length,
    slotStride: 8 * paddedCells,
    ...{ usedSlots, parameterCount, blockSize, denseStart, denseSize, groupedSize, denseLength },
  };
  for (const [name, value] of Object.entries(sizes)) setKernelState(name, value);
}
