// Writes a design to the kernel's memory, under the names of `kernel/state.ts`.
import type { Arena } from "./arena.ts";
import { perCell, SLOTS } from "./design.ts";
import { loadKernel, setKernelState } from "./kernel.ts";
import type { Layout } from "./layout.ts";

function slotBits(slots: readonly string[]): number {
  return SLOTS.reduce((bits, slot, index) => (slots.includes(slot) ? bits | (1 << index) : bits), 0);
}

function writeSizes(layout: Layout): void {
  const { panel, terms, constants = {}, loss } = layout.design;
  const withConstants = SLOTS.filter((slot) => constants[slot] !== undefined);
  const used: string[] = ["ability", "slope", ...terms.map(({ slot }) => slot), ...withConstants];
  if (used.includes("loading") || used.includes("curve")) used.push("loading", "curve");
  if (loss === "beta") used.push("precision");
  const sizes = {
    cellCount: panel.size,
    stripCount: layout.cells.stripStart.length - 1,
    placeStride: 8 * layout.cells.placeCount,
    columnCount: layout.columns.length,
    usedSlots: slotBits(used),
    constantSlots: slotBits(withConstants),
    isBeta: Number(loss === "beta"),
    penaltyCount: layout.penalties.length,
    blockCount: panel.models.length,
    benchmarkSize: layout.benchmarkSlots.length,
    benchmarkCount: layout.benchmarkSlots.length && panel.benchmarks.length,
  };
  for (const [name, value] of Object.entries(sizes)) setKernelState(name, value);
  for (const name of [
    "parameterCount",
    "blockSize",
    "denseStart",
    "denseSize",
    "groupedSize",
    "benchmarkStart",
  ] as const) {
    setKernelState(name, layout[name]);
  }
}

function writePenalties({ penalties }: Layout, arena: Arena): void {
  const starts = [0];
  for (const { positions } of penalties) starts.push(starts[starts.length - 1] + positions.length);
  arena.wholes(starts.length, "penaltyStart").set(starts);
  const positions = arena.wholes(starts[penalties.length], "penaltyPosition");
  for (const [index, penalty] of penalties.entries()) positions.set(penalty.positions, starts[index]);
  const coefficients = arena.reals(starts[penalties.length], "penaltyCoefficient");
  for (const [index, penalty] of penalties.entries()) coefficients.set(penalty.weights, starts[index]);
  arena.reals(penalties.length, "penaltyTarget").set(penalties.map(({ target }) => target));
}

/** `spare` is memory that nothing uses. */
export function writeColumn({ design, positions, columns }: Layout, index: number, spare: Arena): void {
  const { term, column } = columns[index];
  const indices = perCell(spare.wholes(design.panel.size), column.index).byteOffset;
  const coefficients = perCell(spare.reals(design.panel.size), column.coefficient).byteOffset;
  const own = spare.wholes(term.labels.length);
  own.set(positions[term.name]);
  loadKernel().placeColumn(index, indices, coefficients, own.byteOffset);
}

/** Returns how many numbers the blocks' panels hold, and the dense matrix. */
export function loadDesign(layout: Layout, arena: Arena): { panelsLength: number; denseLength: number } {
  const kernel = loadKernel();
  const { design, columns, denseSize } = layout;
  const { placeCount, placeOf, stripStart, modelOrder, modelStart } = layout.cells;
  writeSizes(layout);
  writePenalties(layout, arena);
  const tables = {
    ...{ placeOf, stripStart, modelOrder, modelStart, benchmarkSlot: layout.benchmarkSlots },
    columnSlot: columns.map(({ slot }) => slot),
    columnRole: columns.map(({ role }) => role),
    slotStart: [...SLOTS.keys(), SLOTS.length].map((first) => columns.filter(({ slot }) => slot < first).length),
  };
  for (const [name, table] of Object.entries(tables)) arena.wholes(table.length, name).set(table);

  const constants = SLOTS.map((slot) => design.constants?.[slot]);
  const constantsAt = arena.reserve(
    8 * placeCount * (1 + constants.findLastIndex((c) => c !== undefined)),
    "constants",
  );
  arena.reserve(8 * placeCount * columns.length, "entryCoefficient");
  for (const name of ["entryPosition", "entryLocal"]) arena.reserve(4 * placeCount * columns.length, name);
  for (const name of ["blockWindows", "blockPanel"]) arena.reserve(4 * modelStart.length, name);
  for (const name of ["envelope", "rowStart"]) arena.reserve(4 * denseSize, name);
  arena.reserve(4 * (placeCount * columns.length + modelOrder.length), "windowOffset");
  arena.reserve(4 * placeCount, "placeWidth");
  arena.reserve(8 * stripStart.length * columns.length, "stripColumns");

  for (const [slot, constant] of constants.entries()) {
    if (constant === undefined) continue;
    const byCell = perCell(arena.rest().reals(design.panel.size), constant).byteOffset;
    new Float64Array(kernel.memory.buffer, constantsAt + 8 * slot * placeCount, placeCount).fill(0);
    kernel.toPlaces(constantsAt + 8 * slot * placeCount, byCell);
  }
  for (const index of columns.keys()) writeColumn(layout, index, arena.rest());
  const panelsLength = kernel.findPanels(arena.rest().reserve(8 * denseSize));
  const denseLength = kernel.packRows();
  setKernelState("denseLength", denseLength);
  return { panelsLength, denseLength };
}
