// AssemblyScript. The sizes and addresses of the problem in memory; `workspace.ts` sets them by name.

export const cellCount: i32 = 0;
/** Bytes from one slot's row of cells to the next. Rows are padded to an even count. */
export const slotStride: usize = 0;
/** One bit for each slot that the model uses. */
export const usedSlots: i32 = 0;
export const parameterCount: i32 = 0;
export const blockCount: i32 = 0;
export const blockSize: i32 = 0;
/** The position of the first parameter that is not in a block. */
export const denseStart: i32 = 0;
/** The order of the dense matrix, padded to a multiple of 4. */
export const denseSize: i32 = 0;

// By slot and cell.
export const constants: usize = 0;
export const values: usize = 0;
export const pulls: usize = 0;

// By cell.
export const scores: usize = 0;
export const weights: usize = 0;
export const logistic: usize = 0;
export const fitted: usize = 0;
export const lossSlope: usize = 0;
export const lossCurvature: usize = 0;
export const lossCross: usize = 0;
export const precisionCurvature: usize = 0;

// By parameter.
export const ridges: usize = 0;
export const centres: usize = 0;
export const lower: usize = 0;
export const upper: usize = 0;
export const diagonal: usize = 0;

// The design, once by parameter and once by cell; see `Layout`.
export const parameterStart: usize = 0;
export const parameterTarget: usize = 0;
export const parameterCoefficient: usize = 0;
export const cellStart: usize = 0;
export const entryCoefficient: usize = 0;
export const entrySlot: usize = 0;
export const entryColumn: usize = 0;
export const entryLocal: usize = 0;
export const blockCells: usize = 0;
export const blockWindows: usize = 0;
export const blockPanel: usize = 0;
export const windowColumn: usize = 0;
export const envelope: usize = 0;

// The Hessian, factored in place.
export const panels: usize = 0;
export const dense: usize = 0;
export const reciprocals: usize = 0;
