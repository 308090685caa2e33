import { logistic, mean, median, range, standardDeviation, sum } from "../../core/statistics.ts";
import { clipScore } from "../panel.ts";
import { ENDS, type Interval } from "./interval.ts";

/** One benchmark's parameters in each draw, on the index's scale. */
export type BenchmarkDraws = Record<"difficulty" | "slope" | "noise", Float64Array>;

export interface NewScore {
  draws: BenchmarkDraws;
  /** Rescaled, so that chance is 0 and the ceiling 1. */
  score: number;
}

/** A new model's index: for each draw of the benchmarks, the probability of each cell of a grid. */
export interface Placed {
  edges: Float64Array;
  masses: Float64Array[];
}

export interface Prediction {
  mean: number;
  deviation: number;
}

const CELLS = 200;
/** The draws that serve to find where the grid should be finest. */
const SCOUTS = 20;
/** The prior's bound on a capability, in logits of a benchmark of typical slope. */
const CAPABILITY_BOUND = 50;

/** Less a constant. */
function logGamma(x: number): number {
  const r = 1 / (x + 4);
  const series = r * (1 / 12 - r * r * (1 / 360 - (r * r) / 1260));
  return (x + 3.5) * Math.log(x + 4) - x + series - Math.log(x * (x + 1) * (x + 2) * (x + 3));
}

function expectedScores({ difficulty, slope }: BenchmarkDraws, draw: number, points: Float64Array): Float64Array {
  return points.map((index) => 1e-6 + (1 - 2e-6) * logistic(slope[draw] * (index - difficulty[draw])));
}

function logLikelihoods({ draws, score }: NewScore, draw: number, expected: Float64Array): Float64Array {
  const precision = 1 / (4 * draws.noise[draw] ** 2) - 1;
  const logit = Math.log(clipScore(score) / (1 - clipScore(score)));
  return expected.map((mu) => mu * precision * logit - logGamma(mu * precision) - logGamma((1 - mu) * precision));
}

function middles(edges: Float64Array): Float64Array {
  return edges.slice(1).map((edge, k) => (edge + edges[k]) / 2);
}

function normalise(logs: Float64Array, edges: Float64Array): Float64Array {
  const peak = Math.max(...logs);
  const masses = logs.map((log, k) => Math.exp(log - peak) * (edges[k + 1] - edges[k]));
  const total = sum(masses);
  return masses.map((mass) => mass / total);
}

/** Each score's mean and log-likelihood along the grid in one draw, and the log-likelihood of all. */
function profile(
  scores: NewScore[],
  draw: number,
  points: Float64Array,
): { expected: Float64Array[]; logs: Float64Array[]; total: Float64Array } {
  const expected = scores.map(({ draws }) => expectedScores(draws, draw, points));
  const logs = scores.map((score, s) => logLikelihoods(score, draw, expected[s]));
  return { expected, logs, total: points.map((_, k) => logs.reduce((all, own) => all + own[k], 0)) };
}

function quantileOf({ edges, masses }: Placed, share: number): number {
  let rest = share;
  for (let k = 0; k < CELLS; k++) {
    const mass = mean(masses.map((own) => own[k]));
    if (mass >= rest) return edges[k] + (rest / mass) * (edges[k + 1] - edges[k]);
    rest -= mass;
  }
  return edges[CELLS];
}

/** A grid over the whole of the prior, finest where the posterior lies. */
function gridFor(scores: NewScore[], all: BenchmarkDraws[]): Float64Array {
  const difficulties = all.map(({ difficulty }) => median(difficulty));
  const logitWidth = Math.exp(-mean(all.map(({ slope }) => Math.log(median(slope)))));
  const bounds = [-1, 1].map((side) => mean(difficulties) + side * CAPABILITY_BOUND * logitWidth);
  const around = (centre: number, width: number): Float64Array => {
    const [from, to] = bounds.map((bound) => Math.asinh((bound - centre) / width));
    return Float64Array.from(range(CELLS + 1), (k) => centre + width * Math.sinh(from + ((to - from) * k) / CELLS));
  };
  let edges = around(mean(difficulties), standardDeviation(difficulties) + logitWidth || logitWidth);
  for (let pass = 0; pass < 2; pass++) {
    const points = middles(edges);
    const masses = range(SCOUTS).map((draw) => normalise(profile(scores, draw, points).total, edges));
    const [low, centre, high] = [0.16, 0.5, 0.84].map((share) => quantileOf({ edges, masses }, share));
    edges = around(centre, (high - low) / 2);
  }
  return edges;
}

/**
 * Places a new model, with the benchmarks' parameters frozen at each draw in turn. Its one unknown is integrated on a
 * grid, so nothing is random. Each score is also predicted from the others. `all` holds every benchmark of the index.
 */
export function place(scores: NewScore[], all: BenchmarkDraws[]): { placed: Placed; predictions: Prediction[] } {
  const edges = gridFor(scores, all);
  const points = middles(edges);
  const count = scores[0].draws.slope.length;
  const moments = scores.map(() => ({ first: 0, second: 0 }));
  const masses = range(count).map((draw) => {
    const { expected, logs, total } = profile(scores, draw, points);
    for (const [s, { draws }] of scores.entries()) {
      const others = total.map((log, k) => log - logs[s][k]);
      const spread = 4 * draws.noise[draw] ** 2;
      normalise(others, edges).forEach((mass, k) => {
        const mu = expected[s][k];
        moments[s].first += (mass * mu) / count;
        moments[s].second += (mass * (mu * mu + spread * mu * (1 - mu))) / count;
      });
    }
    return normalise(total, edges);
  });
  const predictions = moments.map(({ first, second }) => ({ mean: first, deviation: Math.sqrt(second - first ** 2) }));
  return { placed: { edges, masses }, predictions };
}

export function placedInterval(placed: Placed): Interval {
  const points = middles(placed.edges);
  const [low, high] = ENDS.map((share) => quantileOf(placed, share));
  return { value: mean(placed.masses.map((own) => sum(own.map((mass, k) => mass * points[k])))), low, high };
}

/** In one draw, the probability that the new model lies above each of some values, given from the highest down. */
function sharesAbove({ edges, masses }: Placed, draw: number, values: Float64Array): Float64Array {
  let [k, above] = [CELLS - 1, 0];
  return values.map((value) => {
    for (; k >= 0 && edges[k] >= value; k--) above += masses[draw][k];
    return k < 0 ? 1 : above + (masses[draw][k] * Math.max(0, edges[k + 1] - value)) / (edges[k + 1] - edges[k]);
  });
}

/** The probability that the new model is ahead of one whose index has these draws. */
export function chanceAheadOf(placed: Placed, other: Float64Array): number {
  return mean(placed.masses.map((_, draw) => sharesAbove(placed, draw, other.subarray(draw, draw + 1))[0]));
}

/** The best and worst rank of the new model's interval, among models whose indices have these draws. */
export function placedRanks(placed: Placed, others: Float64Array[]): [best: number, worst: number] {
  // To be above the n-th of the others is to have rank n or better.
  const atBest = new Float64Array(others.length);
  for (const draw of placed.masses.keys()) {
    const descending = Float64Array.from(others, (own) => own[draw])
      .sort()
      .reverse();
    sharesAbove(placed, draw, descending).forEach((share, n) => {
      atBest[n] += share / placed.masses.length;
    });
  }
  const [best, worst] = ENDS.map((share) => 1 + atBest.filter((reached) => reached < share).length);
  return [best, worst];
}
