import normalCdf from "@stdlib/stats-base-dists-normal-cdf";
import fc from "fast-check";
import { determinant, Matrix } from "ml-matrix";
import { describe, expect, it } from "vitest";
import { draws } from "../../analysis/core/random.ts";
import { dot, logistic, mean, range, sum } from "../../analysis/core/statistics.ts";
import { curvatureAt } from "../../analysis/sampler/curvature.ts";
import { Whitened } from "../../analysis/sampler/metric.ts";
import { findStart } from "../../analysis/sampler/mode.ts";
import { Posterior } from "../../analysis/sampler/posterior.ts";
import { cellsOf, triplesOf } from "./boards.ts";

const logGamma = (x) =>
  x < 30 ? logGamma(x + 1) - Math.log(x) : (x - 0.5) * Math.log(x) - x + 1 / (12 * x) - 1 / (360 * x ** 3);
const logNormal = (x, median, spread) => -(Math.log(x / median) ** 2) / (2 * spread ** 2) - Math.log(x * spread);

/** The parameters of the model as docs/method-index.md states it, and the two gauges. */
function stated(cells, { pivots, gauges }, x) {
  const [models, count] = [cells.models.length, cells.benchmarks.length];
  const [levels, logSlopes, logPrecisions] = range(3).map((k) => x.slice(models + k * count).slice(0, count));
  const difficulties = levels.map((level, j) => pivots[j] - level / Math.exp(logSlopes[j]));
  const restate = (value) => Math.exp(mean(logSlopes)) * (value - mean(difficulties));
  return {
    capability: x.slice(0, models).map(restate),
    difficulty: difficulties.map(restate),
    logSlope: logSlopes.map((own) => own - mean(logSlopes)),
    noise: logPrecisions.map((own) => 0.5 / Math.sqrt(1 + Math.exp(own))),
    hyper: x.slice(-3).map(Math.exp),
    held: gauges.map(({ weights, offset }, k) => offset + dot(weights, [levels, logSlopes][k])),
  };
}

function statedDensity({ model, benchmark, score }, { capability, difficulty, logSlope, noise, hyper, held }) {
  const [median, noiseSpread, slopeSpread] = hyper;
  const count = noise.length;
  const scale = slopeSpread * Math.sqrt(count / (count - 1));
  const cells = score.map((y, cell) => {
    const j = benchmark[cell];
    const mu = 1e-6 + (1 - 2e-6) * logistic(Math.exp(logSlope[j]) * (capability[model[cell]] - difficulty[j]));
    const [a, b] = [mu, 1 - mu].map((share) => share * (1 / (4 * noise[j] ** 2) - 1));
    return logGamma(a + b) - logGamma(a) - logGamma(b) + a * Math.log(y) + b * Math.log(1 - y);
  });
  return sum([
    ...cells,
    ...noise.map((own) => logNormal(own, median, noiseSpread)),
    -count * Math.log(normalCdf(Math.log(0.5), Math.log(median), noiseSpread)),
    -dot(logSlope, logSlope) / (2 * scale ** 2) - (count - 1) * Math.log(scale),
    ...hyper.map((own, k) => logNormal(own, [0.1, 0.5, 0.5][k], 0.5)),
    -dot(held, held) / 2,
  ]);
}

function slopesOf(compute, x, step) {
  const moved = (k, by) => compute(x.map((value, at) => value + (at === k ? by : 0)));
  return x.map((_, k) =>
    moved(k, step).map(
      (
        (below) => (above, i) =>
          (above - below[i]) / (2 * step)
      )(moved(k, -step)),
    ),
  );
}

/** The stated density in the sampler's coordinates, with the Jacobian found numerically. */
function plainDensity(cells, frame, x) {
  const free = (point) => {
    const { capability, difficulty, logSlope, noise, hyper, held } = stated(cells, frame, point);
    return [...capability, ...difficulty.slice(1), ...logSlope.slice(1), ...noise, ...hyper, ...held];
  };
  const jacobian = determinant(new Matrix(slopesOf(free, x, 1e-5)));
  return statedDensity(cells, stated(cells, frame, x)) + Math.log(Math.abs(jacobian));
}

/** Small tables of every length of padding, some with scores at the clip. */
const boards = fc
  .record({ seed: fc.nat(), models: fc.integer({ min: 4, max: 9 }), benchmarks: fc.integer({ min: 2, max: 5 }) })
  .map(({ seed, models, benchmarks }) => {
    const triples = triplesOf(seed, models, benchmarks, { has: (i, j) => j === 0 || (i + j + seed) % 4 > 0 });
    if (seed % 2) [triples[0][2], triples.at(-1)[2]] = [0.001, 0.999];
    const cells = cellsOf(triples);
    const { frame, point } = findStart(cells);
    const posterior = new Posterior(cells);
    posterior.setFrame(frame);
    const random = draws(seed, "points");
    const near = (turn) => Array.from(point, (value, k) => Math.fround(value + 0.2 * random.normal(k, turn)));
    return { cells, frame, point, posterior, near };
  });

describe("the kernel's posterior", () => {
  it("is the stated model's, with the Jacobian of its coordinates", () => {
    fc.assert(
      fc.property(boards, fc.constantFrom(0, -4, 3), ({ cells, frame, posterior, near }, shift) => {
        const [x, other] = [near(0), near(1)];
        // Noises near their cut at one half, with a median to match, or very small ones.
        for (let k = 0; k < cells.benchmarks.length; k++) other[other.length - 4 - k] += shift;
        other[other.length - 3] -= shift / 2.5;
        const expected = plainDensity(cells, frame, other) - plainDensity(cells, frame, x);
        const found = posterior.logDensity(other) - posterior.logDensity(x);
        expect(Math.abs(found - expected)).toBeLessThan(1e-3 + 1e-5 * Math.abs(expected));
      }),
      { seed: 1, numRuns: 40 },
    );
  });

  it("has that density's gradient", () => {
    fc.assert(
      fc.property(boards, ({ cells, frame, posterior, near }) => {
        posterior.logDensity(near(0));
        for (const [k, [slope]] of slopesOf((x) => [plainDensity(cells, frame, x)], near(0), 1e-3).entries()) {
          expect(Math.abs(posterior.gradient[k] - slope)).toBeLessThan(3e-3 + 1e-4 * Math.abs(slope));
        }
      }),
      { seed: 2, numRuns: 8 },
    );
  });

  it("is nil beyond the bound on a capability", () => {
    const [{ cells, frame, point, posterior }] = fc.sample(boards, { seed: 3, numRuns: 1 });
    const own = (x) => stated(cells, frame, x).capability[1];
    const at = (value) =>
      point.with(1, point[1] + (value - own(point)) / (own(point.with(1, point[1] + 1)) - own(point)));
    expect([-50.1, -49.9, 49.9, 50.1].map((value) => Number.isFinite(posterior.logDensity(at(value))))).toEqual([
      false,
      true,
      true,
      false,
    ]);
  });
});

describe("the mass matrix", () => {
  it("turns the curvature into the identity, and carries gradients back by its transpose", () => {
    const cells = cellsOf(triplesOf(1, 21, 7, { has: (i, j) => (i + j) % 3 > 0 }));
    const { frame, point } = findStart(cells);
    const curvature = curvatureAt(cells, frame, [point]);
    const whitened = new Whitened(new Posterior(cells), new Float64Array(point.length), curvature);
    const units = Matrix.eye(point.length).to2DArray();
    const forward = new Matrix(units.map((unit) => [...whitened.pointAt(unit)])).transpose();
    const back = new Matrix(units.map((unit) => [...whitened.pullBack(unit)]));
    expect(Matrix.sub(forward, back).abs().max()).toBeLessThan(1e-5);

    const dense = Matrix.zeros(point.length, point.length);
    const put = (row, column, value) => dense.set(row, column, value).set(column, row, value);
    for (const [i, own] of curvature.models.entries()) put(i, i, own);
    for (const [r, row] of curvature.shared.entries()) for (const [c, own] of row.entries()) put(21 + r, 21 + c, own);
    for (const [k, own] of curvature.cells.entries()) {
      const cell = Math.floor(k / 3);
      put(cells.model[cell], 21 + 7 * (k % 3) + cells.benchmark[cell], own);
    }
    expect(forward.transpose().mmul(dense).mmul(forward).sub(new Matrix(units)).abs().max()).toBeLessThan(0.01);
  });
});

it("starts a table of many models and few benchmarks at its noise, not at none", () => {
  const cells = cellsOf(triplesOf(1, 200, 4));
  const { frame, point } = findStart(cells);
  // A noise of 0.2 in logits is one of 0.05 at a score of one half.
  for (const noise of stated(cells, frame, point).noise) expect(Math.abs(noise - 0.047)).toBeLessThan(0.015);
});
