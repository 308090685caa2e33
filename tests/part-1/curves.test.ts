import { draws, fit, foldsOf, mean, panelOf, parameters, range } from "eci-report/study";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { generateSample, SMALL_SAMPLE } from "../../analysis/data/sample.ts";
import bend from "../../analysis/studies/bend.ts";
import bendCv from "../../analysis/studies/bend-cv.ts";
import bendTest from "../../analysis/studies/bend-test.ts";
import { bendAt } from "../../analysis/studies/curves/bend-model.ts";
import { evenGrid, smooth } from "../../analysis/studies/curves/smoother.ts";
import { nuclearModel, pinnedModel, splineBasis } from "../../analysis/studies/curves/spline-model.ts";
import { coldStart, trainingOf } from "../../analysis/studies/folds/cold-folds.ts";
import { runStudies } from "../support/run-study.ts";

const SEEDED = { seed: 1, numRuns: 50 };
const gapLists = fc
  .uniqueArray(fc.integer({ min: -300, max: 700 }), { minLength: 20, maxLength: 40 })
  .map((list) => list.map((gap) => gap / 100).sort((a, b) => a - b));

const sample = generateSample({ ...SMALL_SAMPLE, noise: "independent", noiseSd: 0.01, step: 0, drift: 0 });
const { settings } = (await runStudies([], { sample })).manifest;

/** The sample's cells, with each model abler by `effect(gap, cell)` index points. */
function plant(effect) {
  const { cells, gap } = panelOf(sample.snapshot.cells, settings);
  const { abilities, benchmarks, unit } = sample.truth;
  return cells.map(({ results: _, ...cell }, i) => {
    const { slope, difficulty } = benchmarks[cell.benchmark];
    const at = (gain) => 1 / (1 + Math.exp((-slope * (abilities[cell.model] + gain - difficulty)) / unit));
    return { ...cell, score: Math.min(1, Math.max(0, cell.score - at(0) + at(effect(gap[i], cell)))) };
  });
}

it("the smoother leaves a straight line as it is", () => {
  fc.assert(
    fc.property(gapLists, fc.integer({ min: -5, max: 5 }), (gaps, slope) => {
      const [line, grid] = [(gap) => 2 + slope * gap, evenGrid(gaps[0], gaps.at(-1), 7)];
      for (const [i, at] of smooth(gaps, gaps.map(line), 1, grid).entries()) expect(at).toBeCloseTo(line(grid[i]), 6);
    }),
    SEEDED,
  );
});

describe("rung 4", () => {
  it.each([0, -1])("finds a bend planted at a kink of %d", async (kink) => {
    const cells = plant((gap) => 6 * bendAt(gap, { tau: 1, kink }));
    const snapshot = { ...sample.snapshot, cells, hasRawRows: false };
    const studies = kink === 0 ? [bend, bendTest, bendCv] : [bend];
    const { values } = await runStudies(studies, { snapshot, dataset: sample.dataset, quick: true });
    expect(values["bend.kink.best"].value).toBe(kink);
    if (kink !== 0) return;
    expect(values["bend.tau"].value).toBe(1);
    expect(Math.abs(values["bend.m"].value - 6)).toBeLessThan(3 * values["bend.m.boot_se"].value);
    expect(values["bend.p.parametric"].value).toBeLessThan(0.05);
    expect(values["bend.cv.change"].range[1]).toBeLessThan(0);
  });
});

describe("rung 5", () => {
  const spline = splineBasis([...panelOf(sample.snapshot.cells, settings).gap]);
  const concave = (gap) => spline(gap)[0] - spline(gap)[1];
  const shape = (gap) => concave(gap) / concave(1);
  const gainOf = (lab) => (lab.length % 3) * 4 - 4;
  const panel = panelOf(
    plant((gap, { lab }) => gainOf(lab) * shape(gap)),
    settings,
  );

  it("has a basis that is zero at release and straight beyond the outer knots", () => {
    fc.assert(
      fc.property(gapLists, (gaps) => {
        const basis = splineBasis(gaps);
        for (const value of basis(0)) expect(value).toBeCloseTo(0, 12);
        for (const from of [-6, 7]) {
          const [a, b, c] = [0, 1, 2].map((offset) => basis(from + offset));
          for (const k of range(a.length)) expect(a[k] - 2 * b[k] + c[k]).toBeCloseTo(0, 8);
        }
      }),
      SEEDED,
    );
  });

  it("recovers a planted curve, pinned at release and a year later", () => {
    const { model, curveOf } = pinnedModel(trainingOf(panel), { holder: "lab", ridge: null });
    const curve = curveOf(fit(model, { start: coldStart(model.terms, draws(1), { loading: 0.01 }) }));
    expect(curve(0)).toBeCloseTo(0, 12);
    expect(curve(1)).toBeCloseTo(1, 12);
    expect(Math.abs(shape(4) - 4)).toBeGreaterThan(1);
    for (const gap of [-1, 2, 4]) expect(Math.abs(curve(gap) - shape(gap))).toBeLessThan(0.25);
  });

  it("holds the curve at zero before release when asked to", () => {
    const { model, curveOf } = pinnedModel(trainingOf(panel), { holder: "lab", ridge: 0.1, zeroBefore: true });
    const curve = curveOf(fit(model, { start: coldStart(model.terms, draws(1), { loading: 0.01 }) }));
    for (const gap of [-2, -0.1]) expect(curve(gap)).toBeCloseTo(0, 12);
    expect(curve(1)).toBeCloseTo(1, 12);
  });

  it("balances the two factors under the nuclear norm", () => {
    const { model, curveOf } = nuclearModel(trainingOf(panel), "lab", 0.01);
    const fitted = fit(model, { start: coldStart(model.terms, draws(1), { loading: 0.1, curve: 0.1 }) });
    const [loadings, curve] = [parameters(fitted, "loading"), panel.gap.map(curveOf(fitted))];
    const [ofLoadings, ofCurve] = [loadings, curve].map((values) => mean(values.map((value) => value ** 2)));
    expect(ofCurve).toBeGreaterThan(0.01);
    expect(ofLoadings / ofCurve).toBeCloseTo(1, 4);
  });

  it("takes nothing from the held-out cells", () => {
    const folds = foldsOf(panel, 0);
    const predict = (cells) => {
      const training = trainingOf(panelOf(cells, settings), { partition: 0, fold: 0 });
      const { model } = pinnedModel(training, { holder: "lab", ridge: null });
      const { weights, ridges, scored } = training;
      const { fitted } = fit(model, { weights, ridges, start: coldStart(model.terms, draws(1), { loading: 0.01 }) });
      expect(scored.length).toBeGreaterThan(0);
      expect(scored.every((cell) => folds[cell] === 0)).toBe(true);
      return scored.map((cell) => fitted[cell].toFixed(5));
    };
    const spoiled = panel.cells.map((cell, i) => (folds[i] === 0 ? { ...cell, score: 1 - cell.score } : cell));
    expect(predict(spoiled)).toEqual(predict(panel.cells));
  });
});
