import { describe, expect, it } from "vitest";
import { solve } from "../../analysis/engine/solve.ts";
import {
  atBounds,
  attempt,
  baseModel,
  contrastWeights,
  covarianceOf,
  draws,
  fit,
  isFitError,
  panelOf,
  parameters,
  predictWith,
  range,
  refit,
  restricted,
  stepModel,
  subset,
  wildScores,
  withoutRidges,
} from "../../analysis/study/index.ts";
import { PlainProblem } from "../../bench/plain-solver.ts";
import { betaModel, MODELS, positionsOf, SETTINGS, smallCells, smallPanel } from "./problems.ts";

const SIZE = { models: 22, benchmarks: 7 };
const plainOrder = (solution) => positionsOf(solution.design).map((p) => solution.x[p]);

describe("the solver", () => {
  const { ceilings, ...interior } = MODELS;

  it.each(Object.entries(interior))("ends where the plain solver does: %s", (_, build) => {
    for (const seed of [1, 2]) {
      const model = build(smallPanel(seed, SIZE));
      const start = solve(model, { maxIterations: 0 });
      expect(fit(model).objective).toBeCloseTo(new PlainProblem(model).minimise(plainOrder(start), 1e-8), 9);
    }
  });

  it("ends at an optimum where many bounds are active", () => {
    const result = fit(ceilings(smallPanel(1, SIZE)));
    const plain = new PlainProblem(result.design);
    const x = plainOrder(result);
    const { gradient } = plain.evaluate(x);
    const inward = plain.parameters.map(({ lower, upper }, p) => (gradient[p] > 0 ? x[p] > lower : x[p] < upper));
    expect(Math.max(...gradient.filter((_, p) => inward[p]).map(Math.abs))).toBeLessThan(1e-9);
    expect(atBounds(result).length).toBeGreaterThan(1);
  });

  it("ends where the plain solver does in guided refits", () => {
    const parent = fit(stepModel(smallPanel(4, SIZE), { structure: "drift" }));
    for (const replicate of range(8)) {
      const scores = wildScores(parent, draws(1, replicate));
      const slow = new PlainProblem(parent.design, scores).minimise(plainOrder(parent), 1e-8);
      expect(Math.abs(refit(parent, { scores }).objective - slow)).toBeLessThan(1e-8);
    }
  });

  it("gives the same bits whatever ran before", () => {
    const run = (order) => {
      const parent = fit(stepModel(smallPanel(4, SIZE)));
      const results = [];
      for (const replicate of order) {
        if (order[0] > 0) fit(betaModel(smallPanel(replicate, { models: 20 + replicate })));
        results[replicate] = refit(parent, { scores: wildScores(parent, draws(1, replicate)) }).x;
      }
      return results;
    };
    expect(run([3, 1, 0, 2])).toEqual(run([0, 1, 2, 3]));
  });

  it("recovers the truth from scores without noise", () => {
    const panel = smallPanel(5, { ...SIZE, noise: 0, step: 0.3 });
    const steps = parameters(fit(withoutRidges(stepModel(panel))), "step");
    for (const [index, truth] of [0.3, 0, 0].entries()) expect(steps[index]).toBeCloseTo(truth, 6);
  });

  it("stops at a bound, and names the parameter", () => {
    const cells = smallCells(6, SIZE).map((cell) =>
      cell.benchmark === "Test 3" ? { ...cell, score: { "Model 0": 0.9, "Model 1": 0.1 }[cell.model] ?? 0.5 } : cell,
    );
    const result = fit(baseModel(panelOf(cells, SETTINGS)));
    expect(atBounds(result)).toEqual([{ term: "slope", label: "Test 3" }]);
    expect(parameters(result, "slope")[3]).toBe(0.1);
  });

  it("says when it runs out of iterations, inside a refit too", () => {
    const parent = fit(baseModel(smallPanel(1)));
    expect(attempt(parent.design, { maxIterations: 1 })).toMatchObject({ status: "out-of-iterations", iterations: 1 });
    const capped = () => refit(parent, { scores: wildScores(parent, draws(1)), maxIterations: 1 });
    expect(capped).toThrow(/base model did not converge: it ran out of iterations after 1, with a gradient of/);
    expect(capped).toThrow(expect.toSatisfy(isFitError));
  });

  it("fails on a score that is not a number, and the next fit is unharmed", () => {
    const model = baseModel(smallPanel(1));
    const before = fit(model).x;
    expect(attempt(model, { scores: model.panel.score.with(0, Number.NaN) }).status).toBe("failed");
    expect(fit(model).x).toEqual(before);
  });

  it("removes a term under an infinite ridge", () => {
    const panel = smallPanel(2, SIZE);
    const removed = refit(fit(stepModel(panel)), { ridges: { step: Infinity }, tolerance: 1e-9 });
    const base = fit(baseModel(panel));
    expect(removed.objective).toBeCloseTo(base.objective, 12);
    expect(covarianceOf(removed).edf).toBeCloseTo(covarianceOf(base).edf, 6);
  });

  it.each([0, 2.5])("holds a restricted contrast at %d index points", (value) => {
    const free = fit(stepModel(smallPanel(2, SIZE)));
    const held = fit(restricted(free.design, contrastWeights(free), value), { from: free });
    expect(covarianceOf(held).value(contrastWeights(free))).toBeCloseTo(value, 5);
    expect(held.objective).toBeGreaterThan(free.objective);
  });

  it("starts a subset from its parent's parameters, by name", () => {
    const parent = fit(baseModel(smallPanel(3, SIZE)));
    const kept = (cell) => parent.design.panel.cells[cell].model !== "Model 11";
    const start = solve(baseModel(subset(parent.design.panel, kept)), { from: parent, maxIterations: 0 });
    expect(start.fitted).toEqual(parent.fitted.filter((_, cell) => kept(cell)));
  });

  it("predicts with a term replaced", () => {
    const steps = fit(stepModel(smallPanel(3, SIZE)));
    const without = predictWith(steps, { step: [0, 0, 0] });
    for (const [cell, gap] of steps.design.panel.gap.entries())
      expect(without[cell] === steps.fitted[cell]).toBe(gap <= 0);
  });
});
