import { layoutOf } from "../../analysis/engine/layout.ts";
import {
  baseModel,
  basis,
  byCell,
  ceilingTerm,
  draws,
  extend,
  hashText,
  logistic,
  panelOf,
  perBenchmark,
  perGroup,
  perModel,
  range,
  restricted,
  single,
  stepModel,
  withoutRidges,
} from "../../analysis/study/index.ts";

export const SETTINGS = {
  focus: "Lab 0",
  seed: 1,
  minBenchmarks: 1,
  scale: {
    unit: "index",
    low: { model: "Model 0", value: 100 },
    high: { model: "Model 1", value: 120 },
    pinned: "Test 0",
    fallbacks: {},
  },
  labs: { merge: {}, split: {}, reassign: {}, main: ["Lab 0"] },
  ridges: { base: 0.1, step: 0.001, drift: 0.1 },
  solver: { maxIterations: 2000 },
};

/** Cells from the step model. The two anchors take every benchmark, and the other models about two in three. */
export function smallCells(seed, { models = 12, benchmarks = 6, noise = 0.04, step = 0.3 } = {}) {
  const random = draws(seed, "small");
  const draw = (...names) => random.uniform(hashText(names.join()));
  const day = (name) =>
    new Date(Date.UTC(2023, 0, 1 + Math.floor(1000 * draw("day", name)))).toISOString().slice(0, 10);
  return range(models).flatMap((i) =>
    range(benchmarks)
      .filter((j) => i < 2 || j === i % benchmarks || draw("seen", i, j) < 0.65)
      .map((j) => {
        const [model, benchmark] = [`Model ${i}`, `Test ${j}`];
        const [modelDate, benchmarkDate] = [day(model), j < 2 ? ["2022-06-01", "2026-01-01"][j] : day(benchmark)];
        const capability = [-0.6, 0.6][i] ?? 2 * draw("capability", i) - 1;
        const bonus = i % 3 === 0 && modelDate > benchmarkDate ? step : 0;
        const mean = logistic((j ? 0.7 + draw("slope", j) : 1) * (capability + bonus - draw("difficulty", j) + 0.5));
        const score = mean + noise * random.normal(hashText(model + benchmark));
        return { model, lab: `Lab ${i % 3}`, modelDate, benchmark, benchmarkDate, score, sourceKind: null };
      }),
  );
}

export const smallPanel = (seed, options) => panelOf(smallCells(seed, options), SETTINGS);

const ones = (labels) => labels.map(() => 1);

/** A model for every kind of term, slot and penalty. */
export const MODELS = {
  base: baseModel,
  "steps and drift": (panel) => stepModel(panel, { structure: "drift" }),
  ceilings: (panel) => extend(stepModel(panel), "ceilings", ceilingTerm(panel, 0.1)),
  "many groups and a slope for each model": (panel) =>
    stepModel(panel, {
      extra: [
        perGroup("pair", panel, (cell) => `${panel.cells[cell].lab} ${panel.cells[cell].benchmark}`, { ridge: 0.1 }),
        perModel("trend", panel, { coefficient: panel.gap, ridge: 0.1 }),
      ],
    }),
  "two grouped terms in blocks by lab": (panel) => {
    const byLab = (name, label) => ({
      ...perGroup(name, panel, (cell) => `${panel.cells[cell].lab} ${label(panel.cells[cell])}`, { ridge: 0.2 }),
      scope: "grouped",
    });
    return stepModel(panel, {
      extra: [byLab("pair", (cell) => cell.benchmark), byLab("day", (cell) => cell.modelDate)],
    });
  },
  "a curve times a loading": (panel) => ({
    ...extend(
      baseModel(panel),
      "spline",
      perModel("loading", panel, { slot: "loading", ridge: 0.1 }),
      basis("curve", [panel.gap.map(Math.sin), panel.gap.map(Math.cos)], { slot: "curve", ridge: 0.1 }),
    ),
    constants: { curve: panel.gap },
  }),
  "offset, steepness and gauges": (panel) => ({
    name: "bend",
    panel,
    constants: { slope: 1 },
    terms: [
      perModel("capability", panel, { ridge: 0.01 }),
      perModel("era", panel, { coefficient: panel.gap, ridge: 1 }),
      perModel("steepness", panel, { slot: "steepness", ridge: 1 }),
      perBenchmark("excess", panel, { slot: "slope", ridge: 0.01 }),
      perBenchmark("offset", panel, { slot: "offset", coefficient: -1, ridge: 0.01, pinned: new Map([[0, 0]]) }),
      single("bend", { coefficient: byCell(panel, (cell) => Math.tanh(panel.gap[cell])), ridge: 0.01 }),
    ],
    penalties: [
      { weight: 100, combination: { excess: ones(panel.benchmarks) } },
      { weight: 100, combination: { steepness: ones(panel.models) }, target: 0.5 },
    ],
  }),
  "no ridges": (panel) => withoutRidges(baseModel(panel)),
  "a restriction": (panel) => {
    const model = restricted(baseModel(panel), { difficulty: ones(panel.benchmarks) }, 5);
    return { ...model, penalties: model.penalties.map((penalty) => ({ ...penalty, weight: 100 })) };
  },
};

export const betaModel = (panel) => ({
  ...extend(
    MODELS.ceilings(panel),
    "beta",
    perBenchmark("precision", panel, { slot: "precision", ridge: 1, centre: 3, start: 3 }),
  ),
  loss: "beta",
});

/** The engine's position of each parameter, one term after another as the plain solver has them. */
export const positionsOf = (model) => model.terms.flatMap(({ name }) => [...layoutOf(model).positions[name]]);

/** A point strictly inside the bounds, in the engine's order. */
export function randomPoint(model, seed) {
  const { positions, parameterCount } = layoutOf(model);
  const x = new Float64Array(parameterCount);
  for (const { name, start = 0, slot, pinned } of model.terms) {
    for (const [index, p] of positions[name].entries()) {
      const u = draws(seed, "point").uniform(p);
      x[p] = pinned?.get(index) ?? (slot === "shortfall" ? 0.05 + 0.2 * u : start + 0.6 * (u - 0.5));
    }
  }
  return x;
}
