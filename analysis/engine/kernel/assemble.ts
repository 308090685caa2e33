// AssemblyScript. The Hessian of the loss, one pair of the design's columns at a time: each block's rows go to its
// panel, the rest to the dense lower triangle.
import { fillPair, prepareCurvature } from "./curvature";
import { panelAt } from "./eliminate";
import { bytes, whole } from "./memory";
import { uses } from "./slots";
import {
  blockCount,
  blockSize,
  cellWidth,
  columnCount,
  columnSlot,
  dense,
  denseLength,
  denseStart,
  entryCoefficient,
  entryLocal,
  entryPosition,
  panels,
  rowStart,
  seconds,
  slotStride,
} from "./state";

// A cell that a column skips adds 0, somewhere in the same matrix. Neighbouring cells often add to one entry, and would
// wait for each other, so each turn of the loops takes two cells from each half.

/** Adds two numbers, each at its own address. */
function scatter(pair: v128, first: usize, second: usize): void {
  store<f64>(first, load<f64>(first) + f64x2.extract_lane(pair, 0));
  store<f64>(second, load<f64>(second) + f64x2.extract_lane(pair, 1));
}

function productAt(k: usize, left: usize, right: usize, second: usize): v128 {
  return f64x2.mul(f64x2.mul(v128.load(left + k), v128.load(right + k)), v128.load(second + k));
}

/** For a model's own column a, and any column b from it on. */
function addToPanels(a: i32, b: i32): void {
  const left = entryCoefficient + a * slotStride;
  const right = entryCoefficient + b * slotStride;
  const locals = entryLocal + b * (slotStride >> 1);
  const base = i32x4.splat(panels as i32);
  const own = i32x4.splat(a);
  for (let k: usize = 0, half = slotStride >> 1, widths = cellWidth, second = seconds; k < half; k += 16) {
    const near = k >> 1;
    const far = (k + half) >> 1;
    const rows = i32x4.mul(own, inline.always(halves(widths + near, widths + far)));
    const at = i32x4.add(i32x4.add(base, rows), inline.always(halves(locals + near, locals + far)));
    inline.always(
      scatter(inline.always(productAt(k, left, right, second)), i32x4.extract_lane(at, 0), i32x4.extract_lane(at, 1)),
    );
    inline.always(
      scatter(
        inline.always(productAt(k + half, left, right, second)),
        i32x4.extract_lane(at, 2),
        i32x4.extract_lane(at, 3),
      ),
    );
  }
}

function halves(near: usize, far: usize): v128 {
  return v128.load64_lane(far, v128.load64_zero(near), 1);
}

function addToDense(a: i32, b: i32): void {
  const left = entryCoefficient + a * slotStride;
  const right = entryCoefficient + b * slotStride;
  const ofLeft = entryPosition + a * (slotStride >> 1);
  const ofRight = entryPosition + b * (slotStride >> 1);
  const base = i32x4.splat((dense - bytes(denseStart)) as i32);
  const starts = i32x4.splat((rowStart - (bytes(denseStart) >> 1)) as i32);
  for (let k: usize = 0, half = slotStride >> 1, second = seconds; k < half; k += 16) {
    const p = inline.always(halves(ofLeft + (k >> 1), ofLeft + ((k + half) >> 1)));
    const q = inline.always(halves(ofRight + (k >> 1), ofRight + ((k + half) >> 1)));
    const rows = i32x4.add(starts, i32x4.shr_u(i32x4.max_u(p, q), 1));
    const at = i32x4.add(base, i32x4.min_u(p, q));
    inline.always(
      scatter(
        inline.always(productAt(k, left, right, second)),
        load<u32>(i32x4.extract_lane(rows, 0)) + i32x4.extract_lane(at, 0),
        load<u32>(i32x4.extract_lane(rows, 1)) + i32x4.extract_lane(at, 1),
      ),
    );
    inline.always(
      scatter(
        inline.always(productAt(k + half, left, right, second)),
        load<u32>(i32x4.extract_lane(rows, 2)) + i32x4.extract_lane(at, 2),
        load<u32>(i32x4.extract_lane(rows, 3)) + i32x4.extract_lane(at, 3),
      ),
    );
  }
}

export function assemble(exact: bool): void {
  memory.fill(panels, 0, panelAt(blockCount) - panels);
  memory.fill(dense, 0, bytes(denseLength));
  prepareCurvature(exact);
  for (let t = 0; t < 8; t++) {
    for (let s = 0; s <= t && uses(t); s++) {
      let isFilled = false;
      for (let b = 0; b < columnCount; b++) {
        for (let a = 0; a <= b; a++) {
          const ofA = whole(columnSlot, a);
          const ofB = whole(columnSlot, b);
          if (min(ofA, ofB) !== s || max(ofA, ofB) !== t) continue;
          if (!isFilled) fillPair(s, t);
          isFilled = true;
          if (a < blockSize) addToPanels(a, b);
          else addToDense(a, b);
        }
      }
    }
  }
}
