import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { factorHessian, inverseDiagonal, solveSparse } from "../../analysis/engine/hessian.ts";
import { visit } from "../../analysis/engine/objective.ts";
import { solve } from "../../analysis/engine/solve.ts";
import { logit, perBenchmark, range } from "../../analysis/study/index.ts";
import { PlainProblem, solveDense } from "../../bench/plain-solver.ts";
import { betaModel, MODELS, positionsOf, randomPoint, smallPanel } from "./problems.ts";

const shapes = fc.record({
  seed: fc.nat(1e6),
  models: fc.integer({ min: 3, max: 14 }),
  benchmarks: fc.integer({ min: 2, max: 13 }),
});
const forAllShapes = (check) => fc.assert(fc.property(shapes, check), { seed: 7, numRuns: 8 });
const largest = (values) => Math.max(...values.map(Math.abs));

function setUp(build, { seed, ...size }, weighted) {
  const design = build(smallPanel(seed, size));
  const weights = weighted ? design.panel.score.map((_, cell) => cell % 3) : null;
  const problem = { design, scores: design.panel.score, weights, ridges: {} };
  const x = randomPoint(design, seed);
  const { lower, upper } = visit(problem, x).workspace;
  const all = range(x.length);
  const [free, held] = [all.filter((p) => lower[p] < upper[p]), all.filter((p) => lower[p] === upper[p])];
  const at = (moved) => {
    const { half, gradient } = visit(problem, moved).point;
    return { half, gradient: gradient.slice() };
  };
  return { design, problem, x, free, held, at };
}

describe.each(Object.entries({ ...MODELS, "the Beta loss": betaModel }))("%s", (_, build) => {
  const H = 1e-5;

  it("has the gradient that finite differences give", () => {
    forAllShapes((shape) => {
      const { x, free, at } = setUp(build, shape, true);
      const { gradient } = at(x);
      const errors = free.map(
        (p) => gradient[p] - (at(x.with(p, x[p] + H)).half - at(x.with(p, x[p] - H)).half) / (2 * H),
      );
      expect(largest(errors)).toBeLessThan(1e-7 * (1 + largest([...gradient])));
    });
  });

  it("has the Hessian that finite differences give", () => {
    forAllShapes((shape) => {
      const { design, problem, x, free, held, at } = setUp(build, shape, true);
      const damping = design.loss === "beta" ? 2000 : 10;
      const columns = free.map((p) => {
        const [ahead, behind] = [H, -H].map((h) => at(x.with(p, x[p] + h)).gradient);
        return free.map((q) => (ahead[q] - behind[q]) / (2 * H) + (p === q ? damping : 0));
      });
      const { workspace, point } = visit(problem, x);
      const factorisation = factorHessian(workspace, point.x, { exact: true, damping, held });
      for (const [index, weights] of columns.entries()) {
        const unit = solveSparse(workspace, factorisation, { positions: free, weights });
        expect(largest(free.map((q) => unit[q] - (q === free[index] ? 1 : 0)))).toBeLessThan(1e-7);
      }
    });
  });
});

describe.each(Object.entries(MODELS))("%s against plain dense algebra", (_, build) => {
  it("has the same objective, solves and inverse", () => {
    forAllShapes((shape) => {
      const { design, problem, x, held } = setUp(build, shape, false);
      const positions = positionsOf(design);
      const { objective, hessian } = new PlainProblem(design).evaluate(positions.map((p) => x[p]));
      for (const [i, p] of positions.entries()) hessian[i][i] += held.includes(p) ? 1e30 : 0.01;

      const { workspace, point } = visit(problem, x);
      expect(2 * point.half).toBeCloseTo(objective, 10);
      const factorisation = factorHessian(workspace, point.x, { exact: false, damping: 0.01, held });
      const diagonal = inverseDiagonal(workspace, factorisation);
      for (const [i, position] of positions.entries()) {
        const dense = solveDense(
          hessian,
          positions.map((p) => Number(p === position)),
        );
        const eliminated = solveSparse(workspace, factorisation, { positions: [position], weights: [1] });
        expect(largest(positions.map((p, j) => eliminated[p] - dense[j]))).toBeLessThan(1e-8);
        expect(diagonal[position]).toBeCloseTo(dense[i], 8);
      }
    });
  });
});

describe("the kernel's own functions", () => {
  const panel = smallPanel(1);
  const evaluate = (constants, loss) => {
    const terms = [perBenchmark("nothing", panel)];
    return solve({ name: "fixed", panel, terms, constants: { slope: 1, ...constants }, loss }, { maxIterations: 0 });
  };

  it("give the logistic to rounding error, far into both tails", () => {
    const ability = panel.score.map((_, cell) => (cell % 2 ? 1 : -1) * 1.09 ** (cell % 54) - 0.3);
    for (const [cell, fitted] of evaluate({ ability }).fitted.entries()) {
      // Rounding the argument alone changes the result by this share.
      const rounding = Number.EPSILON * Math.abs(ability[cell]);
      expect(Math.abs(fitted * (1 + Math.exp(-ability[cell])) - 1)).toBeLessThan(1e-15 + rounding);
    }
  });

  it("give the Beta density", () => {
    // Beta(2, 18) has the constant 19! / (1! 17!).
    const logDensities = panel.score.map((y) => Math.log(19 * 18 * y * (1 - y) ** 17));
    const { objective } = evaluate({ ability: logit(0.1), precision: Math.log(20) }, "beta");
    expect(objective).toBeCloseTo(-2 * logDensities.reduce((a, b) => a + b), 9);
  });
});
