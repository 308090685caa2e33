import { mean, range } from "eci-report/study";
import { describe, expect, it } from "vitest";
import { SMALL_SAMPLE } from "../../analysis/snapshot/sample.ts";
import { inject } from "../../bench/calibration/injection.ts";
import { pairsCover, permutationRejects, recover, simulate, wildRejects } from "../../bench/calibration/trials.ts";

// The bounds allow for the Monte Carlo error of so few data sets; docs/calibration.md has the precise rates.
const trials = (count, step) =>
  range(count).map((r) =>
    simulate({ ...SMALL_SAMPLE, noise: "independent", drift: 0, structure: "plain", step }, r + 1),
  );
const share = (flags) => mean(flags.map(Number));

describe("with a planted step", () => {
  const planted = trials(40, 5);

  it.each(["step", "contrast"])("the %s is recovered, and its interval covers the truth", (target) => {
    const found = planted.map((trial) => recover(trial)[target]);
    expect(Math.abs(mean(found.map(({ value }) => value)) - 5)).toBeLessThan(0.4);
    expect(share(found.map(({ covers }) => covers))).toBeGreaterThanOrEqual(0.85);
  });

  it("the pairs bootstrap's intervals cover the truth", () => {
    const found = planted.slice(0, 8).map((trial) => pairsCover(trial, 39));
    expect(share(found.map(({ percentile }) => percentile))).toBeGreaterThanOrEqual(0.75);
    expect(share(found.map(({ studentised }) => studentised))).toBeGreaterThanOrEqual(0.75);
  });

  it("the wild bootstrap and the permutation test find it", () => {
    const few = planted.slice(0, 8);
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
