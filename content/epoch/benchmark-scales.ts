/** Benchmarks on which chance scores nothing and full marks can be reached. */
// biome-ignore format: one name a line would fill a page
const UNSCALED = [
  "Aider polyglot", "APEX-Agents", "ARC-AGI", "ARC-AGI-2", "Balrog", "CadEval", "Cybench", "DeepResearch Bench",
  "Fiction.LiveBench", "GDPval", "GeoBench", "GSM8K", "GSO-Bench", "LAMBADA", "MATH level 5", "METR Time Horizons",
  "OSWorld", "PostTrainBench", "SimpleQA Verified", "SuperGLUE", "SWE-Bench verified", "Terminal Bench",
  "The Agent Company", "TriviaQA", "WeirdML",
];

/**
 * How Epoch AI rescales each benchmark, from its `benchmark_metadata.csv` of September 2026 (CC-BY 4.0). A zip states
 * its own, so these serve only a processed table. A benchmark that is not listed has an unknown scale.
 */
export const benchmarkScales = {
  ...Object.fromEntries(UNSCALED.map((name) => [name, { baseline: 0, ceiling: 1 }])),
  ANLI: { baseline: 1 / 3, ceiling: 1 },
  "ARC AI2": { baseline: 0.25, ceiling: 1 },
  BBH: { baseline: 0.25, ceiling: 1 },
  "Chess Puzzles": { baseline: 0.0496, ceiling: 1 },
  "FrontierMath-2025-02-28-Private": { baseline: 0, ceiling: 0.57 },
  "FrontierMath-Tier-4-2025-07-01-Private": { baseline: 0, ceiling: 0.6 },
  "GPQA diamond": { baseline: 0.25, ceiling: 1 },
  HellaSwag: { baseline: 0.25, ceiling: 1 },
  HLE: { baseline: 0.048, ceiling: 1 },
  "Lech Mazur Writing": { fullMarks: 10, baseline: 0, ceiling: 1 },
  MMLU: { baseline: 0.25, ceiling: 1 },
  OpenBookQA: { baseline: 0.25, ceiling: 1 },
  "OTIS Mock AIME 2024-2025": { baseline: 0.001, ceiling: 1 },
  PIQA: { baseline: 0.5, ceiling: 1 },
  ScienceQA: { baseline: 0.25, ceiling: 1 },
  SimpleBench: { baseline: 1 / 6, ceiling: 1 },
  VPCT: { baseline: 1 / 3, ceiling: 1 },
  Winogrande: { baseline: 0.5, ceiling: 1 },
};
