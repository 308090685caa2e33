// AssemblyScript. The sizes and addresses of the problem in memory; `load-design.ts` and `workspace.ts` set them by name.

export let cellCount: i32 = 0;
export let stripCount: i32 = 0;
/** The bytes of one number for each place; see `cell-order.ts`. */
export let placeStride: usize = 0;
/** How many columns the design's terms have between them. */
export let columnCount: i32 = 0;
/** One bit for each slot that the model uses, and for each that has a constant. */
export let usedSlots: i32 = 0;
export let constantSlots: i32 = 0;
export let isBeta: bool = false;
export let penaltyCount: i32 = 0;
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

// By place.
export let scores: usize = 0;
export let weights: usize = 0;
export let fitted: usize = 0;

// By parameter.
export let ridges: usize = 0;
export let centres: usize = 0;
export let lower: usize = 0;
export let upper: usize = 0;
export let diagonal: usize = 0;

// The order of the cells and of the columns; see `cell-order.ts` and `layout.ts`.
export let placeOf: usize = 0;
export let stripStart: usize = 0;
export let modelOrder: usize = 0;
export let modelStart: usize = 0;
export let benchmarkSlot: usize = 0;
/** Each slot's first column, and the count of all. */
export let slotStart: usize = 0;
export let columnSlot: usize = 0;
export let columnRole: usize = 0;
/** By slot and place. */
export let constants: usize = 0;

// By column and place: the coefficient, the parameter's offset in a vector, and its offset among the panels.
export let entryCoefficient: usize = 0;
export let entryPosition: usize = 0;
export let entryLocal: usize = 0;
/** By strip and column, two numbers; see `extentOf` and `uniformOffset`. */
export let stripColumns: usize = 0;

// The shape of the Hessian; see `eliminate.ts` and `tiles.ts`.
/** By place: the offset from one row of its panel to the next. */
export let placeWidth: usize = 0;
export let blockWindows: usize = 0;
export let blockPanel: usize = 0;
export let windowOffset: usize = 0;
export let envelope: usize = 0;
/** For each row of the dense matrix, the offset at which its column 0 would stand. */
export let rowStart: usize = 0;

// The penalties' entries, end to end.
export let penaltyStart: usize = 0;
export let penaltyPosition: usize = 0;
export let penaltyCoefficient: usize = 0;
export let penaltyTarget: usize = 0;
export let penaltyWeights: usize = 0;

// The Hessian, factored in place.
export let panels: usize = 0;
export let dense: usize = 0;
export let reciprocals: usize = 0;
export let corners: usize = 0;
export let rough: usize = 0;
export let roughVector: usize = 0;
export let benchmarkBlocks: usize = 0;
/** Room for the address of one tile for each four rows. */
export let tileList: usize = 0;
