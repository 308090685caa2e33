import { momentsOf, orderOf, quantileIn } from "../../sampler/order.ts";

/** The quantiles at the ends of every interval of the index, as in Epoch's. */
export const ENDS = [0.05, 0.95] as const;

/** Ranks are whole numbers, so this many draws settle their ranges. */
const RANKED_DRAWS = 2000;

export interface Interval {
  value: number;
  low: number;
  high: number;
}

export function intervalOf(series: Float32Array, order: Uint32Array = orderOf(series)): Interval {
  const [low, high] = ENDS.map((share) => quantileIn(series, order, share));
  return { value: momentsOf(series)[0], low, high };
}

/** For each model, the best and worst rank of its interval. The highest index has rank 1. */
export function rankRanges(indices: Float32Array[]): [best: number, worst: number][] {
  const stride = Math.ceil(indices[0].length / RANKED_DRAWS);
  const count = Math.floor(indices[0].length / stride);
  const ranks = indices.map(() => new Int32Array(count));
  const column = new Float32Array(indices.length);
  for (let draw = 0; draw < count; draw++) {
    for (let model = 0; model < column.length; model++) column[model] = indices[model][draw * stride];
    const order = orderOf(column);
    for (let place = 0; place < order.length; place++) ranks[order[place]][draw] = order.length - place;
  }
  const outside = Math.floor(ENDS[0] * count);
  return ranks.map((own) => own.sort()).map((own) => [own[outside], own[count - 1 - outside]]);
}
