// AssemblyScript. What the sampler's kernel exports; `../kernel.ts` describes it to TypeScript.
export { drift, hasTurned, kick } from "./leapfrog";
export { pullBack, pushForward } from "./metric";
export { logDensity } from "./posterior";
// biome-ignore format: one name a line would fill a page
export {
  benchmarkCount, benchmarkScratch, cellCount, cellModel, cellScratch, cellStart, centre, counts, coupling, gauge,
  lowerPanels, modelCount, modelScale, pivots, scores, sharedScratch, upperPanels,
} from "./state";

export function heapBase(): usize {
  return __heap_base;
}
