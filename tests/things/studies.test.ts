import { beforeAll, expect, test } from "vitest";
import {
  affinityModel,
  atSpreads,
  contrastWeights,
  covarianceOf,
  fit,
  fitAffinities,
  fitsOf,
  logistic,
} from "../../analysis/study/index.ts";
import { oddSnapshot, runThings } from "./fixture.ts";

const snapshot = oddSnapshot();
let results: Awaited<ReturnType<typeof runThings>>;
const rows = (name) => results.tables[name].rows;

beforeAll(async () => {
  results = await runThings(snapshot, { config: { thingPages: 20 } });
});

test("a benchmark's recorded curve passes through every prediction", () => {
  expect(rows("things.cells")).toHaveLength(snapshot.cells.length);
  for (const { benchmark, index, score, predicted, difference } of rows("things.cells")) {
    const { difficulty, rate } = rows("things.benchmarks").find((row) => row.benchmark === benchmark);
    expect(logistic(rate * (index - difficulty))).toBeCloseTo(predicted, 3);
    expect(difference).toBeCloseTo(100 * (score - predicted), 2);
  }
});

test("the bound keeps the models with most scores, and every model keeps its row", () => {
  const counts = (page) => rows("things.models").flatMap((row) => (row.page === page ? row.cells : []));
  expect([counts(true).length, counts(false).length]).toEqual([20, 40]);
  expect(Math.min(...counts(true))).toBeGreaterThanOrEqual(Math.max(...counts(false)));
});

test("the focus lab's rungs are those that the posts print", () => {
  const own = rows("things.rungs").filter(({ lab }) => lab === results.manifest.settings.focus);
  const prefixes = ["step", "drift", "ceiling.structure.ceilings", "affinity", "affinity.fading"];
  expect(own).toHaveLength(prefixes.length);
  for (const [i, prefix] of prefixes.entries()) {
    const [step, lead] = ["focus", "contrast"].map((key) => results.values[`${prefix}.${key}`]);
    for (const [got, wanted] of [
      [own[i].step, step.value],
      [own[i].step_se, step.se],
      [own[i].lead, lead.value],
      [own[i].lead_se, lead.se],
    ])
      expect(got).toBeCloseTo(wanted, 3);
  }
});

test("the cells said to move a lead most do so, when each is left out and rung 6 refitted", () => {
  const { settings } = results.manifest;
  const rung = fitAffinities(fitsOf({ snapshot, settings }).plain);
  const [model, { weights, ridges }] = [affinityModel(rung.parent), atSpreads(rung.parent, rung.spreads)];
  const contrast = contrastWeights(rung.fit);
  const changes = rung.fit.design.panel.cells.map((cell, left) => {
    const without = Float64Array.from(weights, (weight, k) => (k === left ? 0 : weight));
    const refitted = fit(model, { from: rung.fit, weights: without, ridges, tolerance: 1e-6 });
    return { ...cell, change: covarianceOf(refitted).value(contrast) - covarianceOf(rung.fit).value(contrast) };
  });
  const listed = rows("things.influence").filter(({ of }) => of === settings.focus);
  const same = (a) => (b) => a.model === b.model && a.benchmark === b.benchmark;
  expect(listed).toHaveLength(10);
  for (const row of listed) expect(Math.abs(changes.find(same(row)).change / row.change - 1)).toBeLessThan(0.3);
  const largest = changes.toSorted((a, b) => Math.abs(b.change) - Math.abs(a.change)).slice(0, 5);
  expect(largest.filter((cell) => !listed.some(same(cell)))).toEqual([]);
});

test("tables of single scores are marked as such", () => {
  const own = Object.entries(results.tables).filter(([name]) => name.startsWith("things."));
  expect(own.filter(([, table]) => "score" in table.rows[0] !== table.cellLevel)).toEqual([]);
});
