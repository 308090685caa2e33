// AssemblyScript. Sizes and addresses, which `../posterior.ts` and `../metric.ts` set. Reals have single precision.

export let modelCount: i32 = 0;
export let benchmarkCount: i32 = 0;
/** Cells are sorted by benchmark, and each benchmark's are padded to a multiple of four. This counts the padding. */
export let cellCount: i32 = 0;

/** By benchmark, and one more: where its cells start, in bytes. */
export let cellStart: usize = 0;
/** By benchmark: its cells without the padding. */
export let counts: usize = 0;
/** By benchmark: the capability at which its level is taken. */
export let pivots: usize = 0;
/** The weights of the levels in the gauge, then those of the log slopes, then an offset for each of the two sums. */
export let gauge: usize = 0;

/** By cell: where its model's capability lies, in bytes. */
export let cellModel: usize = 0;
/** By cell: the scores, then one minus each. */
export let scores: usize = 0;

export let cellScratch: usize = 0;
export let benchmarkScratch: usize = 0;
export let sharedScratch: usize = 0;

/** The point that the sampler's origin stands for. */
export let centre: usize = 0;
/** By model: the standard deviation of its capability, given the benchmarks. */
export let modelScale: usize = 0;
/** For each four cells, three vectors: how their models follow the benchmark's level, log slope and log precision. */
export let coupling: usize = 0;
/** A triangular root of the covariance of all but the capabilities, and its transpose, in panels of 16 rows. */
export let upperPanels: usize = 0;
export let lowerPanels: usize = 0;
