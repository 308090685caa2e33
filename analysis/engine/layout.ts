import { cellOrderOf } from "./cell-order.ts";
import { type Design, SLOTS } from "./design.ts";
import { constantsOf, entriesOf } from "./entries.ts";
import { type PlacedPenalty, penaltyArrays, placePenalties } from "./penalties.ts";
import { type Placement, place } from "./placement.ts";
import { blockStructure, packRows } from "./sparsity.ts";

/** A design, compiled for the kernel. */
export interface Layout extends Placement {
  design: Design;
  penalties: PlacedPenalty[];
  placeCount: number;
  /** How many numbers the blocks' panels hold, and the dense matrix's envelope. */
  panelsLength: number;
  denseLength: number;
  /** How many parameters each benchmark has of its own; 0 unless one of them is a positive slope. */
  benchmarkSize: number;
  /** What the kernel reads, under the names of `kernel/state.ts`. */
  arrays: [name: string, Int32Array | Float64Array][];
  sizes: Record<string, number>;
}

const compiled = new WeakMap<Design, Layout>();

/** Designs are never changed, so each is compiled once. */
export function layoutOf(design: Design): Layout {
  let layout = compiled.get(design);
  if (!layout) {
    layout = compile(design);
    compiled.set(design, layout);
  }
  return layout;
}

function slotBits(slots: readonly string[]): number {
  return SLOTS.reduce((bits, slot, index) => (slots.includes(slot) ? bits | (1 << index) : bits), 0);
}

function benchmarkSlots({ terms }: Design): Int32Array {
  const own = terms.filter(({ scope }) => scope === "benchmark");
  const slope = own.find(({ slot }) => slot === "slope");
  return Int32Array.from(slope?.bounds && slope.bounds[0] > 0 ? own : [], ({ slot }) => SLOTS.indexOf(slot));
}

function compile(design: Design): Layout {
  const { panel, terms, loss } = design;
  const order = cellOrderOf(panel);
  const { placeCount, placeOf, stripStart } = order;
  const placement = place(design, order.modelOrder);
  const { positions, blockSize, denseStart, denseSize, groupedSize, benchmarkStart, parameterCount } = placement;
  const entries = entriesOf(design, order, placement);
  const blocks = blockStructure(order, entries, placement);
  const penalties = placePenalties(design, placement, blocks.envelope);
  const { rowStart, denseLength } = packRows(blocks.envelope);
  const benchmarkSlot = benchmarkSlots(design);

  const withConstants = SLOTS.filter((slot) => design.constants?.[slot] !== undefined);
  const used: string[] = ["ability", "slope", ...terms.map(({ slot }) => slot), ...withConstants];
  if (used.includes("loading") || used.includes("curve")) used.push("loading", "curve");
  if (loss === "beta") used.push("precision");
  const others = { placeOf, stripStart, rowStart, benchmarkSlot, constants: constantsOf(design, order) };
  return {
    positions,
    blockSize,
    denseStart,
    denseSize,
    groupedSize,
    benchmarkStart,
    parameterCount,
    design,
    penalties,
    placeCount,
    panelsLength: blocks.blockPanel[panel.models.length],
    denseLength,
    benchmarkSize: benchmarkSlot.length,
    arrays: [entries, blocks, penaltyArrays(penalties), others].flatMap((group) => Object.entries(group)),
    sizes: {
      cellCount: panel.size,
      stripCount: stripStart.length - 1,
      placeStride: 8 * placeCount,
      columnCount: entries.columnSlot.length,
      usedSlots: slotBits(used),
      constantSlots: slotBits(withConstants),
      isBeta: Number(loss === "beta"),
      penaltyCount: penalties.length,
      blockCount: panel.models.length,
      benchmarkSize: benchmarkSlot.length,
      benchmarkCount: benchmarkSlot.length && panel.benchmarks.length,
      parameterCount,
      blockSize,
      denseStart,
      denseSize,
      groupedSize,
      benchmarkStart,
      denseLength,
    },
  };
}
