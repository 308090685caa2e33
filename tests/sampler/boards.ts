import { draws } from "../../analysis/core/random.ts";
import { logistic, range } from "../../analysis/core/statistics.ts";

/** The sampler's cells from `[model, benchmark, score]`, with models and benchmarks by number. */
export function cellsOf(triples) {
  const sorted = triples.toSorted((a, b) => a[0] - b[0] || a[1] - b[1]);
  const [models, benchmarks] = [0, 1].map((k) => range(1 + Math.max(...sorted.map((own) => own[k]))));
  return {
    size: sorted.length,
    models: models.map((i) => `model ${i}`),
    benchmarks: benchmarks.map((j) => `benchmark ${j}`),
    model: Int32Array.from(sorted, (own) => own[0]),
    benchmark: Int32Array.from(sorted, (own) => own[1]),
    score: Float64Array.from(sorted, (own) => own[2]),
  };
}

/** A table of noisy logistic curves, with the cells for which `has` is true. */
export function triplesOf(seed, models, benchmarks, { noise = 0.2, has = () => true } = {}) {
  const random = draws(seed, "board");
  const score = (i, j) => {
    const distance = (2.4 * i) / (models - 1) - 1.2 - 0.3 * random.normal(j, 1);
    return logistic(Math.exp(0.2 * random.normal(j, 2)) * distance + noise * random.normal(i, 3 + j));
  };
  return range(models).flatMap((i) => range(benchmarks).flatMap((j) => (has(i, j) ? [[i, j, score(i, j)]] : [])));
}

/** Marsaglia and Tsang's method, raised by one so that it holds for small shapes. */
function gamma(shape, random, key) {
  const d = shape + 2 / 3;
  for (let turn = 1; ; turn++) {
    const x = random.normal(key, turn);
    const v = (1 + x / Math.sqrt(9 * d)) ** 3;
    if (v > 0 && Math.log(random.uniform(key, turn)) < (x * x) / 2 + d - d * v + d * Math.log(v)) {
      return d * v * random.uniform(key) ** (1 / shape);
    }
  }
}

export function beta(mean, precision, random, key) {
  const [a, b] = [mean, 1 - mean].map((share, side) => gamma(share * precision, random, 2 * key + side));
  return a / (a + b);
}
