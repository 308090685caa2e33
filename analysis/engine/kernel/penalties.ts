// AssemblyScript. The ridges, and the penalties on combinations of parameters.
import { addProduct, bytes, real, total, whole } from "./memory";
import {
  centres,
  dense,
  denseStart,
  parameterCount,
  penaltyCoefficient,
  penaltyCount,
  penaltyPosition,
  penaltyStart,
  penaltyTarget,
  penaltyWeights,
  ridges,
} from "./state";
import { entryOf } from "./tiles";

function add(target: usize, amount: f64): void {
  store<f64>(target, load<f64>(target) + amount);
}

/** Returns half the ridges' part of the objective, and sets the gradient to that of this half. */
export function applyRidges(x: usize, gradient: usize): f64 {
  let sum = f64x2.splat(0);
  for (let k: usize = 0, end = bytes(parameterCount), centre = centres, ridge = ridges; k < end; k += 16) {
    const distance = f64x2.sub(v128.load(x + k), v128.load(centre + k));
    const pull = f64x2.mul(v128.load(ridge + k), distance);
    v128.store(gradient + k, pull);
    sum = addProduct(sum, pull, distance);
  }
  return total(sum) / 2;
}

/** The same for the penalties, which add to the gradient. */
export function applyPenalties(x: usize, gradient: usize): f64 {
  let sum: f64 = 0;
  for (let penalty = 0; penalty < penaltyCount; penalty++) {
    const first = whole(penaltyStart, penalty);
    const end = whole(penaltyStart, penalty + 1);
    let excess = -real(penaltyTarget, penalty);
    for (let e = first; e < end; e++) excess += real(penaltyCoefficient, e) * real(x, whole(penaltyPosition, e));
    const pull = real(penaltyWeights, penalty) * excess;
    for (let e = first; e < end; e++)
      add(gradient + bytes(whole(penaltyPosition, e)), pull * real(penaltyCoefficient, e));
    sum += pull * excess;
  }
  return sum / 2;
}

/** Adds the penalties to the dense matrix, but for those that touch a model's block. Their positions are in order. */
export function assemblePenalties(): void {
  const positions = penaltyPosition;
  const coefficients = penaltyCoefficient;
  const start = denseStart;
  for (let penalty = 0; penalty < penaltyCount; penalty++) {
    const first = whole(penaltyStart, penalty);
    for (let a = first; a < whole(penaltyStart, penalty + 1) && whole(positions, first) >= start; a++) {
      const target = entryOf(dense, whole(positions, a) - start, -start);
      const scale = real(penaltyWeights, penalty) * real(coefficients, a);
      for (let b = first; b <= a; b++) add(target + 4 * bytes(whole(positions, b)), scale * real(coefficients, b));
    }
  }
}
