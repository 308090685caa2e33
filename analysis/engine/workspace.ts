import { Arena } from "./arena.ts";
import { roundUp } from "./cell-order.ts";
import { perCell, SLOTS } from "./design.ts";
import { type Kernel, loadKernel } from "./kernel.ts";
import { areSiblings, type Layout } from "./layout.ts";
import { loadDesign, writeColumn } from "./load-design.ts";

/** How many steps the solver remembers between factorisations. */
export const HISTORY = 12;

const VECTORS = 2 * HISTORY + 16;
const BY_PARAMETER = ["ridges", "centres", "lower", "upper", "diagonal"];

/** Views of the kernel's memory. They are dead once another layout is loaded. */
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
  /** All of a factorisation as one piece, to save and restore it, in each precision. */
  factor: Float64Array;
  roughFactor: Float64Array;
  /** The factorisation that is there now. */
  factored: object | null;
  /** Spare parameter vectors. */
  vectors: Float64Array[];
  /** Room for two dense matrices and six parameter vectors, for one more row of places than there are slots, and for `mostContacts` vectors. */
  scratch: Float64Array;
  /** Who last filled the workspace, if it hopes to find it unchanged. */
  owner: object | null;
}

/**
 * How many bounds one step may run into before the rest are simply cut. Every benchmark's ceiling and slope can be among
 * them, and a fit that has to cut step after step all but stops.
 */
export function mostContacts({ design }: Layout): number {
  return 2 * design.panel.benchmarks.length + 12;
}

let current: Workspace | undefined;

/**
 * The thread's one workspace, holding this layout. Fits keep their results in ordinary arrays, so nothing in the
 * kernel's memory ever needs freeing, and no fit depends on what an earlier one left there.
 */
export function workspaceFor(layout: Layout): Workspace {
  if (current?.layout === layout) return current;
  const earlier = current;
  // A design that cannot be written must not leave half of itself under another's name.
  current = undefined;
  current = earlier && areSiblings(earlier.layout.design, layout.design) ? changeColumn(earlier, layout) : load(layout);
  return current;
}

function changeColumn(workspace: Workspace, layout: Layout): Workspace {
  const last = layout.columns.findIndex(({ term }) => term === layout.design.terms.at(-1));
  writeColumn(layout, last, new Arena(workspace.scratch.byteOffset));
  workspace.layout = layout;
  workspace.owner = null;
  return workspace;
}

function load(layout: Layout): Workspace {
  const { parameterCount, denseSize, penalties, benchmarkSlots, design } = layout;
  const { placeCount } = layout.cells;
  const [kernel, arena] = [loadKernel(), new Arena()];
  const { panelsLength, denseLength } = loadDesign(layout, arena);
  const [scores, weights, fitted] = ["scores", "weights", "fitted"].map((name) => arena.reserve(8 * placeCount, name));
  const penaltyWeights = arena.reserve(8 * penalties.length, "penaltyWeights");
  const [ridges, centres, lower, upper, diagonal] = BY_PARAMETER.map((name) => arena.reserve(8 * parameterCount, name));
  const dense = arena.reserve(8 * denseLength, "dense");
  arena.reserve(32 * denseSize, "corners");
  const reciprocals = arena.reserve(8 * parameterCount, "reciprocals");
  arena.reserve(8 * panelsLength, "panels");
  const benchmarkRows = benchmarkSlots.length && 4 * benchmarkSlots.length ** 2 + 2;
  arena.reserve(8 * roundUp(design.panel.benchmarks.length, 8) * benchmarkRows, "benchmarkBlocks");
  const rough = arena.reserve(4 * denseLength, "rough");
  const roughVector = arena.reserve(4 * denseSize, "roughVector");
  arena.reserve(denseSize, "tileList");
  const vectors = arena.reserve(8 * VECTORS * parameterCount);
  const uses = [
    2 * denseLength + 6 * parameterCount,
    (SLOTS.length + 1) * placeCount,
    mostContacts(layout) * parameterCount,
  ];
  const scratch = arena.reals(Math.max(...uses));

  const view = (address: number, length = parameterCount): Float64Array =>
    new Float64Array(scratch.buffer, address, length);
  return {
    kernel,
    layout,
    // The places that pad a strip are computed with the others, and must add nothing.
    scores: view(scores, placeCount).fill(0.5),
    weights: view(weights, placeCount).fill(0),
    fitted: view(fitted, placeCount),
    ridges: view(ridges),
    centres: view(centres),
    lower: view(lower),
    upper: view(upper),
    diagonal: view(diagonal),
    reciprocals: view(reciprocals),
    penaltyWeights: view(penaltyWeights, penalties.length),
    factor: view(dense, (rough - dense) / 8),
    roughFactor: view(reciprocals, (roughVector - reciprocals) / 8),
    factored: null,
    vectors: Array.from({ length: VECTORS }, (_, index) => view(vectors + 8 * index * parameterCount)),
    scratch,
    owner: null,
  };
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
