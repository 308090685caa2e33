/** A row of `index.models`. Every interval covers 90%. */
export type ModelRow = {
  model: string;
  lab: string | null;
  date: string | null;
  /** The posterior mean. */
  index: number;
  low: number;
  high: number;
  rank: number;
  /** The best and the worst rank of its interval. */
  rank_low: number;
  rank_high: number;
  benchmarks: number;
  /** Whether no model of its date or earlier has a higher index. */
  frontier: boolean | null;
  /** The Monte Carlo error of the index. */
  mcse: number;
  /** The index by least squares, with its bootstrap interval. */
  squares: number | null;
  squares_low: number | null;
  squares_high: number | null;
  published: number | null;
};

/** A row of `index.benchmarks`. */
export type BenchmarkRow = {
  benchmark: string;
  date: string | null;
  models: number;
  /** The index at which the expected score is one half. */
  difficulty: number;
  difficulty_low: number;
  difficulty_high: number;
  /** In logits for one point of the index. */
  slope: number;
  slope_low: number;
  slope_high: number;
  /** The standard deviation of a score whose mean is one half. */
  noise: number;
  noise_low: number;
  noise_high: number;
  /** A reported score becomes (score / full marks − baseline) / (ceiling − baseline). Null where not known. */
  full_marks: number | null;
  baseline: number | null;
  ceiling: number | null;
};
