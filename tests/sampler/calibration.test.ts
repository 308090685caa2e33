import { expect, it } from "vitest";
import { chiSquareP } from "../../analysis/core/distributions.ts";
import { draws } from "../../analysis/core/random.ts";
import { logistic, range, sum } from "../../analysis/core/statistics.ts";
import { findStart } from "../../analysis/sampler/mode.ts";
import { prepareChains } from "../../analysis/sampler/run.ts";
import { beta, cellsOf, triplesOf } from "./boards.ts";

const [MODELS, BENCHMARKS] = [12, 6];
const TRIALS = Number(process.env.ECI_CALIBRATION_TRIALS ?? 150);
/** A truth has one of 40 ranks among the 39 draws that are kept. */
const [KEPT, THINNING, BINS] = [39, 4, 5];

/** Draws, each with its logits, which no choice of origin or unit changes. */
function sample(triples, name, count, thinning) {
  const cells = cellsOf(triples);
  const start = findStart(cells);
  const length = count * thinning;
  const run = prepareChains(cells, start, (...names) => draws(1, name, ...names));
  const { points } = run({ number: 0, round: 0, draws: length });
  return range(count).map((draw) => {
    const x = Array.from(start.point, (_, k) => points[k * length + draw * thinning]);
    const [level, logSlope, logPrecision] = range(3).map((family) => x.slice(MODELS + family * BENCHMARKS));
    const logit = (i, j) => level[j] + Math.exp(logSlope[j]) * (x[i] - start.frame.pivots[j]);
    return { x, logSlope, logPrecision, logit };
  });
}

const QUANTITIES = {
  "a model's index": ({ x }) => (x[4] - x[1]) / (x[10] - x[1]),
  "the weakest model's index": ({ x }) => (x[0] - x[1]) / (x[10] - x[1]),
  "a cell's logit": ({ logit }) => logit(3, 2),
  "a ratio of slopes": ({ logSlope }) => logSlope[0] - logSlope[3],
  "a precision": ({ logPrecision }) => logPrecision[1],
  "the median noise": ({ x }) => x.at(-3),
  "the spread of the noises": ({ x }) => x.at(-2),
  "the spread of the slopes": ({ x }) => x.at(-1),
};

// The model's own prior is improper, so its posterior after some cells serves as the prior for the others.
it("ranks truths drawn from the prior uniformly among the draws from their posteriors", () => {
  const isGiven = (i, j) => (i + j) % 3 > 0;
  const given = triplesOf(1, MODELS, BENCHMARKS, { has: isGiven });
  const others = triplesOf(1, MODELS, BENCHMARKS, { has: (i, j) => !isGiven(i, j) });
  const counts = Object.values(QUANTITIES).map(() => new Array(BINS).fill(0));
  for (const [trial, truth] of sample(given, "prior", TRIALS, 20).entries()) {
    const random = draws(1, "scores", trial);
    const simulated = others.map(([i, j], cell) => {
      const score = beta(logistic(truth.logit(i, j)), Math.exp(truth.logPrecision[j]), random, cell);
      return [i, j, Math.min(Math.max(score, 1e-9), 1 - 1e-9)];
    });
    const posterior = sample([...given, ...simulated], trial, KEPT, THINNING);
    for (const [k, quantity] of Object.values(QUANTITIES).entries()) {
      const rank = posterior.filter((draw) => quantity(draw) < quantity(truth)).length;
      counts[k][Math.floor((rank * BINS) / (KEPT + 1))]++;
    }
  }
  for (const [k, name] of Object.keys(QUANTITIES).entries()) {
    const p = chiSquareP(sum(counts[k].map((count) => (count - TRIALS / BINS) ** 2 / (TRIALS / BINS))), BINS - 1);
    if (process.env.ECI_CALIBRATION_TRIALS) console.log(`${name}: ${counts[k].join(" ")}, p = ${p.toFixed(2)}`);
    expect(p, `${name}: ${counts[k]}`).toBeGreaterThan(0.001);
  }
});
