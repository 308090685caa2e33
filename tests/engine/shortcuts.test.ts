// Each way in which the solver saves work must end where the plain way does.
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { factorHessian, solveSparse } from "../../analysis/engine/hessian.ts";
import { Information } from "../../analysis/engine/information.ts";
import { loadKernel } from "../../analysis/engine/kernel.ts";
import { visit } from "../../analysis/engine/objective.ts";
import { solve } from "../../analysis/engine/solve.ts";
import { nullModel, TAUS, withBend } from "../../analysis/studies/curves/bend-model.ts";
import {
  baseModel,
  ceilingTerm,
  contrastWeights,
  draws,
  extend,
  fit,
  fitReplicate,
  parameters,
  perGroup,
  pick,
  range,
  refit,
  restricted,
  stepModel,
  sum,
  wildScores,
} from "../../analysis/study/index.ts";
import { PlainProblem } from "../../bench/plain-solver.ts";
import { MODELS, positionsOf, randomPoint, smallPanel } from "./problems.ts";

const SIZE = { models: 40, benchmarks: 9 };
const RUNS = { seed: 18, numRuns: 6 };
const seeds = fc.integer({ min: 1, max: 1000 });
const largestGap = (a, b) => Math.max(...Array.from(a, (value, i) => Math.abs(value - b[i])));

describe("a fit that starts close to its optimum", () => {
  function bendsOn(seed) {
    const model = nullModel(smallPanel(seed, SIZE), { eraRidge: 1 });
    const bends = TAUS.map((tau) => withBend(model, { tau, kink: 0 }));
    return { bends, flat: fit(bends[0], { ridges: { bend: Infinity } }) };
  }

  it("ends where an ordinary fit does, and in fewer steps, when a sibling's factorisation guides it", () => {
    const steps = { close: 0, plain: 0 };
    fc.assert(
      fc.property(seeds, (seed) => {
        const { bends, flat } = bendsOn(seed);
        const close = bends.map((bend) => fitReplicate(bend, { from: flat, guide: flat, close: true }));
        const plain = bends.map((bend) => fitReplicate(bend, { from: flat }));
        for (const i of bends.keys()) expect(close[i].objective).toBeCloseTo(plain[i].objective, 8);
        steps.close += sum(close.map(({ iterations }) => iterations));
        steps.plain += sum(plain.map(({ iterations }) => iterations));
      }),
      RUNS,
    );
    expect(steps.close).toBeLessThan(steps.plain);
  });

  it("gives the same bits whichever sibling or other design ran before", () => {
    const { bends, flat } = bendsOn(3);
    const run = (bend) => fitReplicate(bend, { from: flat, guide: flat, close: true }).x;
    const inTurn = bends.map(run);
    expect(bends.toReversed().map(run).toReversed()).toEqual(inTurn);
    expect(bends.map((bend) => fit(baseModel(smallPanel(1))) && run(bend))).toEqual(inTurn);
  });

  it("refuses a sibling's fit as its guide if that fit kept the term in which they differ", () => {
    const { bends } = bendsOn(3);
    const bent = fit(bends[0]);
    expect(() => solve(bends[1], { from: bent, guide: bent })).toThrow("a guide must be a fit of the same design");
  });

  it("follows a restriction that moves", () => {
    const free = fit(stepModel(smallPanel(2, SIZE)));
    const at = (value) => restricted(free.design, contrastWeights(free), value);
    const from = fit(at(1), { from: free });
    const plain = fit(at(1.5), { from: free, tolerance: 1e-8 });
    expect(fit(at(1.5), { from, close: true }).objective).toBeCloseTo(plain.objective, 10);
  });
});

describe("a factor in single precision", () => {
  function solveWith(design, rough) {
    const { workspace, point } = visit(
      { design, scores: design.panel.score, weights: null, ridges: {} },
      randomPoint(design, 1),
    );
    const held = range(point.x.length).filter((p) => workspace.lower[p] === workspace.upper[p]);
    const factorisation = factorHessian(workspace, point.x, { exact: false, damping: 0.01, held, rough });
    const positions = positionsOf(design).sort((a, b) => a - b);
    const solved = solveSparse(workspace, factorisation, { positions, weights: positions.map(Math.sin) });
    return { isRough: factorisation.isRough, solved };
  }

  it.each(["steps and drift", "ceilings", "two grouped terms in blocks by lab"])("keeps three digits: %s", (name) => {
    const design = MODELS[name](smallPanel(1, SIZE));
    const [rough, fine] = [true, false].map((isRough) => solveWith(design, isRough));
    expect([rough.isRough, fine.isRough]).toEqual([true, false]);
    expect(largestGap(rough.solved, fine.solved)).toBeLessThan(1e-3 * Math.max(...fine.solved.map(Math.abs)));
  });

  it("gives way to double precision under a stiff penalty", () => {
    const model = stepModel(smallPanel(1, SIZE));
    const design = { ...model, penalties: [{ weight: 1e8, combination: { step: [1, -1, 0] } }] };
    expect(solveWith(design, true)).toEqual(solveWith(design, false));
  });
});

describe.each(Object.entries(MODELS).filter(([name]) => name !== "no ridges"))(
  "part of the inverse: %s",
  (_, build) => {
    it("is that part of the whole, for every term", () => {
      const solution = solve(build(smallPanel(2)), { maxIterations: 5 });
      const whole = new Information(solution);
      expect(whole.edf).toBeGreaterThan(0);
      for (const term of solution.design.terms) {
        const units = term.labels.map((_, i) => ({ [term.name]: pick(term, i) }));
        const solved = units.flatMap((row) => units.map((column) => whole.respond(row).covarianceWith(column)));
        expect(largestGap(new Information(solution).block(term.name).flat(), solved)).toBeLessThan(1e-9);
        expect(new Information(solution).diagonal(term.name)).toEqual(whole.diagonal(term.name));
      }
    });
  },
);

describe("ceilings on their bounds", () => {
  it("stay exactly there, so that refits with dozens of them converge in few steps", () => {
    const panel = smallPanel(1, { models: 60, benchmarks: 50 });
    const parent = fit(extend(stepModel(panel), "ceilings", ceilingTerm(panel, 0.1)), { from: fit(baseModel(panel)) });
    for (const replicate of range(10)) {
      const refitted = refit(parent, { scores: wildScores(parent, draws(1, replicate)) });
      const low = parameters(refitted, "shortfall").filter((shortfall) => shortfall < 1e-12);
      expect(low.length).toBeGreaterThan(12);
      expect([...new Set(low)]).toEqual([0]);
      expect(refitted.iterations).toBeLessThan(60);
    }
  });
});

describe("a large design", () => {
  it("is solved where a benchmark's cells fill several strips", () => {
    const result = fit(stepModel(smallPanel(1, { models: 420, benchmarks: 3 }), { structure: "drift" }));
    expect(result.design.panel.benchmark.filter((j) => j === 0).length).toBeGreaterThan(2 * 128);
    const { gradient } = new PlainProblem(result.design).evaluate(positionsOf(result.design).map((p) => result.x[p]));
    const pinned = result.design.panel.models.length + 3;
    expect(Math.max(...gradient.filter((_, p) => p !== pinned).map(Math.abs))).toBeLessThan(1e-8);
  });

  it("grows the kernel's memory, and leaves other fits as they were", () => {
    const small = stepModel(smallPanel(1));
    const [before, size] = [fit(small), loadKernel().memory.buffer.byteLength];
    const panel = smallPanel(1, { models: 400, benchmarks: 9 });
    // With one parameter for each cell, the dense matrix is that of thousands.
    const own = { ...perGroup("own", panel, String, { ridge: 1 }), scope: "shared" };
    const large = solve(extend(baseModel(panel), "large", own), { maxIterations: 0 });
    expect(loadKernel().memory.buffer.byteLength).toBeGreaterThan(size);
    expect(large.fitted).toEqual(solve(baseModel(panel), { maxIterations: 0 }).fitted);
    expect(fit(small).x).toEqual(before.x);
  });
});
