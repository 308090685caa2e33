import { hashText } from "../core/names.ts";
import type { Grid } from "../engine/design.ts";
import { createKernel, type Kernel, roundUp } from "./kernel.ts";

/** The cells, sorted by model, with scores strictly between 0 and 1. */
export type Scores = Omit<Grid, "benchmarkOrder">;

/** Choices of coordinates. They change the sampler's speed, and not the posterior. */
export interface Frame {
  /** By benchmark: the capability at which its level is taken. */
  pivots: Float64Array;
  /** A weighted sum of the levels and one of the log slopes. Each, plus its offset, is standard normal. */
  gauges: { weights: Float64Array; offset: number }[];
}

export const FAMILIES = ["level", "log slope", "log precision"] as const;
export const HYPERPARAMETERS = ["median noise", "spread of the noises", "spread of the slopes"] as const;
/** The rows of a panel of the kernel's triangular matrices. */
export const PANEL = 16;

// biome-ignore format: one name a line would fill a page
type Arrays =
  | "x" | "gradient" | "z" | "pulled" | "cellStart" | "counts" | "pivots" | "gauge" | "cellModel" | "scores"
  | "cellScratch" | "benchmarkScratch" | "sharedScratch" | "centre" | "modelScale" | "coupling" | "upperPanels"
  | "lowerPanels";

/**
 * The posterior of the index. A point holds the capabilities, each of `FAMILIES` for every benchmark, and the logarithms
 * of the `HYPERPARAMETERS`. A cell's logit is level + slope × (capability − pivot).
 *
 * The model as stated makes difficulties and log slopes sum to zero, so that one ill-measured benchmark moves all else.
 * Here the origin and the unit are held by the well-measured ones instead, and the kernel adds the Jacobian of that
 * change. The index depends on neither origin nor unit, so its posterior is the same.
 */
export class Posterior {
  readonly cells: Scores;
  readonly keys: Uint32Array;
  readonly kernel: Kernel<Arrays>;
  /** Where each cell lies in the kernel's arrays. */
  readonly slots: Int32Array;

  constructor(cells: Scores) {
    const { models, benchmarks, model, benchmark, score, size } = cells;
    const ofBenchmarks = FAMILIES.flatMap((family) => benchmarks.map((name) => `${family}\n${name}`));
    this.cells = cells;
    this.keys = Uint32Array.from([...models, ...ofBenchmarks, ...HYPERPARAMETERS], hashText);

    const counts = new Int32Array(benchmarks.length);
    for (const j of benchmark) counts[j]++;
    const starts = [0];
    for (const count of counts) starts.push(starts[starts.length - 1] + roundUp(count, 4));
    const [padded, dimension, lanes] = [starts[counts.length], this.keys.length, roundUp(counts.length, 4)];
    const shared = roundUp(dimension - models.length, PANEL);
    const triangle = (shared * (shared + PANEL)) / 2;
    this.kernel = createKernel<Arrays>(
      {
        ...{ x: dimension, gradient: dimension, z: dimension, pulled: dimension, centre: dimension },
        ...{
          cellStart: starts.length,
          counts: lanes,
          pivots: lanes,
          gauge: 2 * lanes + 2,
          benchmarkScratch: 5 * lanes,
        },
        ...{ cellModel: padded, scores: 2 * padded, cellScratch: 8 * padded, coupling: 3 * padded },
        ...{ modelScale: models.length, sharedScratch: shared, upperPanels: triangle, lowerPanels: triangle },
      },
      { modelCount: models.length, benchmarkCount: counts.length, cellCount: padded },
    );

    const { arrays } = this.kernel;
    const [cellStart, cellModel] = [arrays.cellStart, arrays.cellModel].map(
      ({ buffer, byteOffset, length }) => new Uint32Array(buffer, byteOffset, length),
    );
    cellStart.set(starts.map((start) => 4 * start));
    arrays.counts.set(counts);
    this.slots = benchmark.map((j) => starts[j]++);
    for (let cell = 0; cell < size; cell++) {
      cellModel[this.slots[cell]] = 4 * model[cell];
      arrays.scores[this.slots[cell]] = score[cell];
      arrays.scores[padded + this.slots[cell]] = 1 - score[cell];
    }
  }

  setFrame({ pivots, gauges }: Frame): void {
    this.kernel.arrays.pivots.set(pivots);
    this.kernel.arrays.gauge.set([
      ...gauges.flatMap(({ weights }) => [...weights]),
      ...gauges.map(({ offset }) => offset),
    ]);
  }

  /** At the point of the last call of `logDensity`. */
  get gradient(): Float32Array {
    return this.kernel.arrays.gradient;
  }

  /** Up to a constant. */
  logDensity(point: ArrayLike<number>): number {
    const { x, gradient } = this.kernel.arrays;
    x.set(point);
    return this.kernel.routines.logDensity(x.byteOffset, gradient.byteOffset);
  }
}
