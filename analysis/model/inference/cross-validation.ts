import { draws } from "../../core/random.ts";
import { type Fit, refit } from "../fit.ts";
import { byCell, type Panel } from "../panel.ts";

export const FOLDS = 10;

/** Each cell's fold in one partition, counted from 0. The draw is keyed by the cell's names, and every study shares it. */
export function foldsOf({ settings, cellKeys }: Panel, partition = 0): Uint8Array {
  const random = draws(settings.seed, "folds", partition);
  return Uint8Array.from(cellKeys, (key) => Math.floor(FOLDS * random.uniform(key)));
}

/**
 * The sum of squared errors on each fold when it is held out. Held-out cells get no weight, so the parameters, the
 * groups and the centring stay those of `full`, from which each fold starts.
 */
export function heldOutErrors(full: Fit, folds: Uint8Array): number[] {
  return Array.from({ length: FOLDS }, (_, fold) => {
    const weights = byCell(full.design.panel, (cell) => (folds[cell] === fold ? 0 : (full.weights?.[cell] ?? 1)));
    const { fitted } = refit(full, { weights });
    let sum = 0;
    for (let cell = 0; cell < fitted.length; cell++)
      if (folds[cell] === fold) sum += (fitted[cell] - full.scores[cell]) ** 2;
    return sum;
  });
}
