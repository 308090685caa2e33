import { SLOTS } from "./design.ts";
import { perCell } from "./entries.ts";
import { type Kernel, loadKernel, setKernelState } from "./kernel.ts";
import type { Layout } from "./layout.ts";

/** How many steps the solver remembers between factorisations. */
export const HISTORY = 12;
/** How many bounds one step may run into before the rest are simply cut. */
export const MAX_CONTACTS = 12;

const PAGE = 65536;
const LINE = 64;

/** Views of the kernel's memory. What they show is this layout's only until another is loaded. */
export interface Workspace {
  kernel: Kernel;
  layout: Layout;
  /** By place. */
  scores: Float64Array;
  weights: Float64Array;
  fitted: Float64Array;
  /** By parameter. */
  ridges: Float64Array;
  centres: Float64Array;
  lower: Float64Array;
  upper: Float64Array;
  diagonal: Float64Array;
  reciprocals: Float64Array;
  /** The weight of each of the layout's penalties. */
  penaltyWeights: Float64Array;
  /** All of a factorisation as one piece, to save and restore it. */
  factor: Float64Array;
  /** Spare parameter vectors. */
  vectors: Float64Array[];
  /** Room for two dense matrices and six parameter vectors, or for one more row of places than there are slots. */
  scratch: Float64Array;
  /** Who last filled the workspace, if it hopes to find it unchanged. */
  owner: object | null;
  /** Where each of the kernel's arrays stands, the layout's first. */
  addresses: [name: string, address: number][];
}

const arranged = new WeakMap<Layout, Workspace>();
let current: Workspace | undefined;

/**
 * The thread's one workspace, holding this layout. Fits keep their results in ordinary arrays, so nothing in the
 * kernel's memory ever needs freeing, and no fit depends on what an earlier one left there.
 */
export function workspaceFor(layout: Layout): Workspace {
  if (current?.layout === layout) return current;
  const known = arranged.get(layout);
  // When the memory grows, the old views of it die.
  current = known?.scratch.length ? known : arrange(layout);
  arranged.set(layout, current);
  fill(current);
  return current;
}

function arrange(layout: Layout): Workspace {
  const kernel = loadKernel();
  const { placeCount, parameterCount, denseSize, denseLength } = layout;
  const addresses: [string, number][] = [];
  let top = kernel.heapBase();
  const reserve = (byteLength: number, name?: string): number => {
    const address = Math.ceil(top / LINE) * LINE;
    top = address + byteLength;
    if (name) addresses.push([name, address]);
    return address;
  };
  for (const [name, array] of layout.arrays) reserve(array.byteLength, name);
  const [scores, weights, fitted] = ["scores", "weights", "fitted"].map((name) => reserve(8 * placeCount, name));
  const penaltyWeights = reserve(8 * layout.penalties.length, "penaltyWeights");
  const [ridges, centres, lower, upper, diagonal, reciprocals] = [
    ...["ridges", "centres", "lower", "upper", "diagonal", "reciprocals"],
  ].map((name) => reserve(8 * parameterCount, name));
  reserve(8 * layout.panelsLength, "panels");
  reserve(8 * denseLength, "dense");
  reserve(32 * denseSize, "corners");
  reserve(32 * layout.design.panel.benchmarks.length * layout.benchmarkSize ** 2, "benchmarkBlocks");
  const factorLength = (top - reciprocals) / 8;
  reserve(denseSize, "tileList");
  const vectors = Array.from({ length: 2 * HISTORY + MAX_CONTACTS + 14 }, () => reserve(8 * parameterCount));
  const scratchLength = Math.max(2 * denseLength + 6 * parameterCount, (SLOTS.length + 1) * placeCount);
  const scratch = reserve(8 * scratchLength);
  const missing = top - kernel.memory.buffer.byteLength;
  if (missing > 0) kernel.memory.grow(Math.ceil(missing / PAGE));

  const { buffer } = kernel.memory;
  const view = (address: number, length = parameterCount): Float64Array => new Float64Array(buffer, address, length);
  return {
    kernel,
    layout,
    scores: view(scores, placeCount),
    weights: view(weights, placeCount),
    fitted: view(fitted, placeCount),
    ridges: view(ridges),
    centres: view(centres),
    lower: view(lower),
    upper: view(upper),
    diagonal: view(diagonal),
    reciprocals: view(reciprocals),
    penaltyWeights: view(penaltyWeights, layout.penalties.length),
    factor: view(reciprocals, factorLength),
    vectors: vectors.map((address) => view(address)),
    scratch: view(scratch, scratchLength),
    owner: null,
    addresses,
  };
}

function fill(workspace: Workspace): void {
  const { kernel, layout, addresses } = workspace;
  const { buffer } = kernel.memory;
  const [reals, wholes] = [new Float64Array(buffer), new Int32Array(buffer)];
  for (const [index, [, array]] of layout.arrays.entries()) {
    (array instanceof Float64Array ? reals : wholes).set(array, addresses[index][1] / array.BYTES_PER_ELEMENT);
  }
  for (const [name, address] of addresses) setKernelState(name, address);
  for (const name in layout.sizes) setKernelState(name, layout.sizes[name]);
  // The places that pad a strip are computed with the others, and must add nothing.
  workspace.scores.fill(0.5);
  workspace.weights.fill(0);
  workspace.owner = null;
}

/** Writes one number a cell to an array by place. */
export function setByCell(
  { kernel, scratch, layout }: Workspace,
  out: Float64Array,
  values: ArrayLike<number> | number,
): void {
  perCell(scratch.subarray(0, layout.design.panel.size), values);
  kernel.toPlaces(out.byteOffset, scratch.byteOffset);
}

/** An ordinary array by cell, from one by place that is not at the start of `scratch`. */
export function getByCell({ kernel, scratch, layout }: Workspace, address: number): Float64Array {
  kernel.toCells(scratch.byteOffset, address);
  return scratch.slice(0, layout.design.panel.size);
}
