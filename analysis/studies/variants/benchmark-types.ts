import { type BenchmarkType, type Panel, type StudyInputs, subset, Unavailable } from "eci-report/study";
import { headlineOf } from "../steps/headline.ts";

export interface Classified {
  /** The cells of the benchmarks that have a type. */
  panel: Panel;
  /** The type of each of its benchmarks. */
  types: BenchmarkType[];
  /** The benchmarks that were left out. */
  unclassified: string[];
}

/** The part of the data whose benchmarks have a type. Throws `Unavailable` if there is none. */
export function classify(inputs: StudyInputs): Classified {
  const known = new Map(Object.entries(inputs.facts.benchmarkTypes ?? {}));
  const whole = headlineOf(inputs).panel;
  const unclassified = whole.benchmarks.filter((name) => !known.has(name));
  if (unclassified.length === whole.benchmarks.length) {
    throw new Unavailable("This test needs the type of each benchmark, and none is given for these data.");
  }
  const fallback = inputs.settings.scale.fallbacks.objections;
  const panel = subset(whole, (cell) => known.has(whole.cells[cell].benchmark), { fallback });
  return { panel, types: panel.benchmarks.map((name) => known.get(name) as BenchmarkType), unclassified };
}
