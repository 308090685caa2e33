import { type Combination, type Design, SLOTS, type Term } from "./design.ts";
import { type Placement, perCell, place } from "./placement.ts";
import {
  type Blocks,
  blockStructure,
  type Entries,
  entriesByColumn,
  entriesByParameter,
  type Pulls,
} from "./sparsity.ts";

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

/** The arrays that the kernel reads, under its names for them. */
type Structure = Entries &
  Pulls &
  Blocks & {
    constants: Float64Array;
    /** The slot of each of a benchmark's own parameters; none unless one of them is a positive slope. */
    benchmarkSlot: Int32Array;
    /** For each row of the dense matrix, the byte at which its column 0 would stand. */
    rowStart: Int32Array;
  };

/** A design, compiled for the kernel. */
export interface Layout extends Placement {
  design: Design;
  /** How many numbers the dense matrix's envelope holds. */
  denseLength: number;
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

function benchmarkSlots({ terms }: Design): Int32Array {
  const own = terms.filter(({ scope }) => scope === "benchmark");
  const slope = own.find(({ slot }) => slot === "slope");
  return Int32Array.from(slope?.bounds && slope.bounds[0] > 0 ? own : [], ({ slot }) => SLOTS.indexOf(slot));
}

function compile(design: Design): Layout {
  const { size } = design.panel;
  const placement = place(design);
  const { paddedCells } = placement;
  const usedSlots = slotsUsed(design);
  const constants = new Float64Array((32 - Math.clz32(usedSlots)) * paddedCells);
  for (const [index, slot] of SLOTS.entries()) {
    const constant = design.constants?.[slot];
    if (constant !== undefined) perCell(constants.subarray(index * paddedCells, index * paddedCells + size), constant);
  }
  const entries = entriesByColumn(design, placement);
  const blocks = blockStructure(design, entries, placement);
  const penalties = placePenalties(design, placement, blocks.envelope);
  const { rowStart, denseLength } = packRows(blocks.envelope);
  return {
    ...placement,
    denseLength,
    design,
    usedSlots,
    penalties,
    structure: {
      constants,
      rowStart,
      benchmarkSlot: benchmarkSlots(design),
      ...entries,
      ...entriesByParameter(entries, placement),
      ...blocks,
    },
  };
}
