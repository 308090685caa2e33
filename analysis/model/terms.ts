import { compareText } from "../core/names.ts";
import type { Column, Slot, Term } from "../engine/design.ts";
import type { Panel } from "./panel.ts";

/** Terms add to the ability, with coefficient 1, no ridge and no bounds, unless these say otherwise. */
export interface TermOptions extends Partial<Pick<Term, "ridge" | "centre" | "bounds" | "start" | "pinned">> {
  slot?: Slot;
  /** What multiplies the parameter in each cell. */
  coefficient?: Column["coefficient"];
}

function term(
  name: string,
  scope: Term["scope"],
  labels: readonly string[],
  index: Column["index"],
  { slot = "ability", coefficient = 1, ridge = 0, ...rest }: TermOptions,
): Term {
  return { name, slot, scope, labels, columns: [{ index, coefficient }], ridge, ...rest };
}

export function perModel(name: string, panel: Panel, options: TermOptions = {}): Term {
  return term(name, "model", panel.models, panel.model, options);
}

export function perBenchmark(name: string, panel: Panel, options: TermOptions = {}): Term {
  return term(name, "benchmark", panel.benchmarks, panel.benchmark, options);
}

/** One parameter for all cells. */
export function single(name: string, options: TermOptions = {}): Term {
  return term(name, "shared", [name], 0, options);
}

/** One parameter for each of several columns, all of which a cell may use: a spline's basis, say. */
export function basis(name: string, columns: readonly ArrayLike<number>[], options: TermOptions = {}): Term {
  const labels = columns.map((_, index) => `${name} ${index + 1}`);
  return {
    ...term(name, "shared", labels, 0, options),
    columns: columns.map((coefficient, index) => ({ index, coefficient })),
  };
}

/**
 * One parameter for each name that `groupOf` gives to a cell, in the order of the names; a cell that gets null has
 * none. Where the groups are many, start their names with the lab's: the solver then skips the zeros between labs.
 */
export function perGroup(
  name: string,
  panel: Panel,
  groupOf: (cell: number) => string | null,
  options: TermOptions = {},
): Term {
  const seen = new Map<string, number>();
  const index = new Int32Array(panel.size);
  // A model's cells tend to share a group, and looking one up takes most of the time here.
  for (let cell = 0, last: string | null = null, ofLast = -1; cell < index.length; cell++) {
    const group = groupOf(cell);
    if (group !== null && group !== last) {
      last = group;
      ofLast = seen.get(group) ?? seen.size;
      seen.set(group, ofLast);
    }
    index[cell] = group === null ? -1 : ofLast;
  }
  const labels = [...seen.keys()].sort(compareText);
  const rank = new Int32Array(labels.length);
  for (const [position, label] of labels.entries()) rank[seen.get(label) as number] = position;
  for (let cell = 0; cell < index.length; cell++) if (index[cell] >= 0) index[cell] = rank[index[cell]];
  return perLabel(name, panel, labels, index, options);
}

/** The same where the names are known: `index` gives each cell's position among them, or −1. */
export function perLabel(name: string, panel: Panel, labels: string[], index: Int32Array, options: TermOptions): Term {
  return term(name, labels.length > panel.benchmarks.length ? "grouped" : "shared", labels, index, options);
}

/** Weights that pick one of a term's parameters. */
export function pick({ labels }: Pick<Term, "labels">, index: number): Float64Array {
  const weights = new Float64Array(labels.length);
  weights[index] = 1;
  return weights;
}
