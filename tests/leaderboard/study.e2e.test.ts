import { beforeAll, describe, expect, it } from "vitest";
import { logistic, mean, range } from "../../analysis/core/statistics.ts";
import { generateSample } from "../../analysis/data/sample.ts";
import { place, placedInterval } from "../../analysis/model/index/place.ts";
import { readDraws, storeDraws, thin } from "../../analysis/model/index/stored-draws.ts";
import index from "../../analysis/studies/index.ts";
import { readBoard } from "../../src/leaderboard/board.ts";
import { compareModels } from "../../src/leaderboard/compare.ts";
import { exampleScores } from "../../src/leaderboard/place/example.ts";
import { placeModel } from "../../src/leaderboard/place/placement.ts";
import { runStudies } from "../support/run-study.ts";

const sample = generateSample({ models: 60, benchmarks: 16 });
const { cells } = sample.snapshot;
const run = (changes, dataset = sample.dataset) =>
  runStudies([index], {
    sample: { snapshot: { ...sample.snapshot, published: [], ...changes }, dataset },
    quick: true,
  });
const textOf = (own) => own.map(({ benchmark, score }) => `${benchmark}, ${100 * score}%`).join("\n");

describe("the study of the index", () => {
  let results;
  let board;
  beforeAll(async () => {
    results = await run({});
    board = readBoard(results.tables);
  });

  it("meets the standard, and holds the anchors", () => {
    expect(results.values["index.converged"].value).toBe(true);
    expect(results.values["index.ess.min"].value).toBeGreaterThanOrEqual(400);
    for (const { model, value } of [sample.dataset.scale.low, sample.dataset.scale.high]) {
      expect(board.models.find((row) => row.model === model)).toMatchObject({ index: value, low: value, high: value });
    }
    expect(results.manifest.unavailable["index.published"]).toMatch(/no published index/);
  });

  it("ranks the models, and puts on the frontier those that nothing as old beats", () => {
    for (const [place, row] of board.models.entries()) {
      expect(row.rank).toBe(place + 1);
      expect(row.benchmarks).toBe(cells.filter(({ model }) => model === row.model).length);
      expect(row.frontier).toBe(!board.models.some((other) => other.date <= row.date && other.index > row.index));
    }
    const all = board.models.map(({ model }) => board.drawsOf("index", model));
    for (const [k, { rank_low, rank_high }] of board.models.entries()) {
      const ranks = all[k].map((own, draw) => all.filter((other) => other[draw] >= own).length);
      expect(mean(ranks.map((rank) => Number(rank >= rank_low && rank <= rank_high)))).toBeGreaterThan(0.87);
      expect(mean(ranks.map((rank) => Number(rank > rank_low && rank < rank_high)))).toBeLessThan(0.93);
    }
  });

  it("gives the benchmarks' parameters on the index's scale, so that they predict the scores", () => {
    const errors = cells.map(({ model, benchmark, score }) => {
      const { slope, difficulty, noise } = board.benchmarks.find((row) => row.benchmark === benchmark);
      const mu = logistic(slope * (board.models.find((row) => row.model === model).index - difficulty));
      return [(score - mu) ** 2, 4 * noise ** 2 * mu * (1 - mu)];
    });
    const ratio = mean(errors.map(([found]) => found)) / mean(errors.map(([, expected]) => expected));
    expect(ratio).toBeGreaterThan(0.6);
    expect(ratio).toBeLessThan(1.1);
  });

  it.each([
    ["bayesian", "index"],
    ["least-squares", "squares"],
  ])("knows a published index as %s", async (method, column) => {
    const published = board.models.map((row) => ({ model: row.model, eci: row[column] + 0.01, low: null, high: null }));
    const { values } = await run({ published });
    expect(values["index.published.method"].value).toBe(method);
    expect(values["index.published.agrees"].value).toBe(true);
    expect(values["index.published.median"].value).toBeCloseTo(0.01, 2);
  });

  it("serves a table without anchors, dates or labs, and with a benchmark of two scores", async () => {
    const bare = [...cells, ...[cells[0], cells.at(-1)].map((cell) => ({ ...cell, benchmark: "Twice" }))].map(
      (cell) => {
        return { ...cell, lab: "unknown", modelDate: "", benchmarkDate: "" };
      },
    );
    const { values, tables, manifest } = await run({ cells: bare }, null);
    expect([values["index.converged"].value, values["index.anchored"].value]).toEqual([true, false]);
    expect(values["index.unused"].value).toEqual(["Twice"]);
    const { rows } = tables["index.models"];
    for (const row of rows)
      expect([row.lab, row.date, row.frontier, row.low < row.high]).toEqual([null, null, null, true]);
    const { model, value } = manifest.settings.scale.high;
    expect(rows.find((row) => row.model === model).index).toBeCloseTo(value, 2);
  });

  it("compares two models by their paired draws, in either order", () => {
    const [first, second] = board.models.slice(20).map(({ model }) => model);
    const close = compareModels(board, second, first);
    expect(close).toEqual(compareModels(board, first, second));
    expect(close.leader).toBe(first);
    expect(Math.abs(close.probability - 0.65)).toBeLessThan(0.25);
    expect(compareModels(board, board.models[0].model, board.models.at(-1).model).probability).toBe(1);
  });

  it("places a model that was left out where the full fit has it", async () => {
    const anchors = Object.values(sample.dataset.scale).map((own) => own.model);
    const chosen = board.models.filter(({ model }, k) => k % 15 === 7 && !anchors.includes(model));
    const rest = await run({ cells: cells.filter(({ model }) => !chosen.some((row) => row.model === model)) });
    for (const row of chosen) {
      const placed = placeModel(readBoard(rest.tables), textOf(cells.filter(({ model }) => model === row.model)));
      expect(Math.abs(placed.index - row.index)).toBeLessThan((row.high - row.low) / 4);
      expect((placed.high - placed.low) / (row.high - row.low)).toBeCloseTo(1, 0);
      expect(placed.neighbours.above.at(-1).index).toBeGreaterThan(placed.index);
      expect(placed.neighbours.below[0].index).toBeLessThan(placed.index);
      expect([placed.rankLow <= placed.rank, placed.rank <= placed.rankHigh]).toEqual([true, true]);
    }
  });

  it("points out the score that the others do not predict, in any order of the lines", () => {
    const lines = exampleScores(board.benchmarks, board.models[25].index).split("\n");
    for (const { z } of placeModel(board, lines.join("\n")).scores) expect(Math.abs(z)).toBeLessThan(0.5);
    const odd = lines.with(0, lines[0].replace(/[\d.]+%/, "0%"));
    const { index: placed, scores, notes } = placeModel(board, odd.join("\n"));
    expect(scores[0].z).toBeLessThan(-3);
    expect(notes.join("\n")).toMatch(/baseline and ceiling are unknown.*Far from what the other scores predict/s);
    expect(placeModel(board, odd.toReversed().join("\n")).index).toBe(placed);
  });

  it("places a model with full marks everywhere first, with a warning", () => {
    const placed = placeModel(board, textOf(board.benchmarks.map(({ benchmark }) => ({ benchmark, score: 1 }))));
    expect(placed).toMatchObject({ rank: 1, rankHigh: 1, neighbours: { above: [] } });
    expect(placed.notes.at(-1)).toMatch(/above every model/);
  });
});

it("places a model on precise benchmarks as the normal approximation does", () => {
  const fixed = (value) => new Float64Array(20).fill(value);
  const draws = { difficulty: fixed(140), slope: fixed(0.1), noise: fixed(0.01) };
  const { placed, predictions } = place(
    range(4).map(() => ({ draws, score: 0.5 })),
    [draws],
  );
  // One score measures the index to 0.01 / (0.1 / 4) = 0.4 points, so four do to 0.2.
  const { value, low, high } = placedInterval(placed);
  expect(value).toBeCloseTo(140, 3);
  expect((high - low) / 2).toBeCloseTo(1.645 * 0.2, 2);
  expect(predictions[0].deviation).toBeCloseTo(0.01 * Math.sqrt(4 / 3), 4);
});

it("stores draws so that the n-th of every quantity comes from one point, spread over the run", () => {
  const draws = Float32Array.from(range(6000));
  const [long, short] = ["index", "slope"].map((kind) => readDraws(storeDraws(kind, "x", { draws })));
  for (const [k, value] of short.entries()) expect(Math.abs(value - long[k])).toBeLessThan(0.1);
  expect(Math.abs(mean(short) - 3000)).toBeLessThan(15);
  expect(new Set(thin(draws)).size).toBe(1000);
});
