import { logistic, logit, mergedName, yearsBetween } from "eci-report/study";
import { describe, expect, it } from "vitest";
import { generateSample, SMALL_SAMPLE } from "../../analysis/data/sample.ts";
import agentic from "../../analysis/studies/objections/agentic.ts";
import cutoff from "../../analysis/studies/objections/cutoff.ts";
import dates from "../../analysis/studies/objections/dates.ts";
import filters from "../../analysis/studies/objections/filters.ts";
import labTypes from "../../analysis/studies/objections/lab-types.ts";
import protocol from "../../analysis/studies/objections/protocol.ts";
import sameBenchmark from "../../analysis/studies/objections/same-benchmark.ts";
import shape from "../../analysis/studies/objections/shape.ts";
import size from "../../analysis/studies/objections/size.ts";
import source from "../../analysis/studies/objections/source.ts";
import stepOrCurve from "../../analysis/studies/objections/step-or-curve.ts";
import trends from "../../analysis/studies/objections/trends.ts";
import twins from "../../analysis/studies/objections/twins.ts";
import underTest from "../../analysis/studies/objections/under-test.ts";
import { plant } from "../../bench/calibration/injection.ts";
import { runStudies } from "../support/run-study.ts";

const world = { ...SMALL_SAMPLE, drift: 0, noise: "independent", noiseSd: 0.015 };
const [flat, stepped] = [0, 5].map((step) => generateSample({ ...world, step }));
const { focus, facts, scale } = flat.dataset;
const isFocus = ({ lab }) => mergedName(lab, flat.dataset) === focus;
const gapOf = ({ benchmarkDate, modelDate }) => yearsBetween(benchmarkDate, modelDate);

/** A sample whose cells gain some index points, and change in any other way that `alter` says. */
function shifted(sample, pointsOf, alter = (cell) => cell) {
  const { benchmarks, unit } = sample.truth;
  const cells = sample.snapshot.cells.map((cell) => {
    const score = logistic(logit(cell.score) + (benchmarks[cell.benchmark].slope * pointsOf(cell)) / unit);
    return alter({ ...cell, score, results: [{ ...cell.results[0], score }] });
  });
  return { ...sample, snapshot: { ...sample.snapshot, cells } };
}

async function run(studies, sample, changedFacts = {}) {
  const dataset = { ...sample.dataset, facts: { ...facts, ...changedFacts } };
  const results = await runStudies([underTest, ...studies], { sample: { ...sample, dataset }, quick: true });
  return { ...results, number: (key) => results.values[key].value, rows: (name) => results.tables[name].rows };
}

describe("a true step", async () => {
  const { number, values, rows } = await run([cutoff, dates, trends, stepOrCurve, sameBenchmark, size], stepped);

  it("is clearest at release, and leaves no trace on one side of it", () => {
    expect(number("objection.cutoff.strongest")).toBe(0);
    expect(Math.min(number("placebo.pre.tried"), number("placebo.post.tried"))).toBeGreaterThan(0);
    expect(number("placebo.pre.clear") + number("placebo.post.clear")).toBe(0);
  });

  it.each([
    ...["donut.months-3", "bandwidth.years-2", "trend.quadratic", "trend.at-release"],
    ...["trend.every-lab", "same-benchmark.every-pair", "same-benchmark.pure"],
  ])("keeps its size in the fit %s", (variant) => {
    const { value, se } = values[`objection.${variant}.plain.contrast`];
    expect(Math.abs(value - 5)).toBeLessThan(3 * se);
    expect(value / se).toBeGreaterThan(3);
  });

  it("beats a parabola, and is blurred by shifted dates", () => {
    expect(number("objection.step-curve.margin.max")).toBeLessThan(-4);
    expect(number("objection.dates.shifted.plain.mean")).toBeLessThan(number("objection.headline.plain.contrast"));
  });

  it("is worth what the planted slopes say in score points, and lowers the lab's index and launch scores", () => {
    const planted = stepped.snapshot.cells.flatMap((cell, index) =>
      isFocus(cell) && gapOf(cell) > 0 ? 100 * (cell.score - flat.snapshot.cells[index].score) : [],
    );
    const mean = planted.reduce((a, b) => a + b) / planted.length;
    expect(number("objection.size.score.plain.mean") / mean).toBeCloseTo(1, 0);
    expect(number("objection.size.move.mean")).toBeLessThan(number("objection.size.move.others") - 1);
    for (const { published, plain } of rows("objection.size.launch")) expect(plain).toBeLessThan(published);
  });
});

describe("a false step is exposed", () => {
  const expectExposed = ({ number }, variant) => {
    expect(number("objection.headline.z.min")).toBeGreaterThan(3);
    expect(Math.abs(number(`${variant}.plain.contrast.z`))).toBeLessThan(2.5);
  };

  it("by the placebos, the parabolas and one benchmark, where it comes from a smooth curve", async () => {
    const results = await run([cutoff, trends, stepOrCurve, sameBenchmark], plant({ ...world, step: 0, curve: 0.6 }));
    expectExposed(results, "objection.trend.quadratic");
    expectExposed(results, "objection.same-benchmark.pure");
    expect(results.number("placebo.pre.all.z.max")).toBeGreaterThan(1.96);
    expect(results.number("objection.step-curve.margin.min")).toBeGreaterThan(4);
  });

  it("by the terms for types, where it comes from a weakness on the newest kind of benchmark", async () => {
    const isNew = (name) => flat.dataset.benchmarks[name] >= "2025-07-01";
    const names = Object.keys(flat.truth.benchmarks);
    const typeOf = (name) => ({
      type: isNew(name) ? "new" : "old",
      agenticStrict: isNew(name),
      toolUsing: isNew(name),
    });
    const benchmarkTypes = Object.fromEntries(names.slice(0, -1).map((name) => [name, typeOf(name)]));
    const weak = shifted(flat, (cell) => (isFocus(cell) && isNew(cell.benchmark) ? -6 : 0));
    const results = await run([agentic, labTypes], weak, { benchmarkTypes });
    expectExposed(results, "objection.agentic.tool-using.focus");
    expectExposed(results, "further.types.after");
    expect(results.number("agentic.tool_using.contrast_share")).toBeGreaterThan(0.7);
    expect(results.manifest.notices.join()).toContain(names.at(-1));
  });

  it("by the source, where developers report inflated scores", async () => {
    const isReported = (cell) => isFocus(cell) && gapOf(cell) > 0 && cell.sourceKind !== "epoch";
    const withSource = (cell) => {
      const sourceKind = isReported(cell) ? "developer" : cell.sourceKind === "epoch" ? "epoch" : "third-party";
      return { ...cell, sourceKind, results: [{ ...cell.results[0], sourceKind }] };
    };
    const inflated = shifted(flat, (cell) => (isReported(cell) ? 8 : 0), withSource);
    expectExposed(await run([source], inflated), "objection.source.independent");

    // With an honest second-best result behind each, no cell is lost.
    const cells = inflated.snapshot.cells.map((cell, index) => {
      const honest = { score: flat.snapshot.cells[index].score, sourceKind: "third-party", shots: null };
      return { ...cell, results: [...cell.results, honest] };
    });
    const results = await run([source], { ...inflated, snapshot: { ...inflated.snapshot, cells } });
    expectExposed(results, "objection.source.independent");
    expect(results.rows("objection.source.table")[0].cells).toBe(cells.length);
  });

  it("by the filters, where benchmarks were made to defeat the lab's earlier models", async () => {
    const isDefeated = (cell) => isFocus(cell) && gapOf(cell) <= 0 && cell.benchmark.length % 2 === 0;
    const named = {};
    for (const { benchmark, model } of flat.snapshot.cells.filter(isDefeated)) {
      named[benchmark] = [...(named[benchmark] ?? []), model];
    }
    const defeated = shifted(flat, (cell) => (isDefeated(cell) ? -8 : 0));
    const results = await run([filters], defeated, { filters: { named, unnamed: [], older: [] } });
    for (const variant of ["named", "cells", "indicator", "pre"]) expectExposed(results, `objection.filter.${variant}`);
  });
});

describe("a subset", () => {
  it("that loses an anchor or the focus lab gives a row that says so", async () => {
    const rowWhere = async (isDeveloper) => {
      const relabel = (cell) => {
        const sourceKind = isDeveloper(cell) ? "developer" : "epoch";
        return { ...cell, sourceKind, results: [{ ...cell.results[0], sourceKind }] };
      };
      const { rows } = await run(
        [source],
        shifted(stepped, () => 0, relabel),
      );
      return rows("objection.source.table")[0];
    };
    expect(await rowWhere(({ model }) => model === scale.high.model)).toMatchObject({
      plain: null,
      note: `${scale.high.model}, which anchors the scale, has no cells left.`,
    });
    expect(await rowWhere(isFocus)).toMatchObject({ drift: null, note: expect.stringMatching(/No model of Gryphon/) });
  });
});

describe("the shape of the residuals", () => {
  it("peaks where a hump was planted", async () => {
    const hump = (cell) => (isFocus(cell) ? 6 * Math.max(0, 1 - Math.abs(gapOf(cell) - 1)) : 0);
    const large = generateSample({ ...world, models: 150, benchmarks: 30, step: 0 });
    const { number } = await run([shape], shifted(large, hump));
    expect(Math.abs(number("profile.peak_gap") - 1)).toBeLessThan(0.5);
    expect(number("profile.gap.p")).toBeLessThan(0.05);
    expect((await run([shape], large)).number("profile.gap.p")).toBeGreaterThan(0.05);
  });
});

describe("how each score was obtained", () => {
  it("absorbs a drift that comes from a change in shots", async () => {
    const hasShots = (cell) => cell.modelDate < "2025-01-01" && cell.benchmark.length % 2 === 0;
    const withShots = (cell) => ({ ...cell, results: [{ ...cell.results[0], shots: hasShots(cell) ? 5 : 0 }] });
    const { number } = await run(
      [protocol],
      shifted(flat, (cell) => (hasShots(cell) ? 6 : 0), withShots),
    );
    expect(number("further.protocol.absorbed")).toBeGreaterThan(0.8);
    const drifting = await run([protocol], generateSample({ ...world, step: 0, drift: 8 }));
    expect(drifting.number("further.protocol.absorbed")).toBeLessThan(0.3);
  });
});

describe("twins", () => {
  it("are of different labs, close in the index and months apart, and show a planted step", async () => {
    const sample = generateSample({ ...world, models: 200, benchmarks: 30, step: 8 });
    const { tables, values } = await runStudies([twins], { sample, quick: true });
    const cellOf = (name) => sample.snapshot.cells.find(({ model }) => model === name);
    const indexOf = (name) => sample.snapshot.published.find(({ model }) => model === name).eci;
    for (const { model, twin } of tables["objection.twins.pairs"].rows) {
      expect([model, twin].map(cellOf).map(isFocus)).toEqual([true, false]);
      expect(Math.abs(indexOf(model) - indexOf(twin))).toBeLessThanOrEqual(2);
      const months = Math.abs(yearsBetween(cellOf(model).modelDate, cellOf(twin).modelDate)) * 12;
      expect(Math.abs(months - 7.5)).toBeLessThan(1.51);
    }
    for (const order of ["later", "earlier"]) {
      const { value, se } = values[`objection.twins.${order}.jackknife`];
      expect(value / se).toBeGreaterThan(2);
    }
  });
});
