import { intervalOf } from "../../analysis/model/index/interval.ts";
import type { Board } from "./board.ts";
import { chance, points } from "./words.ts";

export interface Comparison {
  /** The one with the higher index. */
  leader: string;
  trailer: string;
  /** The share of draws in which the leader is ahead. */
  probability: number;
  lead: number;
  low: number;
  high: number;
}

/** Two models' errors are shared where their benchmarks are, so their own intervals do not settle this. */
export function compareModels(board: Board, first: string, second: string): Comparison {
  const [leader, trailer] = board.models.filter(({ model }) => model === first || model === second);
  const [above, below] = [leader, trailer].map(({ model }) => board.drawsOf("index", model));
  const leads = Float32Array.from(above, (value, draw) => value - below[draw]);
  const { low, high } = intervalOf(leads);
  const probability = leads.filter((lead) => lead > 0).length / leads.length;
  return { leader: leader.model, trailer: trailer.model, probability, lead: leader.index - trailer.index, low, high };
}

export function describeComparison({ leader, trailer, probability, lead, low, high }: Comparison): [string, string] {
  return [
    `The probability that ${leader} is ahead of ${trailer} is ${chance(probability)}.`,
    `It leads by ${points(lead)} points, with a 90% interval from ${points(low)} to ${points(high)}.`,
  ];
}
