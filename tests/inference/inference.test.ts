import fc from "fast-check";
import { describe, expect, it } from "vitest";
import {
  allContrasts,
  baseModel,
  chiSquareP,
  contrastOf,
  contrastWeights,
  covarianceOf,
  criticalValue,
  estimate,
  expectedMaximum,
  extend,
  fit,
  foldsOf,
  heldOutErrors,
  panelOf,
  perModel,
  quantile,
  range,
  resampleModels,
  rss,
  simulatedP,
  single,
  stepModel,
  subset,
  sum,
  twoSidedP,
  unitOf,
  withoutRidges,
} from "../../analysis/study/index.ts";
import { PlainProblem, solveDense } from "../../bench/plain-solver.ts";
import { positionsOf, SETTINGS, smallCells, smallPanel } from "../engine/problems.ts";

const SIZE = { models: 24, benchmarks: 7 };

describe("standard errors", () => {
  const result = fit(stepModel(smallPanel(1, SIZE), { structure: "drift" }));
  const { design } = result;
  const covariance = covarianceOf(result);
  const x = positionsOf(design).map((p) => result.x[p]);
  const plain = new PlainProblem(design);
  const { hessian } = plain.evaluate(x);
  for (const [p, { lower, upper }] of plain.parameters.entries()) if (lower === upper) hessian[p][p] = 1e30;
  const weights = contrastWeights(result);
  const k = design.terms.flatMap(({ name, labels }) => labels.map((_, i) => weights[name]?.[i] ?? 0));
  const solved = solveDense(hessian, k);
  const dot = (vector) => sum(Array.from(vector, (value, p) => value * solved[p]));

  it("are those of the textbook formulas", () => {
    const inverse = (p) =>
      solveDense(
        hessian,
        k.map((_, q) => Number(p === q)),
      )[p];
    const edf = sum(plain.parameters.map(({ ridge, lower, upper }, p) => (lower < upper ? 1 - ridge * inverse(p) : 0)));
    expect(covariance.edf).toBeCloseTo(edf, 8);
    const variance = (rss(result) / (design.panel.size - edf)) * dot(k);
    expect(covariance.modelSe(weights)).toBeCloseTo(unitOf(result) * Math.sqrt(variance), 8);
  });

  it.each(["model", "benchmark", "cell"])("clustered by %s are the sandwich", (by) => {
    const cluster = by === "cell" ? range(design.panel.size) : design.panel[by];
    const unpenalised = { ...design, terms: design.terms.map((term) => ({ ...term, ridge: 0 })) };
    const scores = [...new Set(cluster)].map((group) => {
      const onlyGroup = result.fitted.map((fitted, cell) => (cluster[cell] === group ? result.scores[cell] : fitted));
      return dot(new PlainProblem(unpenalised, onlyGroup).evaluate(x).gradient);
    });
    // Another fit takes the workspace in between, as it does in a study.
    fit(baseModel(smallPanel(2)));
    expect(covariance.clusteredSe(weights, by)).toBeCloseTo(unitOf(result) * Math.hypot(...scores), 8);
  });

  it("agree between one contrast and all of them", () => {
    for (const { label, value, se } of allContrasts(result).contrasts) {
      expect(contrastOf(result, label).contrast).toMatchObject({
        value: expect.closeTo(value, 9),
        se: expect.closeTo(se, 9),
      });
    }
  });

  it("are unchanged by a parameter that the others determine", () => {
    const bare = fit(withoutRidges(stepModel(design.panel)));
    const redundant = fit(extend(bare.design, "singular model", single("shift"), perModel("twin", design.panel)), {
      from: bare,
    });
    expect(covarianceOf(redundant).edf).toBeCloseTo(covarianceOf(bare).edf, 5);
    expect(contrastOf(redundant).contrast.se).toBeCloseTo(contrastOf(bare).contrast.se, 5);
  });
});

describe("panels", () => {
  const panel = smallPanel(1, SIZE);
  const without = (test) => (cell) => !test(panel.cells[cell]);

  it("give the same estimates for any order of cells", () => {
    const cells = smallCells(1, SIZE);
    const { contrast } = estimate(cells, SETTINGS);
    const shuffled = fc.shuffledSubarray(cells, { minLength: cells.length });
    const isSame = (order) => void expect(estimate(order, SETTINGS).contrast).toEqual(contrast);
    fc.assert(fc.property(shuffled, isSame), { seed: 3, numRuns: 5 });
  });

  it("say what a subset lost", () => {
    expect(() =>
      subset(
        panel,
        without(({ model }) => model === "Model 1"),
      ),
    ).toThrow("Model 1, which anchors the scale");
    const noFocus = subset(panel, (cell) => panel.cells[cell].lab !== "Lab 0" || panel.gap[cell] > 0);
    expect(() => contrastOf(fit(stepModel(noFocus)))).toThrow("No model of Lab 0 has scores on both sides");
    const parted = without(({ model, benchmark }) => (model === "Model 0") !== (benchmark === "Test 0"));
    expect(() => subset(panel, parted)).toThrow("No chain of shared benchmarks");
  });

  it("keep the anchors' component, and count the rest", () => {
    const island = subset(
      panel,
      without(({ model, benchmark }) => (model === "Model 4") !== (benchmark === "Test 4")),
    );
    expect(island.disconnected).toBe(1);
    expect([...island.models, ...island.benchmarks].filter((name) => name.endsWith(" 4"))).toEqual([]);
  });

  it("pin a stand-in when the usual benchmark is lost", () => {
    const keep = without(({ benchmark }) => benchmark === "Test 0");
    expect(subset(panel, keep, { fallback: "Test 5" }).pinned).toBe("Test 5");
    const { pinned, cells, benchmarks } = subset(panel, keep);
    const count = (name) => cells.filter(({ benchmark }) => benchmark === name).length;
    expect(count(pinned)).toBe(Math.max(...benchmarks.map(count)));
  });

  it("make each copy of a model a model of its own", () => {
    const copies = resampleModels(
      panel,
      panel.models.map((name) => ({ "Model 5": 3, "Model 6": 0 })[name] ?? 1),
    );
    expect(copies.models.filter((name) => name === "Model 5" || name === "Model 6")).toEqual(Array(3).fill("Model 5"));
    expect(new Set(copies.model).size).toBe(panel.models.length + 1);
  });
});

describe("cross-validation", () => {
  it("leaves the other cells' folds alone when a model is added", () => {
    const [smaller, larger] = [24, 25].map((models) => panelOf(smallCells(1, { models }), SETTINGS));
    expect(foldsOf(larger).filter((_, cell) => larger.cells[cell].model !== "Model 24")).toEqual(foldsOf(smaller));
    expect(foldsOf(smaller, 1)).not.toEqual(foldsOf(smaller));
  });

  it("scores cells that the fit has not seen", () => {
    const full = fit(baseModel(smallPanel(1, { models: 60, benchmarks: 12, step: 0 })));
    const perCell = sum(heldOutErrors(full, foldsOf(full.design.panel))) / full.design.panel.size;
    expect(perCell).toBeGreaterThan((1.2 * rss(full)) / full.design.panel.size);
    expect(perCell).toBeLessThan(1.6 * 0.04 ** 2);
  });
});

it("gives the statistics that tables list", () => {
  expect(criticalValue(0.05)).toBeCloseTo(1.959964, 6);
  expect(criticalValue(0.05, 10)).toBeCloseTo(2.228139, 6);
  expect(twoSidedP(-2.575829)).toBeCloseTo(0.01, 7);
  expect(chiSquareP(18.307038, 10)).toBeCloseTo(0.05, 7);
  expect([1, 2, 3].map(expectedMaximum)).toEqual([0, 1, 1.5].map((x) => expect.closeTo(x / Math.sqrt(Math.PI), 10)));
  expect(quantile([10, 1, 4, 2], 0.5)).toBe(3);
  expect(simulatedP(0, 999).value).toBe(0.001);
  expect(simulatedP(0, 999).mcse).toBeGreaterThan(0);
});
