import fc from "fast-check";
import { expect, test } from "vitest";
import { COLUMNS } from "../../src/explore/columns.ts";
import { filterCells, sortCells } from "../../src/explore/filter.ts";
import { dropUnknownNames, readState, writeState } from "../../src/explore/state.ts";

const name = fc.oneof(fc.string({ minLength: 1, unit: "grapheme" }), fc.constantFrom("a&b=c", "A + B", "50%", "#1"));
const orNone = (some) => fc.oneof(fc.constant(""), some);
const date = orNone(fc.constantFrom("2024-01-01", "2026-09-29"));
const state = fc.record({
  filters: fc.record({
    lab: orNone(name),
    model: orNone(name),
    benchmark: orNone(name),
    from: date,
    to: date,
    side: fc.constantFrom("", "pre", "post"),
  }),
  sort: fc.record({ field: fc.constantFrom(...COLUMNS.map(({ field }) => field)), descending: fc.boolean() }),
  choices: fc.record({
    focus: orNone(name),
    drift: fc.boolean(),
    cutoff: fc.integer({ min: -40, max: 40 }).map((steps) => steps / 20),
    withoutBenchmarks: fc.uniqueArray(name),
    withoutModels: fc.uniqueArray(name),
  }),
});

test("any state survives a trip through the address", () => {
  fc.assert(
    fc.property(state, (set) => void expect(readState(writeState(set))).toEqual(set)),
    { seed: 1 },
  );
});

test("a mangled address falls back to the defaults, which write nothing", () => {
  expect(writeState(readState("?sort=-nothing&from=soon&side=both&cutoff=abc&drift=maybe&utm=1"))).toBe("");
  expect(readState("?cutoff=-1e9").choices.cutoff).toBe(-2);
});

test("names from another report's link are dropped and listed", () => {
  const known = { labs: ["Acorn"], models: ["M"], benchmarks: ["B"] };
  const { state, unknown } = dropUnknownNames(readState("lab=Acorn&focus=Elm&without-model=M&without-model=N"), known);
  expect([writeState(state), unknown]).toEqual(["lab=Acorn&without-model=M", ["Elm", "N"]]);
});

const CELLS = [
  { model: "M-5", lab: "Acorn", benchmark: "B", model_date: "2024-01-01", side: "pre", score: 0.5 },
  { model: "M-5 mini", lab: "Acorn", benchmark: "C", model_date: "2024-06-01", side: "post", score: 0.25 },
  { model: "M-10", lab: "Birch", benchmark: "B", model_date: "2025-01-01", side: "post", score: 0.75 },
];
const models = (cells) => cells.map(({ model }) => model);

test.each([
  ["model=m-5", ["M-5"]],
  ["model=5", ["M-5", "M-5 mini"]],
  ["from=2024-06-01&to=2025-01-01", ["M-5 mini", "M-10"]],
  ["lab=Acorn&side=post", ["M-5 mini"]],
  ["benchmark=B&lab=Birch", ["M-10"]],
])("the filter %s keeps %j", (query, kept) => {
  expect(models(filterCells(CELLS, readState(query).filters))).toEqual(kept);
});

test("names sort by their numbers, and scores by size", () => {
  expect(models(sortCells(CELLS, readState("").sort))).toEqual(["M-5", "M-5 mini", "M-10"]);
  expect(models(sortCells(CELLS, readState("sort=-score").sort))).toEqual(["M-10", "M-5", "M-5 mini"]);
});
