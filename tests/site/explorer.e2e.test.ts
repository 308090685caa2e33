import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { generateSample } from "../../analysis/data/sample.ts";
import affinity from "../../analysis/studies/affinity.ts";
import evidence from "../../analysis/studies/affinity-evidence.ts";
import drift from "../../analysis/studies/drift.ts";
import step from "../../analysis/studies/step.ts";
import verdict from "../../analysis/studies/verdict.ts";
import { COLUMNS } from "../../src/explore/columns.ts";
import { filterCells, sortCells } from "../../src/explore/filter.ts";
import { followLink } from "../../src/explore/link.ts";
import { wordOutcome } from "../../src/explore/outcome.ts";
import { judge, refit } from "../../src/explore/refit.ts";
import { explorerSetup } from "../../src/explore/setup.ts";
import { readState, writeState } from "../../src/explore/state.ts";
import { runStudies } from "../support/run-study.ts";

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
    affinities: fc.boolean(),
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

describe("a link", () => {
  const known = {
    ...{ labs: ["Acorn", "Birch Labs", "unknown"], focusLabs: ["Acorn", "Birch Labs"] },
    ...{ models: ["M", "Émile", "x1", "X1"], benchmarks: ["B"] },
    coverage: { dates: true, modelDates: true, benchmarkDates: true, labs: true },
    settings: { focus: "Acorn", labs: { merge: { Acorn: ["Acorn Research"] } } },
  };
  const follow = (query, more) => {
    const { state, unknown } = followLink(query, { ...known, ...more });
    return [decodeURIComponent(writeState(state)), unknown];
  };

  test.each([
    ["lab=Acorn&focus=Elm&without-model=M&without-model=N", "lab=Acorn&without-model=M", ["Elm", "N"]],
    ["lab=acorn research&focus=ACORN&side=PRE&sort=-Score", "lab=Acorn&side=pre&sort=-score", []],
    ["without-model=e\u0301MILE&without-model=Émile", "without-model=Émile", []],
    ["without-model=X1", "without-model=X1", []],
    ["without-model=X1 &focus=unknown", "", ["unknown", "X1 "]],
  ])("%s is read as %j", (query, read, unknown) => {
    expect(follow(query)).toEqual([read, unknown]);
  });

  test("may give any name in any letter case", () => {
    const places = fc.constantFrom(
      ...[
        ["lab", "Birch Labs"],
        ["focus", "Birch Labs"],
        ["benchmark", "B"],
      ],
      ...[
        ["without-benchmark", "B"],
        ["without-model", "Émile"],
      ],
    );
    const property = fc.property(places, fc.infiniteStream(fc.boolean()), ([parameter, name], coins) => {
      const typed = name.replace(/./gu, (letter) => (coins.next().value ? letter.toUpperCase() : letter.toLowerCase()));
      expect(follow(`${parameter}= ${typed}`)).toEqual([`${parameter}=${name.replace(" ", "+")}`, []]);
    });
    fc.assert(property, { seed: 1 });
  });

  test("cannot filter or sort by dates that the data lack", () => {
    const coverage = { labs: true };
    expect(follow("side=pre&from=2024-01-01&sort=gap", { coverage })).toEqual(["", ["2024-01-01", "pre"]]);
  });
});

describe("the refit", () => {
  const choicesOf = (query) => readState(query).choices;

  async function build(options, change = (cells) => cells) {
    const sample = generateSample({ models: 90, benchmarks: 20, rawRows: false, affinity: 1, ...options });
    const cells = change(sample.snapshot.cells, sample.dataset.labs.merge[sample.truth.lab]);
    const studies = [step, drift, affinity, evidence, verdict];
    const config = { replicates: { "affinity-evidence.shuffles": 399 } };
    const snapshot = { ...sample.snapshot, cells };
    const results = await runStudies(studies, { sample: { ...sample, snapshot }, config });
    const { settings, published, shuffles } = explorerSetup(results, cells, {});
    const judged = (query) => judge(cells, settings, choicesOf(query), shuffles);
    const outcome = (query, registered = []) => wordOutcome(judged(query), choicesOf(query), settings, registered);
    return { ...results, cells, settings, published, judged, outcome };
  }

  test.each([0, 9])("agrees with the build in every form and on every lab, at a planted step of %d", async (step) => {
    const { cells, settings, published, tables, values, judged, outcome } = await build({ step });
    const byLab = ({ steps, ...rest }) => ({ ...rest, steps: steps.toSorted((a, b) => a.lab.localeCompare(b.lab)) });
    for (const [form, query] of Object.entries({ plain: "", drift: "drift=1", affinities: "affinities=1" })) {
      const { counts, notes, ...estimates } = refit(cells, settings, choicesOf(query));
      expect(byLab(published[form]), form).toMatchObject(byLab(estimates));
    }
    expect(published.affinities.contrast.value).toBe(values["affinity.contrast"].value);
    expect(judged("").map(({ lab, standing, tested }) => [lab, standing, tested?.p.value ?? null])).toEqual(
      tables["verdict.labs"].rows.map(({ lab, standing, p }) => [lab, standing, p && expect.closeTo(p, 5)]),
    );
    expect(outcome("").label).toBe(step ? "Stands out" : "Does not stand out");
  });

  test("calls a lab that passes only under a reader's choices no finding", async () => {
    const { cells, settings, values, outcome } = await build({ step: 9 });
    const without = new URLSearchParams({ "without-benchmark": cells[0].benchmark });
    expect(outcome(without)).toMatchObject({
      label: "Meets the rule on these choices",
      text: expect.stringContaining("no finding"),
    });
    const focus = values["verdict.tested"].value.find((lab) => lab !== settings.focus);
    expect(outcome(new URLSearchParams({ focus })).text).toContain(`Of the other labs, ${settings.focus} meets`);
  });

  test.each([0, 1])("gives no figure for a lab with %d pre cells, however large its step looks", async (kept) => {
    const { cells, settings, published, outcome } = await build({}, (all, names) => {
      const pre = all.filter((cell) => names.includes(cell.lab) && cell.modelDate <= cell.benchmarkDate);
      const rest = all.filter((cell) => !pre.includes(cell));
      const one = pre.filter(({ model }) => rest.some((cell) => cell.model === model)).slice(0, kept);
      return all
        .filter((cell) => one.includes(cell) || rest.includes(cell))
        .map((cell) => (one.includes(cell) ? { ...cell, score: 0.99 } : cell));
    });
    for (const { contrast, steps, thin } of [published.plain, refit(cells, settings, choicesOf(""))]) {
      expect([contrast, steps.find(({ lab }) => lab === settings.focus)]).toEqual([undefined, undefined]);
      expect(thin).toContain(settings.focus);
      expect(steps.length).toBeGreaterThan(1);
    }
    expect(outcome("").label).toBe("Too little evidence");
  });

  test.each([
    [0.001, "not named", [], "Does not stand out", /hangs on a single benchmark/],
    [0.055, "not named", [], "Does not stand out (a close call)", /does not show that there is no effect/],
    [0.5, "not named", ["A"], "Stands out on a registered test", /not rerun here/],
  ])("words a p of %d, %s", (value, standing, registered, label, text) => {
    const labs = [{ lab: "A", standing, tested: { contrast: { value: 9, se: 1 }, p: { value, mcse: 0.005 } } }];
    const said = wordOutcome(labs, choicesOf(""), { focus: "A" }, registered);
    expect([said.label, said.text]).toEqual([label, expect.stringMatching(text)]);
  });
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
