import type { Cell, PublishedScore, RawResult, Snapshot, SourceKind } from "../core/cells.ts";
import { ReportError } from "../core/errors.ts";
import { compareCells, groupBy } from "../core/groups.ts";
import { compareText, hashText, NO_LAB } from "../core/names.ts";
import { type Draws, draws } from "../core/random.ts";
import type { Dataset } from "./dataset.ts";
import { type AffinityKind, drawAffinities, type Encounter } from "./sample/affinities.ts";
import { castBenchmarks, castModels, dateOf, FOCUS, LAB_NAMES, type SampleModel, UNIT } from "./sample/cast.ts";
import { describeSample } from "./sample/dataset.ts";
import { type Run, scheduleRuns } from "./sample/schedule.ts";

export interface SampleOptions {
  /** Decides the models, the benchmarks and who was run on what. */
  seed?: number;
  /** Decides the noise and the affinities alone, so that replicates share a design and a truth. */
  noiseSeed?: number;
  models?: number;
  benchmarks?: number;
  /** The lab whose models gain `step` index points on benchmarks released before them. */
  lab?: string;
  step?: number;
  /** The size of the drifts planted on every fifth benchmark, in index points a year. */
  drift?: number;
  /**
   * `independent` is what least squares assumes: one variance for every cell. `realistic` is larger for middling
   * scores and differs by benchmark. `clustered` is independent noise plus a tilt that a model's cells share.
   */
  noise?: "independent" | "realistic" | "clustered";
  /** The standard deviation of each lab's affinity for each benchmark, in index points. By default there are none. */
  affinity?: number;
  /**
   * `lasting` affinities are normal, and the same for all of a lab's models. With `fading` ones, the correlation between
   * two models falls to 1/e in a year. `heavy-tailed` ones last, and have Student's t with three degrees of freedom.
   */
  affinityKind?: AffinityKind;
  /** The noise's standard deviation, on scores from 0 to 1. */
  noiseSd?: number;
  rawRows?: boolean;
}

/** What was planted. A cell's mean is σ(slope · (ability + step · post + drift · centred gap + affinity − difficulty) / unit). */
export interface SampleTruth {
  lab: string;
  step: number;
  unit: number;
  abilities: Record<string, number>;
  benchmarks: Record<string, { difficulty: number; slope: number; drift: number }>;
}

export interface Sample {
  snapshot: Snapshot;
  truth: SampleTruth;
  dataset: Dataset;
}

/** What a report without data is built on. Real leaderboards have affinities of about this size. */
export const BUILT_IN_SAMPLE: SampleOptions = { affinity: 2 };

/** A size at which a whole analysis is quick. */
export const SMALL_SAMPLE = { models: 60, benchmarks: 16 };

/** A fictional leaderboard with known effects, by default of the size and shape of Epoch's. */
export function generateSample(options: SampleOptions = {}): Sample {
  const { seed = 1, noiseSeed = seed, lab = FOCUS, step = 2.5, drift = 5, noise = "realistic" } = options;
  const { models: modelCount = 270, benchmarks: benchmarkCount = 60, rawRows = true } = options;
  const { noiseSd = noise === "realistic" ? 0.07 : 0.05, affinity = 0, affinityKind = "lasting" } = options;
  if (!LAB_NAMES.includes(lab)) {
    throw new ReportError({ message: `The sample has no lab "${lab}".`, hint: `It has ${LAB_NAMES.join(", ")}.` });
  }
  if (modelCount < 6 || benchmarkCount < 4) throw new ReportError("A sample needs at least 6 models and 4 benchmarks.");

  const models = castModels(modelCount, draws(seed, "sample", "models"));
  const benchmarks = castBenchmarks(benchmarkCount, draws(seed, "sample", "benchmarks"));
  const runs = scheduleRuns(models, benchmarks, draws(seed, "sample", "runs"));
  const [noiseDraws, rowDraws] = [draws(noiseSeed, "sample", "noise"), draws(seed, "sample", "rows")];
  const driftOf = (key: number): number => (key % 10 === 3 ? -drift : key % 10 === 8 ? drift : 0) + 0;

  const cells = [...groupBy(runs, (run) => run.benchmark.name).values()].flatMap((group) => {
    const meanGap = group.reduce((sum, run) => sum + run.gap, 0) / group.length;
    const affinities = drawAffinities(group.map(encounterOf), affinityKind, draws(noiseSeed, "sample", "affinities"));
    return group.map((run, index): Cell => {
      const { model, benchmark, gap } = run;
      const overTime = (model.mergedLab === lab && gap > 0 ? step : 0) + driftOf(benchmark.key) * (gap - meanGap);
      const planted = overTime + affinity * affinities[index];
      const mean = 1 / (1 + Math.exp((-benchmark.slope * (model.ability + planted - benchmark.difficulty)) / UNIT));
      const results = drawResults(run, mean + noiseSd * drawNoise(run, mean, noise, noiseDraws), rowDraws);
      return {
        model: model.name,
        lab: model.lab,
        modelDate: dateOf(model.year),
        benchmark: benchmark.name,
        benchmarkDate: dateOf(benchmark.year),
        score: Math.min(1, Math.max(0, results[0].score)),
        sourceKind: results[0].sourceKind,
        ...(rawRows && { results }),
      };
    });
  });
  cells.sort(compareCells);

  return {
    snapshot: {
      cells,
      hasRawRows: rawRows,
      published: publish(models, draws(seed, "sample", "published")),
      rowsRead: cells.reduce((sum, cell) => sum + (cell.results?.length ?? 1), 0),
      dropped: [],
      notices: [],
    },
    truth: {
      lab,
      step,
      unit: UNIT,
      abilities: Object.fromEntries(models.map(({ name, ability }) => [name, ability])),
      benchmarks: Object.fromEntries(
        benchmarks.map(({ name, key, difficulty, slope }) => [name, { difficulty, slope, drift: driftOf(key) }]),
      ),
    },
    dataset: describeSample(benchmarks, cells),
  };
}

const keyOf = ({ model, benchmark }: Run): number => hashText(`${model.key} ${benchmark.key}`);

function encounterOf({ model, benchmark }: Run): Encounter {
  const owner = model.mergedLab === NO_LAB ? model.key : model.mergedLab;
  return { pair: `${owner} ${benchmark.key}`, model: model.key, time: model.year };
}

/** Rounded like a real table, which also hides the last-bit differences between JavaScript engines. */
const round = (value: number, digits: number): number => Number(value.toFixed(digits)) + 0;

/** A cell's noise, with a variance of about 1. */
function drawNoise(run: Run, mean: number, noise: SampleOptions["noise"], random: Draws): number {
  const own = random.normal(keyOf(run));
  if (noise === "independent") return own;
  if (noise === "clustered") return 0.8 * own + 0.6 * random.normal(run.model.key, 1) * Math.tanh(2 * run.gap);
  const dispersion = 0.7 + 0.15 * (run.benchmark.key % 5);
  return own * dispersion * Math.sqrt((mean * (1 - mean)) / 0.19);
}

/** The best result comes first and the others fall short of it, so that keeping the best adds no bias. */
function drawResults(run: Run, best: number, random: Draws): RawResult[] {
  const key = keyOf(run);
  const hasShots = run.benchmark.year < 2024;
  const count = Math.min(8, 1 + Math.floor(Math.log(random.uniform(key)) / Math.log(0.35)));
  let score = best;
  return Array.from({ length: count }, (_, index) => {
    const draw = (turn: number): number => random.uniform(key, 1 + 3 * index + turn);
    if (index > 0) score -= 0.001 + 0.04 * draw(0);
    const outsider: SourceKind = draw(1) < (hasShots ? 0.55 : 0.1) ? "developer" : "third-party";
    return {
      score: round(score, 5),
      sourceKind: run.benchmark.key % 5 < 2 ? "epoch" : outsider,
      shots: hasShots ? [0, 5, 5, null][Math.floor(4 * draw(2))] : null,
    };
  });
}

/** An index as its makers might have estimated it: the truth with some error, and exact at the anchors. */
function publish(models: SampleModel[], random: Draws): PublishedScore[] {
  return models
    .map(({ key, name, ability }) => {
      if (key < 2) return { model: name, eci: ability, low: null, high: null };
      const [eci, halfWidth] = [ability + 0.6 * random.normal(key), 1.5 + 2 * random.uniform(key)];
      return { model: name, eci: round(eci, 2), low: round(eci - halfWidth, 2), high: round(eci + halfWidth, 2) };
    })
    .sort((a, b) => compareText(a.model, b.model));
}
