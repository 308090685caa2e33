import { connectedGroups } from "../../core/groups.ts";
import type { Draws } from "../../core/random.ts";
import { dateOf, FIRST_MODEL_YEAR, type SampleBenchmark, type SampleModel, UNIT } from "./cast.ts";

/** A model that was run on a benchmark. */
export interface Run {
  model: SampleModel;
  benchmark: SampleBenchmark;
  /** Years from the benchmark's release to the model's. */
  gap: number;
}

const FEWEST_BENCHMARKS = 4;
const FEWEST_MODELS = 6;
const YEAR_MS = 365.25 * 86_400_000;

/** Who is run on what. The choice never looks at noise or at planted effects, so it biases no estimate. */
export function scheduleRuns(models: SampleModel[], benchmarks: SampleBenchmark[], random: Draws): Run[] {
  // Adding Gumbel noise to log weights and taking the largest samples without replacement.
  const appeal = models.map((model) =>
    benchmarks.map((each) => logWeight(model, each) - Math.log(-Math.log(random.uniform(model.key, 1 + each.key)))),
  );
  const chosen = models.map(({ key }) => {
    const wanted = key < 2 ? 22 : FEWEST_BENCHMARKS + Math.floor(-7.7 * Math.log(0.02 + 0.98 * random.uniform(key)));
    const count = Math.max(FEWEST_BENCHMARKS, Math.min(wanted, Math.round(benchmarks.length * 0.6)));
    return new Set(largest(appeal[key], count));
  });
  for (const { key } of benchmarks) {
    const column = appeal.map((row) => row[key]);
    for (const model of largest(column, FEWEST_MODELS)) chosen[model].add(key);
  }

  const links = models.flatMap(({ key }) =>
    [...chosen[key]].map((each) => ({ model: `${key}`, benchmark: `${each}` })),
  );
  const [main, ...apart] = connectedGroups(links);
  for (const group of apart) chosen[Number(group.models[0])].add(Number(main.benchmarks[0]));

  const released = benchmarks.map(({ year }) => Date.parse(dateOf(year)));
  return models.flatMap((model) => {
    const time = Date.parse(dateOf(model.year));
    return [...chosen[model.key]].map((key) => ({
      model,
      benchmark: benchmarks[key],
      gap: (time - released[key]) / YEAR_MS,
    }));
  });
}

/** Models are run on the benchmarks of their own era, and seldom on one far too easy or too hard for them. */
function logWeight(model: SampleModel, benchmark: SampleBenchmark): number {
  const heyday = Math.max(benchmark.year, FIRST_MODEL_YEAR) + 0.1;
  const logit = (benchmark.slope * (model.ability - benchmark.difficulty)) / UNIT;
  return Math.log(benchmark.popularity) - ((model.year - heyday) / 1.1) ** 2 - (logit / 1.9) ** 4;
}

function largest(values: number[], count: number): number[] {
  return [...values.keys()].sort((a, b) => values[b] - values[a]).slice(0, count);
}
