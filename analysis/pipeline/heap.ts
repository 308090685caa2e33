import { setFlagsFromString } from "node:v8";

/** By how much, in percent, a heap may grow between full collections. */
const GROWTH = {
  /** A worker's heap is small, and the arrays of a few dozen fits count as doubling it, though they die young. */
  studies: 400,
  /** Drawing leaves hundreds of megabytes behind, and another core is free to collect them. */
  drawing: 40,
  /** As V8 sees fit. */
  other: 0,
};

/** Suits the garbage collector to the work ahead. This holds for every thread of the process. */
export function collectFor(work: keyof typeof GROWTH): void {
  setFlagsFromString(`--heap-growing-percent=${GROWTH[work]}`);
}
