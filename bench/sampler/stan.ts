import { diagnose } from "../../analysis/sampler/diagnostics.ts";
import { anchorsOf, type Panel } from "../../analysis/study/index.ts";
import { runPython } from "../peers.ts";

/** Stan's chains under each metric. One under `dense_e` costs as much as several under `diag_e`. */
export const STAN_CHAINS = { diag_e: 4, dense_e: 2 };
/** Stan's defaults. */
const [WARM_UP, DRAWS] = [1000, 1000];

export interface Efficiency {
  /** The least bulk effective sample size of any model's index. */
  effective: number;
  seconds: number;
  stepsPerDraw: number;
  divergences: number;
}

export function sampleWithStan(panel: Panel, metric: keyof typeof STAN_CHAINS): Efficiency {
  const anchors = anchorsOf(panel);
  const data = {
    ...{ N: panel.size, M: panel.models.length, B: panel.benchmarks.length, y: [...panel.score] },
    model_of: Array.from(panel.model, (i) => i + 1),
    benchmark_of: Array.from(panel.benchmark, (j) => j + 1),
    ...{ low_anchor: anchors[0] + 1, high_anchor: anchors[1] + 1 },
  };
  const args = [metric, STAN_CHAINS[metric], WARM_UP, DRAWS].map(String);
  const { index, ...cost } = JSON.parse(runPython("stan_index.py", args, JSON.stringify(data)));
  const free = (index as number[][]).filter((_, model) => !anchors.includes(model));
  return {
    ...cost,
    effective: Math.min(...free.map((own) => diagnose(Float32Array.from(own), STAN_CHAINS[metric]).bulk)),
  };
}
