// AssemblyScript. The Hessian of the loss: each block's rows go to its panel, the rest to the dense lower triangle.
import { rowOf } from "./cholesky";
import { panelAt, panelWidth } from "./eliminate";
import { bytes, real, setReal, whole } from "./memory";
import { ABILITY, CURVE, LOADING, OFFSET, PRECISION, row, SHORTFALL, SLOPE, STEEPNESS, uses } from "./slots";
import {
  blockCells,
  blockCount,
  cellStart,
  dense,
  denseLength,
  entryCoefficient,
  entryColumn,
  entryLocal,
  entrySlot,
  fitted,
  logistic,
  lossCross,
  lossCurvature,
  lossSlope,
  panels,
  precisionCurvature,
  pulls,
  usedSlots,
  values,
} from "./state";

/** One cell's second derivatives, slot by slot. */
const TABLE = memory.data(8 * 8 * 8, 16);
/** The derivative of the logistic's argument in each slot. */
const FIRST = memory.data(8 * 8, 16);

function setPair(s: i32, t: i32, value: f64): void {
  setReal(TABLE, s * 8 + t, value);
  setReal(TABLE, t * 8 + s, value);
}

function addPair(s: i32, t: i32, value: f64): void {
  setPair(s, t, real(TABLE, s * 8 + t) + value);
}

/** `residualShare` is 1 for the exact Hessian, and 0 for Gauss-Newton's, which drops the terms in the residual. */
function fillTable(cell: i32, residualShare: f64): void {
  const sigma = real(logistic, cell);
  const rise = real(fitted, cell) * (1 - sigma);
  const residual = residualShare * real(lossSlope, cell);
  const outer = real(lossCurvature, cell);
  const curvature = rise * (outer * rise + residual * (1 - 2 * sigma));
  const ability = real(row(values, ABILITY), cell);
  const slope = real(row(values, SLOPE), cell);

  if (usedSlots < 1 << LOADING) {
    setPair(ABILITY, ABILITY, curvature * slope * slope);
    setPair(ABILITY, SLOPE, curvature * slope * ability + residual * rise);
    setPair(SLOPE, SLOPE, curvature * ability * ability);
    setPair(OFFSET, ABILITY, curvature * slope);
    setPair(OFFSET, SLOPE, curvature * ability);
    setPair(OFFSET, OFFSET, curvature);
    return;
  }

  const steepness = uses(STEEPNESS) ? real(row(values, STEEPNESS), cell) : 1;
  const loading = uses(LOADING) ? real(row(values, LOADING), cell) : 0;
  const curve = uses(LOADING) ? real(row(values, CURVE), cell) : 0;
  const offset = uses(OFFSET) ? real(row(values, OFFSET), cell) : 0;
  setReal(FIRST, ABILITY, steepness * slope);
  setReal(FIRST, SLOPE, steepness * ability);
  setReal(FIRST, OFFSET, steepness);
  setReal(FIRST, LOADING, steepness * slope * curve);
  setReal(FIRST, CURVE, steepness * slope * loading);
  setReal(FIRST, STEEPNESS, steepness * (slope * ability + offset));
  const inner = 32 - clz(usedSlots & ((1 << SHORTFALL) - 1));
  for (let s = 0; s < inner; s++) {
    const factor = f64x2.splat(curvature * real(FIRST, s));
    for (let t = 0; t < 6; t += 2) v128.store(TABLE + bytes(s * 8 + t), f64x2.mul(factor, v128.load(FIRST + bytes(t))));
  }
  const pull = residual * rise;
  addPair(ABILITY, SLOPE, pull * steepness);
  if (uses(LOADING)) {
    addPair(LOADING, SLOPE, pull * steepness * curve);
    addPair(CURVE, SLOPE, pull * steepness * loading);
    addPair(LOADING, CURVE, pull * steepness * slope);
  }
  if (uses(STEEPNESS)) for (let s = 0; s <= STEEPNESS; s++) addPair(STEEPNESS, s, pull * real(FIRST, s));
  if (uses(SHORTFALL)) {
    const cross = -sigma * (outer * rise + residual * (1 - sigma));
    for (let s = 0; s < inner; s++) setPair(SHORTFALL, s, cross * real(FIRST, s));
    setPair(SHORTFALL, SHORTFALL, outer * sigma * sigma);
  }
  if (uses(PRECISION)) {
    const cross = real(lossCross, cell) + residual;
    for (let s = 0; s < inner; s++) setPair(PRECISION, s, cross * rise * real(FIRST, s));
    setPair(PRECISION, SHORTFALL, -cross * sigma);
    setPair(PRECISION, PRECISION, real(precisionCurvature, cell) + residualShare * real(row(pulls, PRECISION), cell));
  }
}

/** Adds entry e's products with the entries from `first` to before `end` to the row at `target`. */
function addProducts(target: usize, places: usize, e: i32, first: i32, end: i32): void {
  const coefficients = entryCoefficient;
  const slots = entrySlot;
  const coefficient = real(coefficients, e);
  const table = TABLE + bytes(whole(slots, e) * 8);
  for (let f = first; f < end; f++) {
    const at = target + bytes(whole(places, f));
    store<f64>(at, load<f64>(at) + coefficient * real(coefficients, f) * real(table, whole(slots, f)));
  }
}

export function assemble(exact: bool): void {
  memory.fill(panels, 0, panelAt(blockCount) - panels);
  memory.fill(dense, 0, bytes(denseLength));
  const columns = entryColumn;
  const locals = entryLocal;
  for (let block = 0; block < blockCount; block++) {
    const panel = panelAt(block);
    const width = panelWidth(block);
    for (let cell = whole(blockCells, block); cell < whole(blockCells, block + 1); cell++) {
      if (real(lossCurvature, cell) === 0) continue;
      fillTable(cell, exact ? 1 : 0);
      const end = whole(cellStart, cell + 1);
      let e = whole(cellStart, cell);
      for (; e < end && whole(columns, e) < 0; e++) {
        inline.always(addProducts(panel + bytes(whole(locals, e) * width), locals, e, e, end));
      }
      for (const first = e; e < end; e++) {
        inline.always(addProducts(rowOf(dense, whole(columns, e)), columns, e, first, e + 1));
      }
    }
  }
}
