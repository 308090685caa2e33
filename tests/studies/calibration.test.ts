import { generateSample, mean, range, settingsFor, standardDeviation } from "eci-report";
import { describe, expect, it } from "vitest";
import { SMALL_SAMPLE } from "../../analysis/data/sample.ts";
import { inject } from "../../bench/calibration/injection.ts";
import { tryNaming } from "../../bench/calibration/naming.ts";
import { pairsCover, permutationRejects, recover, simulate, wildRejects } from "../../bench/calibration/trials.ts";

// The bounds on both sides allow for the Monte Carlo error of so few data sets; docs/calibration.md has the precise rates.
const trials = (count, step) =>
  range(count).map((r) =>
    simulate({ ...SMALL_SAMPLE, noise: "independent", drift: 0, structure: "plain", step }, r + 1),
  );
const share = (flags) => mean(flags.map(Number));

/** Errors a sixth too small or too large fail, where counting a few misses would let half pass. */
function expectHonestErrors(estimates, truth, tolerance) {
  const size = Math.sqrt(mean(estimates.map(({ value, se }) => ((value - truth) / se) ** 2)));
  expect(Math.abs(Math.log(size))).toBeLessThan(tolerance);
  expect(share(estimates.map(({ covers }) => covers))).toBeGreaterThanOrEqual(0.91);
}

describe("with affinities and no step", () => {
  const found = range(100).map((seed) => {
    const { snapshot, dataset } = generateSample({
      ...SMALL_SAMPLE,
      step: 0,
      affinity: 4,
      noiseSeed: seed,
      rawRows: false,
    });
    return tryNaming(snapshot.cells, settingsFor(snapshot, { datasets: [dataset], seed }), 0, { shuffles: 99 });
  });

  it("rung 6 states its error honestly, and rung 1 does not", () => {
    expectHonestErrors(
      found.map(({ sixth }) => sixth),
      0,
      0.17,
    );
    expect(share(found.map(({ firstPicksSome }) => firstPicksSome))).toBeGreaterThan(0.3);
  });

  it("the rule seldom names a lab", () => {
    expect(share(found.map(({ namesSome }) => namesSome))).toBeLessThanOrEqual(0.07);
  });
});

describe("with a planted step", () => {
  const planted = trials(300, 2);

  it.each(["step", "contrast"])("the %s is recovered, and its interval covers the truth", (target) => {
    const found = planted.map((trial) => recover(trial)[target]);
    expect(Math.abs(mean(found.map(({ value }) => value)) - 2)).toBeLessThan(0.2);
    expectHonestErrors(found, 2, target === "step" ? 0.2 : 0.12);
  });

  it("the pairs bootstrap's intervals are as wide as the estimate scatters", () => {
    const scatter = standardDeviation(planted.map((trial) => recover(trial).contrast.value));
    const found = planted.slice(0, 12).map((trial) => pairsCover(trial, 79));
    for (const width of [0, 1].map((interval) => mean(found.map(({ widths }) => widths[interval])))) {
      expect(Math.abs(Math.log(width / (2 * 1.96 * scatter)))).toBeLessThan(0.25);
    }
  });

  it("the wild bootstrap and the permutation test find a large one", () => {
    const few = trials(8, 5);
    expect(share(few.map((trial) => wildRejects(trial, 39)))).toBeGreaterThanOrEqual(0.75);
    expect(share(few.map((trial) => permutationRejects(trial, 39).named))).toBeGreaterThanOrEqual(0.75);
  });
});

describe("with no step", () => {
  const nulls = trials(40, 0);

  it("the wild bootstrap seldom rejects", () => {
    expect(share(nulls.map((trial) => wildRejects(trial, 39)))).toBeLessThanOrEqual(0.15);
  });

  it("the permutation test seldom rejects, even for the lab that stands out most", () => {
    const found = nulls.map((trial) => permutationRejects(trial, 24));
    expect(share(found.map(({ named }) => named))).toBeLessThanOrEqual(0.15);
    expect(share(found.map(({ picked }) => picked))).toBeLessThanOrEqual(0.15);
  });
});

describe("the injection study", () => {
  it.each([
    ["step", "curve", { step: 2.5 }],
    ["curve", "step", { step: 0, curve: 0.7 }],
  ])("keeps a planted %s and rules out a %s, though steps alone find both", (truth, rival, planted) => {
    const found = range(4).map((r) => inject({ drift: 0, ...planted }, r + 1, 19));
    expect(mean(found.map(({ alone }) => alone))).toBeGreaterThan(1.5);
    expect(share(found.map(({ rejects }) => rejects[truth]))).toBeLessThanOrEqual(0.25);
    expect(share(found.map(({ rejects }) => rejects[rival]))).toBeGreaterThanOrEqual(0.5);
  });
});
