// AssemblyScript. The sizes and addresses of the problem in memory; `workspace.ts` sets them by name.

export let cellCount: i32 = 0;
/** Bytes from one slot's row of cells to the next. Rows are padded to an even count. */
export let slotStride: usize = 0;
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
/** How many numbers its envelope holds. */
export let denseLength: i32 = 0;

// By slot and cell.
export let constants: usize = 0;
export let values: usize = 0;
export let pulls: usize = 0;

// By cell.
export let scores: usize = 0;
export let weights: usize = 0;
export let logistic: usize = 0;
export let fitted: usize = 0;
export let lossSlope: usize = 0;
export let lossCurvature: usize = 0;
export let lossCross: usize = 0;
export let precisionCurvature: usize = 0;

// By parameter.
export let ridges: usize = 0;
export let centres: usize = 0;
export let lower: usize = 0;
export let upper: usize = 0;
export let diagonal: usize = 0;

// The design, once by parameter and once by cell; see `Layout`.
export let parameterStart: usize = 0;
export let parameterTarget: usize = 0;
export let parameterCoefficient: usize = 0;
export let cellStart: usize = 0;
export let entryCoefficient: usize = 0;
export let entrySlot: usize = 0;
export let entryColumn: usize = 0;
export let entryLocal: usize = 0;
export let blockCells: usize = 0;
export let blockWindows: usize = 0;
export let blockPanel: usize = 0;
export let windowColumn: usize = 0;
export let envelope: usize = 0;
export let rowStart: usize = 0;

// The Hessian, factored in place.
export let panels: usize = 0;
export let dense: usize = 0;
export let reciprocals: usize = 0;
