// AssemblyScript. The sizes and addresses of the problem in memory; `workspace.ts` sets them by name.

export let cellCount: i32 = 0;
/** Bytes from one slot's row of cells to the next. Rows are padded to a multiple of 8. */
export let slotStride: usize = 0;
/** How many columns the design's terms have between them. */
export let columnCount: i32 = 0;
/** One bit for each slot that the model uses. */
export let usedSlots: i32 = 0;
export let parameterCount: i32 = 0;
export let blockCount: i32 = 0;
export let blockSize: i32 = 0;
/** The position of the first parameter that is not in a block. */
export let denseStart: i32 = 0;
/** The order of the dense matrix, padded to a multiple of 4. */
export let denseSize: i32 = 0;
/** How many of its columns belong to grouped terms, rounded down to a multiple of 4. */
export let groupedSize: i32 = 0;
/** Where the benchmarks' own parameters start, and how many each has. The count is 0 unless their slopes are positive. */
export let benchmarkStart: i32 = 0;
export let benchmarkSize: i32 = 0;
export let benchmarkCount: i32 = 0;
/** How many numbers the dense matrix's envelope holds. */
export let denseLength: i32 = 0;

// By slot and cell.
export let constants: usize = 0;
export let values: usize = 0;
export let pulls: usize = 0;
export let firsts: usize = 0;

// By cell.
export let scores: usize = 0;
export let weights: usize = 0;
export let logistic: usize = 0;
export let fitted: usize = 0;
export let lossSlope: usize = 0;
export let lossCurvature: usize = 0;
export let lossCross: usize = 0;
export let precisionCurvature: usize = 0;
export let curvatures: usize = 0;
export let seconds: usize = 0;

// By parameter.
export let ridges: usize = 0;
export let centres: usize = 0;
export let lower: usize = 0;
export let upper: usize = 0;
export let diagonal: usize = 0;

// The design, once by parameter and once by column; see `sparsity.ts`.
export let parameterStart: usize = 0;
export let parameterTarget: usize = 0;
export let parameterCoefficient: usize = 0;
export let benchmarkSlot: usize = 0;
export let columnSlot: usize = 0;
export let entryCoefficient: usize = 0;
export let entryPosition: usize = 0;
export let entryLocal: usize = 0;
export let cellWidth: usize = 0;
export let blockWindows: usize = 0;
export let blockPanel: usize = 0;
export let windowColumn: usize = 0;
export let envelope: usize = 0;
export let rowStart: usize = 0;

// The Hessian, factored in place.
export let panels: usize = 0;
export let dense: usize = 0;
export let reciprocals: usize = 0;
export let benchmarkBlocks: usize = 0;
