import { draws, fractionalYear, logistic, logit, mergedName, range } from "eci-report/study";
import { resolveSettings } from "../../analysis/config/resolve.ts";
import { configSchema } from "../../analysis/config/schema.ts";
import { generateSample, type Sample, type SampleOptions } from "../../analysis/data/sample.ts";
import { prepareInjection, realContrast, tailsOf } from "../../analysis/studies/simulation/injected.ts";
import { headlineOf } from "../../analysis/studies/steps/headline.ts";

/** A leaderboard whose focus lab has a step, or a parabola that falls by `curve` points a squared year, or both. */
export interface Planted extends SampleOptions {
  curve?: number;
}

/** The parabola's top. The lab falls behind on the benchmarks after it, which are those of most pre cells. */
const BEST_YEAR = 2022;

export function plant({ curve = 0, ...options }: Planted): Sample {
  const [sample, means] = [options, { ...options, noiseSd: 0 }].map((one) =>
    generateSample({ ...one, rawRows: false }),
  );
  const { truth, snapshot, dataset } = sample;
  const { settings } = resolveSettings(configSchema.parse({}), snapshot.cells, { dataset });
  const cells = snapshot.cells.map((cell, index) => {
    if (mergedName(cell.lab, settings) !== truth.lab) return cell;
    const points = -curve * (fractionalYear(cell.benchmarkDate) - BEST_YEAR) ** 2;
    const mean = means.snapshot.cells[index].score;
    const moved = logistic(logit(mean) + (truth.benchmarks[cell.benchmark].slope * points) / truth.unit);
    return { ...cell, score: Math.min(Math.max(cell.score + moved - mean, 0), 1) };
  });
  return { ...sample, snapshot: { ...snapshot, cells } };
}

export interface Injected {
  /** The contrast with steps alone, and beside the labs' parabolas. */
  alone: number;
  beside: number;
  /** Whether the study rules each account out at 5%. */
  rejects: Record<"step" | "curve", boolean>;
}

/** The injection study on one simulated leaderboard, without drift. */
export function inject(planted: Planted, seed: number, count: number): Injected {
  const { snapshot, dataset } = plant({ ...planted, noiseSeed: seed });
  const { settings } = resolveSettings(configSchema.parse({}), snapshot.cells, { dataset });
  const headline = headlineOf({ snapshot, settings });
  const beside = realContrast(headline, "plain", "quadratic");
  const [step, curve] = (["step", "curve"] as const).map((world) => {
    const simulate = prepareInjection(headline, "plain", { world, design: "quadratic" });
    const found = range(count).map((r) => simulate(draws(seed, "signs", r)));
    return tailsOf(found, beside);
  });
  const rejects = { step: step.low.value <= 0.05, curve: curve.high.value <= 0.05 };
  return { alone: realContrast(headline, "plain", "step"), beside, rejects };
}
