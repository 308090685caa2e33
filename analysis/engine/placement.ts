import { compareText } from "../core/names.ts";
import { roundUp } from "./cell-order.ts";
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
  /** With the padding between the parts, which is always 0. */
  parameterCount: number;
}

export function place({ terms, panel }: Design, modelOrder: Int32Array): Placement {
  const within = (scope: Term["scope"]): Term[] => terms.filter((term) => term.scope === scope);
  const positions = Object.fromEntries(terms.map((term) => [term.name, new Int32Array(term.labels.length)]));
  if (Object.keys(positions).length < terms.length) throw new Error("two terms share a name");
  let next = 0;
  const interleave = (group: Term[], count: number, order?: ArrayLike<number>): void => {
    for (const [offset, { name }] of group.entries()) {
      const own = positions[name];
      for (let i = 0; i < count; i++) own[order ? order[i] : i] = next + i * group.length + offset;
    }
    next += count * group.length;
  };
  interleave(within("model"), panel.models.length, modelOrder);
  const denseStart = roundUp(next, 2);
  next = denseStart;
  // This order keeps the dense matrix's envelope small.
  const grouped = within("grouped").flatMap(({ name, labels }) => labels.map((label, i) => ({ name, label, i })));
  for (const { name, i } of grouped.sort((a, b) => compareText(a.label, b.label))) positions[name][i] = next++;
  const benchmarkStart = roundUp(next, 2);
  next = benchmarkStart;
  interleave(within("benchmark"), panel.benchmarks.length, panel.benchmarkOrder);
  for (const term of within("shared")) interleave([term], term.labels.length);
  const denseSize = roundUp(Math.max(next - denseStart, 1), 4);
  const [blockSize, groupedSize] = [within("model").length, grouped.length & ~3];
  const parameterCount = denseStart + denseSize;
  return { positions, blockSize, denseStart, denseSize, groupedSize, benchmarkStart, parameterCount };
}
