import {
  baseModel,
  contrastOf,
  criticalValue,
  draws,
  type Estimate,
  type Fit,
  fit,
  headlineFit,
  isUnavailable,
  mergedLabs,
  panelOf,
  range,
  type Structure,
  simulatedP,
} from "eci-report/study";
import { resolveSettings } from "../../analysis/config/resolve.ts";
import { configSchema } from "../../analysis/config/schema.ts";
import { generateSample, type SampleOptions } from "../../analysis/data/sample.ts";
import {
  labStatistics,
  permutationP,
  prepareRelabelling,
  prepareShuffle,
  type Shuffled,
} from "../../analysis/studies/simulation/label-permutation.ts";
import {
  clusteredEstimates,
  type Interval,
  percentileInterval,
  refitResample,
  resamplePanel,
  studentisedInterval,
} from "../../analysis/studies/simulation/pairs-bootstrap.ts";
import {
  compareWild,
  observedT,
  prepareWild,
  type WildTest,
  wildP,
} from "../../analysis/studies/simulation/wild-bootstrap.ts";

/** A leaderboard to simulate, and the structure to fit to it. */
export interface World extends SampleOptions {
  step: number;
  structure: Structure;
}

/** One simulated data set, fitted. */
export interface Trial {
  world: World;
  seed: number;
  base: Fit;
  steps: Fit;
}

const LEVEL = 0.05;

/** The data sets of a world share their models, benchmarks and truth, and differ in their noise. */
export function simulate(world: World, seed: number): Trial {
  const { snapshot, dataset } = generateSample({ ...world, noiseSeed: seed, rawRows: false });
  const { settings } = resolveSettings(configSchema.parse({}), snapshot.cells, { dataset });
  const panel = panelOf(snapshot.cells, settings);
  const base = fit(baseModel(panel));
  return { world, seed, base, steps: headlineFit(panel, world.structure, base) };
}

/** As in a study, replicates that the method discards are left out. */
function replicate<T>(count: number, run: (r: number) => T): T[] {
  return range(count).flatMap((r) => {
    try {
      return [run(r)];
    } catch (error) {
      if (isUnavailable(error)) return [];
      throw error;
    }
  });
}

/** No other lab has a planted step, so the true contrast is the true step. */
export function recover({ world, steps }: Trial): Record<"step" | "contrast", Estimate & { covers: boolean }> {
  const { focus, contrast } = contrastOf(steps);
  const covers = ({ value, se }: Estimate): boolean => Math.abs(value - world.step) <= criticalValue(LEVEL) * se;
  return { step: { ...focus, covers: covers(focus) }, contrast: { ...contrast, covers: covers(contrast) } };
}

/** Whether the pairs bootstrap's intervals for the contrast hold the truth. */
export function pairsCover(
  { world, seed, steps }: Trial,
  count: number,
): { percentile: boolean; studentised: boolean; widths: number[] } {
  const replicates = replicate(count, (r) => {
    const resample = resamplePanel(steps.design.panel, draws(seed, "pairs", r));
    return refitResample(resample, world.structure, steps).contrast;
  });
  const covers = ({ low, high }: Interval): boolean => low.value <= world.step && world.step <= high.value;
  const intervals = [
    percentileInterval(replicates),
    studentisedInterval(clusteredEstimates(steps).contrast, replicates),
  ];
  const [percentile, studentised] = intervals.map(covers);
  return { percentile, studentised, widths: intervals.map(({ low, high }) => high.value - low.value) };
}

export function normalRejects({ steps }: Trial): boolean {
  return Math.abs(contrastOf(steps).contrast.z) >= criticalValue(LEVEL);
}

export function wildRejects({ seed, steps }: Trial, count: number, variant: Partial<WildTest> = {}): boolean {
  const test: WildTest = { target: "contrast", by: "model", ...variant };
  const run = prepareWild(steps, test);
  const replicates = replicate(count, (r) => run(draws(seed, "wild", r)));
  const outcome = compareWild(observedT(steps, test), replicates);
  return (test.corrected ? simulatedP(outcome.hits, replicates.length) : wildP(outcome)).value <= LEVEL;
}

/** For the focus lab named in advance, and for whichever lab stands out most. */
export function permutationRejects(
  { world, seed, base, steps }: Trial,
  count: number,
  shuffled: Shuffled = "models",
): { named: boolean; picked: boolean } {
  const { panel } = base.design;
  const [shuffle, relabel] = [prepareShuffle(panel, shuffled), prepareRelabelling(base, world.structure)];
  const shuffles = replicate(count, (r) => relabel(shuffle(draws(seed, "shuffle", r))));
  const observed = labStatistics(steps, mergedLabs(panel));
  const [own, largest] = [shuffles.map(({ z }) => Math.abs(z)), shuffles.map(({ maxAbsZ }) => maxAbsZ)];
  return {
    named: permutationP(Math.abs(observed.z), own).value <= LEVEL,
    picked: permutationP(observed.maxAbsZ, largest).value <= LEVEL,
  };
}
