import { describe, expect, it } from "vitest";
import { draws } from "../../analysis/core/random.ts";
import { mean, range, standardDeviation } from "../../analysis/core/statistics.ts";
import { diagnose } from "../../analysis/sampler/diagnostics.ts";
import { Nuts } from "../../analysis/sampler/nuts.ts";
import { tuneStepSize } from "../../analysis/sampler/step-size.ts";

function sample(dimension, evaluate, { count = 20_000, stepSize = 0, seed = 1 } = {}) {
  const chain = new Nuts({ keys: range(dimension), evaluate }, draws(seed, "nuts"));
  chain.moveTo(new Float32Array(dimension).fill(0.1));
  const step = stepSize || tuneStepSize(chain, { guess: 0.5, acceptance: 0.8, transitions: 300 });
  const series = range(dimension).map(() => new Float32Array(count));
  const transitions = range(count).map((draw) => {
    const transition = chain.transition(step);
    for (const [k, value] of chain.position.entries()) series[k][draw] = value;
    return transition;
  });
  return { series, transitions };
}

/** Within four Monte Carlo errors. */
function expectMean(values, truth) {
  const error = standardDeviation(values) / Math.sqrt(diagnose(values, 1).bulk);
  expect(Math.abs(mean(values) - truth)).toBeLessThan(4 * error);
}

const normal = (scales) => (x, gradient) =>
  scales.reduce((sum, scale, k) => {
    gradient[k] = -x[k] / scale ** 2;
    return sum + (x[k] * gradient[k]) / 2;
  }, 0);

describe("the No-U-Turn sampler", () => {
  it("gives normal variables of unequal scales their means and variances, at the acceptance asked for", () => {
    const scales = [0.3, 1, 1, 2, 5];
    const { series, transitions } = sample(5, normal(scales));
    for (const [k, values] of series.entries()) {
      expectMean(values, 0);
      expectMean(
        values.map((x) => x * x),
        scales[k] ** 2,
      );
    }
    expect(Math.abs(mean(transitions.map(({ acceptance }) => acceptance)) - 0.8)).toBeLessThan(0.06);
    expect(transitions.some(({ divergent }) => divergent)).toBe(false);
  });

  it("stays exact at a step so long that the leapfrog alone would nearly double the variance", () => {
    const [values] = sample(1, normal([1]), { stepSize: 1.35, count: 60_000 }).series;
    expectMean(
      values.map((x) => x * x),
      1,
    );
  });

  it("gives the logarithm of a Gamma(2) variable its mean and its long tail", () => {
    const [values] = sample(1, ([x], gradient) => {
      gradient[0] = 2 - Math.exp(x);
      return 2 * x - Math.exp(x);
    }).series;
    expectMean(values, 1 - 0.5772156649);
    expectMean(
      values.map((x) => Number(x < Math.log(0.2))),
      1 - 1.2 * Math.exp(-0.2),
    );
  });

  it("follows a curved ridge", () => {
    const banana = ([x, y], gradient) => {
      const off = y - (x * x) / 2;
      gradient.set([off * x - x, -off]);
      return -(x * x + off * off) / 2;
    };
    const [xs, ys] = sample(2, banana, { stepSize: 0.3 }).series;
    expectMean(ys, 0.5);
    expectMean(
      ys.map((y, k) => y * xs[k] ** 2),
      1.5,
    );
  });

  it("stops within one orbit in many dimensions, whatever the step", () => {
    for (const stepSize of [0.1, 0.2, Math.PI / 16, Math.PI / 8, 0.4]) {
      const { transitions } = sample(200, normal(new Array(200).fill(1)), { stepSize, count: 40 });
      expect(mean(transitions.map(({ steps }) => steps)) * stepSize).toBeLessThan(2.2 * Math.PI);
    }
  });

  it("reports a divergence at a wall, and never passes it", () => {
    const half = (x, gradient) => (x[0] < 0 ? Number.NaN : normal([1])(x, gradient));
    const { series, transitions } = sample(1, half, { stepSize: 0.4 });
    expect(transitions.some(({ divergent }) => divergent)).toBe(true);
    expectMean(series[0], Math.sqrt(2 / Math.PI));
  });

  it("depends on its seed alone", () => {
    const run = (seed) => sample(3, normal([1, 2, 3]), { count: 50, seed }).series;
    expect(run(1)).toEqual(run(1));
    expect(run(1)).not.toEqual(run(2));
  });
});
