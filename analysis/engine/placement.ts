import { compareText } from "../core/names.ts";
import type { Design, Term } from "./design.ts";

/** Where each parameter stands in the solver's vector: the per-model blocks first, then the dense part. */
export interface Placement {
  positions: Record<string, Int32Array>;
  blockSize: number;
  denseStart: number;
  denseSize: number;
  /** How many of the dense columns belong to grouped terms, rounded down to a multiple of 4. */
  groupedSize: number;
  /** Where the benchmarks' own parameters start. */
  benchmarkStart: number;
  /** The last parameter is padding, and always 0. */
  parameterCount: number;
  paddedCells: number;
}

export function roundUp(count: number, multiple: number): number {
  return Math.ceil(count / multiple) * multiple;
}

export function place({ terms, panel }: Design): Placement {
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
  const benchmarkStart = next;
  interleave(within("benchmark"), panel.benchmarks.length, panel.benchmarkOrder);
  for (const term of within("shared")) interleave([term], term.labels.length);
  // One spare column, for the window that starts at the last parameter.
  const denseSize = roundUp(next - denseStart + 1, 4);
  return {
    ...{ positions, blockSize: within("model").length, denseStart, denseSize, groupedSize: grouped.length & ~3 },
    ...{ benchmarkStart, parameterCount: denseStart + denseSize, paddedCells: roundUp(panel.size, 8) },
  };
}

/** Writes one value a cell, whichever way they are given. */
export function perCell<T extends Int32Array | Float64Array>(out: T, source: ArrayLike<number> | number): T {
  if (typeof source === "number") out.fill(source);
  else out.set(source);
  return out;
}
