import { type CellOrder, cellOrderOf } from "./cell-order.ts";
import { type Column, type Design, SLOTS, type Term } from "./design.ts";
import { type PlacedPenalty, placePenalties } from "./penalties.ts";
import { type Placement, place } from "./placement.ts";

// The roles of the columns that are no model's own. One that is not mixed has one parameter in all of a benchmark's
// cells, and a flat one has one coefficient too.
const MIXED = -1;
const UNIFORM = -2;
const FLAT = -3;

export interface PlacedColumn {
  term: Term;
  column: Column;
  slot: number;
  /** For a model's own column, its row in the model's block; for another, one of the roles above. */
  role: number;
}

/** The order in which the kernel takes a design's cells, parameters and columns. */
export interface Layout extends Placement {
  design: Design;
  cells: CellOrder;
  /** By slot, and then by role. */
  columns: PlacedColumn[];
  penalties: PlacedPenalty[];
  /** The slot of each of a benchmark's own parameters; none unless one of them is a positive slope. */
  benchmarkSlots: number[];
}

const layouts = new WeakMap<Design, Layout>();

/** Designs are never changed, so each is laid out once. */
export function layoutOf(design: Design): Layout {
  const known = layouts.get(design);
  if (known) return known;
  const cells = cellOrderOf(design.panel);
  const placement = place(design, cells.modelOrder);
  const [columns, penalties] = [placeColumns(design), placePenalties(design, placement)];
  const layout = Object.assign(placement, {
    design,
    cells,
    columns,
    penalties,
    benchmarkSlots: benchmarkSlots(design),
  });
  layouts.set(design, layout);
  return layout;
}

function placeColumns({ terms, panel }: Design): PlacedColumn[] {
  const roleOf = (term: Term, { index, coefficient }: Column): number => {
    if (term.scope === "model") return terms.filter(({ scope }) => scope === "model").indexOf(term);
    if (typeof index === "number" ? index < 0 : index !== panel.benchmark) return MIXED;
    return typeof coefficient === "number" ? FLAT : UNIFORM;
  };
  return terms
    .flatMap((term) =>
      term.columns.map((column) => ({ term, column, slot: SLOTS.indexOf(term.slot), role: roleOf(term, column) })),
    )
    .sort((a, b) => a.slot - b.slot || a.role - b.role);
}

function benchmarkSlots({ terms }: Design): number[] {
  const own = terms.filter(({ scope }) => scope === "benchmark");
  const slope = own.find(({ slot }) => slot === "slope");
  return slope?.bounds && slope.bounds[0] > 0 ? own.map(({ slot }) => SLOTS.indexOf(slot)) : [];
}

/**
 * Whether two designs differ only in the column of their last term, which is one parameter for all cells. They then have
 * one shape in the kernel, and the same Hessian in the other parameters while that one is 0.
 */
export function areSiblings(a: Design, b: Design): boolean {
  if (a.panel !== b.panel || a.terms.length !== b.terms.length) return false;
  if (a.constants !== b.constants || a.penalties !== b.penalties || a.loss !== b.loss) return false;
  const isSingle = ({ scope, labels, columns, chain }: Term): boolean =>
    scope === "shared" &&
    labels.length === 1 &&
    columns.length === 1 &&
    !chain &&
    columns[0].index === 0 &&
    typeof columns[0].coefficient !== "number";
  return a.terms.every((term, i) => {
    const other = b.terms[i];
    if (i < a.terms.length - 1) return term === other;
    return term.name === other.name && term.slot === other.slot && isSingle(term) && isSingle(other);
  });
}
