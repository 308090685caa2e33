import { expect, it } from "vitest";
import { connectedGroups, groupBy } from "../../analysis/core/groups.ts";
import { generateSample, SMALL_SAMPLE } from "../../analysis/data/sample.ts";

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const gapOf = (cell) => (Date.parse(cell.modelDate) - Date.parse(cell.benchmarkDate)) / (365.25 * 86_400_000);

it("has the size and shape of the real leaderboard", () => {
  const { cells } = generateSample().snapshot;
  expect(connectedGroups(cells).map(({ models, benchmarks }) => [models.length, benchmarks.length])).toEqual([
    [270, 60],
  ]);
  expect(Math.abs(cells.length - 2850)).toBeLessThan(100);
  expect(mean(cells.map((cell) => Number(gapOf(cell) <= 0)))).toBeCloseTo(0.3, 1);
});

it("is connected, with four benchmarks a model and its anchors, at any seed", () => {
  for (let seed = 1; seed <= 20; seed++) {
    const { snapshot, dataset } = generateSample({ models: 20, benchmarks: 6 + 2 * seed, seed });
    const byModel = groupBy(snapshot.cells, (cell) => cell.model);
    expect(connectedGroups(snapshot.cells)).toHaveLength(1);
    expect(Math.min(...[...byModel.values()].map(({ length }) => length))).toBeGreaterThanOrEqual(4);
    expect([byModel.has(dataset.scale.low.model), byModel.has(dataset.scale.high.model)]).toEqual([true, true]);
  }
});

it("scatters its scores about the stated truth", () => {
  const { snapshot, truth } = generateSample({ noise: "independent", noiseSd: 0.04, lab: "Unicorn Works", step: 6 });
  const residuals = [...groupBy(snapshot.cells, (cell) => cell.benchmark)].flatMap(([name, cells]) => {
    const [{ slope, difficulty, drift }, meanGap] = [truth.benchmarks[name], mean(cells.map(gapOf))];
    return cells.map((cell) => {
      const planted = (cell.lab === truth.lab && gapOf(cell) > 0 ? truth.step : 0) + drift * (gapOf(cell) - meanGap);
      return (
        cell.score - 1 / (1 + Math.exp((-slope * (truth.abilities[cell.model] + planted - difficulty)) / truth.unit))
      );
    });
  });
  expect(mean(residuals)).toBeCloseTo(0, 2);
  expect(Math.sqrt(mean(residuals.map((residual) => residual ** 2))) / 0.04).toBeCloseTo(1, 1);
  expect(snapshot.cells.filter(({ score }) => score < 0.001 || score > 0.999).length).toBeLessThan(15);
});

it("keeps its design and truth when only the noise is drawn again", () => {
  const [first, again, other] = [1, 1, 2].map((noiseSeed) => generateSample({ ...SMALL_SAMPLE, noiseSeed }));
  const design = ({ snapshot, truth }) => [truth, snapshot.cells.map(({ model, benchmark }) => [model, benchmark])];
  expect(again).toEqual(first);
  expect(design(other)).toEqual(design(first));
  expect(other.snapshot.cells).not.toEqual(first.snapshot.cells);
});
