import {
  anchorsOf,
  criticalValue,
  draws,
  mergedLabs,
  modelDates,
  normalMaxima,
  range,
  tailP,
  twoSidedP,
} from "eci-report/study";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { SMALL_SAMPLE } from "../../analysis/data/sample.ts";
import { histogram } from "../../analysis/studies/simulation/histogram.ts";
import { permutationP, prepareShuffle } from "../../analysis/studies/simulation/label-permutation.ts";
import { resamplePanel, studentisedInterval } from "../../analysis/studies/simulation/pairs-bootstrap.ts";
import { compareWild, equivalentZ, wildP } from "../../analysis/studies/simulation/wild-bootstrap.ts";
import { simulate } from "../../bench/calibration/trials.ts";

const { panel } = simulate({ ...SMALL_SAMPLE, step: 0, structure: "plain" }, 1).base.design;
const labs = mergedLabs(panel);
const halves = modelDates(panel).map((date) => `${date.slice(0, 4)} ${Number(date.slice(5, 7)) > 6}`);
const forSeeds = (check) => fc.assert(fc.property(fc.nat(), check), { seed: 1, numRuns: 25 });

describe("shuffling the labs' names", () => {
  const tagged = (names) => names.map((lab, model) => `${halves[model]} ${lab}`);

  it("keeps each lab's number of models in each half-year", () => {
    const shuffle = prepareShuffle(panel, "models");
    forSeeds((seed) => {
      const shuffled = shuffle(draws(seed));
      expect(shuffled).not.toEqual(labs);
      expect(tagged(shuffled).sort()).toEqual(tagged([...labs]).sort());
    });
  });

  it("moves a family as one", () => {
    const shuffle = prepareShuffle(panel, "families");
    forSeeds((seed) => {
      const shuffled = shuffle(draws(seed));
      const moves = new Set(tagged([...labs]).map((family, model) => `${family} to ${shuffled[model]}`));
      expect(moves.size).toBe(new Set(tagged([...labs])).size);
      expect(new Set(tagged(shuffled))).toEqual(new Set(tagged([...labs])));
    });
  });
});

describe("the pairs bootstrap", () => {
  it("keeps each anchor once and draws as many models as there were", () => {
    forSeeds((seed) => {
      const { models } = resamplePanel(panel, draws(seed));
      expect(models).toHaveLength(panel.models.length);
      expect(new Set(models).size).toBeLessThan(models.length);
      for (const anchor of anchorsOf(panel))
        expect(models.filter((name) => name === panel.models[anchor])).toHaveLength(1);
    });
  });

  it("reflects skewed pivots in the bootstrap-t interval", () => {
    const replicates = range(41).map((i) => ({ value: 10 + (i - 10) / 10, se: 1 }));
    const { low, high } = studentisedInterval({ value: 10, se: 2 }, replicates);
    expect(low.value).toBeCloseTo(10 - 2 * 2.9);
    expect(high.value).toBeCloseTo(10 + 2 * 0.9);
  });
});

describe("simulated p-values", () => {
  it("are never zero, and have an error even when no replicate is as extreme", () => {
    const wild = compareWild({ clustered: -9 }, new Array(100).fill({ clustered: 1 }));
    for (const p of [wildP(wild), permutationP(9, new Array(99).fill(1))]) {
      expect(p.value).toBe(0.01);
      expect(p.mcse).toBeGreaterThan(0);
    }
    expect(equivalentZ(wild)).toBeCloseTo(-criticalValue(0.01));
  });

  it.each([
    ["independent", (i, j) => (i === j ? 1 + i : 0), 1 - (1 - twoSidedP(2)) ** 4],
    ["identical but for scale and sign", (i, j) => (i - 1.5) * (j - 1.5), twoSidedP(2)],
  ])("match theory for the largest of four normals that are %s", (_, entry, expected) => {
    const covariance = range(4).map((i) => range(4).map((j) => entry(i, j)));
    const p = tailP(2, normalMaxima({ names: ["a", "b", "c", "d"], covariance }, draws(1), 20_000));
    expect(Math.abs(p.value - expected)).toBeLessThan(3 * p.mcse);
  });
});

it("draws a histogram whose area is the share of values in reach", () => {
  const bins = histogram([-0.3, 0.1, 0.2, 1e6], 0.25);
  expect(bins.map(({ from, density }) => [from, density * 0.25])).toEqual([
    [-0.5, 0.25],
    [-0.25, 0],
    [0, 0.5],
  ]);
});
