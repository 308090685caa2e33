import { countsBy } from "../core/statistics.ts";
import type { Grid } from "./design.ts";

/** The most cells in a strip, as in `kernel/strip.ts`. */
const STRIP = 128;

/**
 * The kernel holds the cells by benchmark, so that a benchmark's own parameters are constants in its loops. Each cell has
 * a place, those with a positive gap first, and each benchmark's places are padded to a multiple of 8. Benchmarks and models are both in the order of their
 * counts of cells, which lets the processor foresee where each loop ends.
 */
export interface CellOrder {
  placeCount: number;
  /** By cell. */
  placeOf: Int32Array;
  /** The byte at which each strip starts in an array by place, and at which the last ends. */
  stripStart: Int32Array;
  /** The model in each block. */
  modelOrder: Int32Array;
  /** Each model's first cell, and the count of all. */
  modelStart: Int32Array;
}

export function roundUp(count: number, multiple: number): number {
  return Math.ceil(count / multiple) * multiple;
}

function byCount(counts: Int32Array): Int32Array {
  const keys = new Float64Array(counts.length);
  for (let i = 0; i < keys.length; i++) keys[i] = counts[i] * keys.length + i;
  return new Int32Array(keys.sort().map((key) => key % keys.length));
}

function arrange({ size, models, benchmarks, model, benchmark, gap }: Grid): CellOrder {
  for (let cell = 1; cell < size; cell++) {
    if (model[cell] < model[cell - 1]) throw new Error("the cells are not sorted by model");
  }
  const [ofModel, ofBenchmark] = [countsBy(model, models.length), countsBy(benchmark, benchmarks.length)];
  const modelStart = new Int32Array(models.length + 1);
  for (let i = 0; i < models.length; i++) modelStart[i + 1] = modelStart[i] + ofModel[i];

  const next = new Int32Array(benchmarks.length);
  const strips: number[] = [];
  let placeCount = 0;
  for (const j of byCount(ofBenchmark)) {
    next[j] = placeCount;
    for (let k = 0; k < ofBenchmark[j]; k += STRIP) strips.push(8 * (placeCount + k));
    placeCount += roundUp(ofBenchmark[j], 8);
  }
  const [placeOf, modelOrder] = [new Int32Array(size), byCount(ofModel)];
  const afterLast = next.map((first, j) => first + ofBenchmark[j]);
  // In the order of their names, neighbours would share a lab, and each would wait to add to its step.
  for (const i of modelOrder) {
    for (let cell = modelStart[i]; cell < modelStart[i + 1]; cell++) {
      placeOf[cell] = gap[cell] > 0 ? next[benchmark[cell]]++ : --afterLast[benchmark[cell]];
    }
  }
  return { placeCount, placeOf, stripStart: new Int32Array([...strips, 8 * placeCount]), modelOrder, modelStart };
}

const orders = new WeakMap<Grid, CellOrder>();

export function cellOrderOf(grid: Grid): CellOrder {
  const order = orders.get(grid) ?? arrange(grid);
  orders.set(grid, order);
  return order;
}
