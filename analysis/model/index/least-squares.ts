import type { Draws } from "../../core/random.ts";
import { parameters } from "../../engine/solve.ts";
import { type Fit, indexOf, refit } from "../fit.ts";
import { cellsByModel } from "../panel.ts";
import { type Interval, intervalOf } from "./interval.ts";
import { rescale, scaleOfDraws } from "./scale.ts";

/** What refits the capabilities after drawing each model's cells again, with replacement. */
export function prepareBootstrap(base: Fit): (random: Draws) => Float32Array {
  const { panel } = base.design;
  const cells = cellsByModel(panel);
  return (random) => {
    const weights = new Float64Array(panel.size);
    for (const [model, own] of cells.entries()) {
      const key = panel.modelKeys[model];
      for (let turn = 0; turn < own.length; turn++) weights[own[Math.floor(random.uniform(key, turn) * own.length)]]++;
    }
    return Float32Array.from(parameters(refit(base, { weights }), "capability"));
  };
}

/** Each model's index by least squares, with its percentile interval over the replicates. */
export function bootstrapIntervals(base: Fit, replicates: Float32Array[]): Interval[] {
  const { panel } = base.design;
  const capabilities = panel.models.map((_, model) => Float32Array.from(replicates, (own) => own[model]));
  const scale = scaleOfDraws(panel, capabilities);
  return Array.from(indexOf(base), (value, model) => ({ ...intervalOf(rescale(capabilities[model], scale)), value }));
}
