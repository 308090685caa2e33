import { type BenchmarkType, byCell, type Panel, type Term } from "eci-report/study";
import { perLab } from "./lab-terms.ts";

/** The two readings of "agentic". The looser one adds the borderline benchmarks to the strict one. */
export const CODINGS = {
  strict: { label: "Strictly agentic", holds: (type: BenchmarkType): boolean => type.agenticStrict },
  "tool-using": { label: "Tool-using", holds: (type: BenchmarkType): boolean => type.toolUsing },
};

/** 1 for the cells of the marked benchmarks. */
export function markedCells(panel: Panel, marks: readonly boolean[]): Float64Array {
  return byCell(panel, (cell) => Number(marks[panel.benchmark[cell]]));
}

/** What each of some labs gains on the marked benchmarks; the focus lab alone by default. */
export function agenticTerm(panel: Panel, marks: readonly boolean[], labs = [panel.settings.focus]): Term {
  return perLab("agentic", panel, labs, markedCells(panel, marks));
}
