// AssemblyScript. The objective and first derivatives, over all strips.
import { whole } from "./memory";
import { applyPenalties, applyRidges } from "./penalties";
import { fillPulls, measureLoss, predict, spread } from "./predict";
import { columnCount, columnRole, columnSlot, placeStride, stripCount } from "./state";
import {
  accumulate,
  addSum,
  coefficientsOf,
  extentOf,
  fill,
  LOSS_SLOPE,
  MIXED,
  PRECISION,
  PULLS,
  positionsOf,
  row,
  scatter,
  sizeOf,
  startOf,
  uniformOffset,
  uses,
  VALUES,
  ZEROS,
} from "./strip";

/** Returns half the objective at x, and writes its gradient and the fitted scores. */
export function evaluate(x: usize, gradient: usize): f64 {
  let half = applyRidges(x, gradient);
  for (let strip = 0; strip < stripCount; strip++) {
    const at = startOf(strip);
    const size = sizeOf(strip);
    predict(x, strip);
    half += measureLoss(at, size);
    fillPulls(at, size);
    for (let column = 0; column < columnCount; column++) {
      const pulls = row(PULLS, whole(columnSlot, column));
      const coefficients = coefficientsOf(column, at);
      const extent = extentOf(column, strip);
      if (whole(columnRole, column) >= MIXED) scatter(gradient, positionsOf(column, at), pulls, coefficients, extent);
      else addSum(gradient + uniformOffset(column, strip), pulls, coefficients, extent);
    }
  }
  return half + applyPenalties(x, gradient);
}

/** Writes, by place, the gradient of each cell's own loss at x times `direction`. */
export function cellGradients(x: usize, direction: usize, out: usize): void {
  memory.fill(out, 0, placeStride);
  for (let strip = 0; strip < stripCount; strip++) {
    const at = startOf(strip);
    const size = sizeOf(strip);
    predict(x, strip);
    measureLoss(at, size);
    fillPulls(at, size);
    spread(direction, 0, strip);
    for (let slot = 0; slot < 8; slot++)
      if (uses(slot)) accumulate(out + at, row(VALUES, slot), row(PULLS, slot), size);
  }
}

/** Writes, by slot and place, the derivative of each fitted score at x. The precision has none. */
export function slotDerivatives(x: usize, out: usize): void {
  for (let strip = 0; strip < stripCount; strip++) {
    const at = startOf(strip);
    const size = sizeOf(strip);
    predict(x, strip);
    fill(LOSS_SLOPE, 1, size);
    fillPulls(at, size);
    for (let slot = 0; slot < 8; slot++) {
      if (uses(slot)) memory.copy(out + slot * placeStride + at, slot === PRECISION ? ZEROS : row(PULLS, slot), size);
    }
  }
}
