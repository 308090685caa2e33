// AssemblyScript. The Hessian of the loss, one pair of the design's columns at a time: each block's rows go to its
// panel, the rest to the dense lower triangle. A cell that a column skips adds 0, somewhere in the same matrix.
import { fillPair, prepareCurvature, SECONDS } from "./curvature";
import { panelAt } from "./eliminate";
import { bytes, whole } from "./memory";
import { fillPulls, measureLoss, predict } from "./predict";
import {
  blockCount,
  columnRole,
  dense,
  denseLength,
  denseStart,
  entryLocal,
  panels,
  placeStride,
  placeWidth,
  rowStart,
  slotStart,
  stripCount,
  usedSlots,
} from "./state";
import {
  addSum,
  coefficientsOf,
  extentOf,
  MIXED,
  multiply,
  positionsOf,
  ROW,
  scatter,
  sizeOf,
  startOf,
  uniformOffset,
} from "./strip";
import { entryOf } from "./tiles";

/** The second derivatives times the coefficients of a pair's first column, and where each cell's product goes. */
const SCALED = memory.data(ROW, 64);
const OFFSETS = memory.data(ROW / 2, 64);

/** The offsets among the panels of a column's entries in one of the blocks' own rows. */
function panelOffsets(own: i32, column: i32, at: usize, size: usize): usize {
  const locals = entryLocal + ((column * placeStride + at) >> 1);
  if (own === 0) return locals;
  const rows = i32x4.splat(own);
  for (let k: usize = 0, widths = placeWidth + (at >> 1); k < size >> 1; k += 16) {
    v128.store(k, i32x4.add(v128.load(locals + k), i32x4.mul(rows, v128.load(widths + k))), OFFSETS);
  }
  return OFFSETS;
}

/** The offsets in the dense matrix at which two columns' parameters meet. */
function denseOffsets(left: usize, right: usize, size: usize): usize {
  const start = i32x4.splat(bytes(denseStart) as i32);
  for (let k: usize = 0, starts = rowStart; k < size >> 1; k += 16) {
    const p = i32x4.sub(v128.load(left + k), start);
    const q = i32x4.sub(v128.load(right + k), start);
    const rows = i32x4.shr_u(i32x4.max_u(p, q), 1);
    let at = v128.load32_zero(starts + i32x4.extract_lane(rows, 0));
    at = v128.load32_lane(starts + i32x4.extract_lane(rows, 1), at, 1);
    at = v128.load32_lane(starts + i32x4.extract_lane(rows, 2), at, 2);
    at = v128.load32_lane(starts + i32x4.extract_lane(rows, 3), at, 3);
    v128.store(k, i32x4.add(at, i32x4.shl(i32x4.min_u(p, q), 2)), OFFSETS);
  }
  return OFFSETS;
}

/** Adds `SCALED` times column b where the parameters of a and b meet. */
function addPair(a: i32, b: i32, strip: i32): void {
  const at = startOf(strip);
  const size = min(extentOf(a, strip), extentOf(b, strip));
  const ofA = whole(columnRole, a);
  const ofB = whole(columnRole, b);
  const right = coefficientsOf(b, at);
  if (ofA >= 0 && (ofB < 0 || ofA <= ofB)) scatter(panels, panelOffsets(ofA, b, at, size), SCALED, right, size);
  else if (ofB >= 0) scatter(panels, panelOffsets(ofB, a, at, size), SCALED, right, size);
  else if (ofA === MIXED || ofB === MIXED) {
    scatter(dense, denseOffsets(positionsOf(a, at), positionsOf(b, at), size), SCALED, right, size);
  } else {
    const p = ((uniformOffset(a, strip) as i32) >> 3) - denseStart;
    const q = ((uniformOffset(b, strip) as i32) >> 3) - denseStart;
    addSum(entryOf(dense, max(p, q), min(p, q)), SCALED, right, size);
  }
}

/** Adds the pairs of columns in the slots s ≤ t. */
function addSlots(s: i32, t: i32, strip: i32): void {
  fillPair(s, t, sizeOf(strip));
  for (let a = whole(slotStart, t); a < whole(slotStart, t + 1); a++) {
    multiply(SCALED, SECONDS, coefficientsOf(a, startOf(strip)), extentOf(a, strip));
    for (let b = whole(slotStart, s); b < whole(slotStart, s + 1) && b <= a; b++) addPair(a, b, strip);
  }
}

export function assemble(x: usize, exact: bool): void {
  memory.fill(panels, 0, panelAt(blockCount) - panels);
  memory.fill(dense, 0, bytes(denseLength));
  for (let strip = 0; strip < stripCount; strip++) {
    const at = startOf(strip);
    const size = sizeOf(strip);
    predict(x, strip);
    measureLoss(at, size);
    if (exact) fillPulls(at, size);
    prepareCurvature(exact, at, size);
    for (let later = usedSlots; later !== 0; later &= later - 1) {
      for (let rest = later; rest !== 0; rest &= rest - 1) addSlots(ctz(later), ctz(rest), strip);
    }
  }
}
