import { defineStudy, mean, STRUCTURES, sum, Unavailable } from "eci-report/study";
import { describe, expect, it } from "vitest";
import { generateSample, SMALL_SAMPLE } from "../../analysis/data/sample.ts";
import benchmarkClusters from "../../analysis/studies/objections/benchmark-clusters.ts";
import jackknife from "../../analysis/studies/objections/jackknife.ts";
import likelihood from "../../analysis/studies/objections/likelihood.ts";
import modelClusters from "../../analysis/studies/objections/model-clusters.ts";
import resamplingSummary from "../../analysis/studies/objections/resampling-summary.ts";
import ridges from "../../analysis/studies/objections/ridges.ts";
import search from "../../analysis/studies/objections/search.ts";
import selection from "../../analysis/studies/objections/selection.ts";
import snapshots from "../../analysis/studies/objections/snapshots.ts";
import specificationCurve from "../../analysis/studies/objections/specification-curve.ts";
import underTest from "../../analysis/studies/objections/under-test.ts";
import weights from "../../analysis/studies/objections/weights.ts";
import { runStudies } from "../support/run-study.ts";

const world = { ...SMALL_SAMPLE, step: 5, drift: 0, noise: "independent" };

describe("objections 1 to 8 on a sample with a planted step", async () => {
  const studies = [underTest, ridges, likelihood, modelClusters, benchmarkClusters, jackknife, search, weights];
  const sample = generateSample(world);
  const { values, tables } = await runStudies([...studies, resamplingSummary], { sample, quick: true });
  const number = (key) => values[`objection.${key}`].value;

  it.each(STRUCTURES)("find it without ridges and under every weighting (%s)", (structure) => {
    for (const variant of ["headline", "ridges.none", "weights.common", "weights.benchmark", "weights.beta"]) {
      expect(number(`${variant}.${structure}.contrast.z`), variant).toBeGreaterThan(3);
    }
    for (const variant of ["headline", "weights.beta"]) {
      const { value, se } = values[`objection.${variant}.${structure}.contrast`];
      expect(Math.abs(value - 5), variant).toBeLessThan(3 * se);
    }
  });

  it("change the size but not the z when the drift's gauge changes", () => {
    const { value, se } = values["objection.ridges.median-gauge.contrast"];
    expect(value).not.toBeCloseTo(number("ridges.none.drift.contrast"), 2);
    expect(value / se).toBeCloseTo(number("ridges.none.drift.contrast.z"), 3);
  });

  it("give a profile that is close to the Wald parabola where the errors are as assumed", () => {
    const { z, wald_z, low, wald_low, high, wald_high } = tables["objection.likelihood.table"].rows[0];
    expect(z / wald_z).toBeCloseTo(1, 0);
    expect(Math.abs(low - wald_low)).toBeLessThan(0.15 * (wald_high - wald_low));
    expect(Math.abs(high - wald_high)).toBeLessThan(0.15 * (wald_high - wald_low));
  });

  it("compute the jackknife from the deletions that they show, sparing the anchors", () => {
    const rows = tables["objection.jackknife.single"].rows.filter((r) => r.deleted === "One model out, without drift");
    const contrasts = rows.map(({ contrast }) => contrast);
    const squares = sum(contrasts.map((contrast) => (contrast - mean(contrasts)) ** 2));
    expect(rows).toHaveLength(SMALL_SAMPLE.models - 2);
    expect(values["objection.jackknife.models.plain.contrast"].se).toBeCloseTo(Math.sqrt((57 / 58) * squares), 3);
    expect(number("jackknife.joint.models-5.plain.contrast")).toBeLessThan(Math.min(...contrasts));
  });

  it("combine the clustered errors into the two-way one", () => {
    const variance = (error) => values[`objection.benchmarks.${error}.plain.contrast`].se ** 2;
    expect(variance("two-way")).toBeCloseTo(variance("model") + variance("benchmark") - variance("cell"), 4);
  });

  it("never make a p-value smaller by counting the search", () => {
    const p = (test) => number(`search.${test}.plain.p`);
    expect(p("permutation")).toBeLessThanOrEqual(p("permutation-max"));
    expect(p("permutation-max")).toBeLessThanOrEqual(p("permutation-max-all"));
    expect(p("normal")).toBeLessThanOrEqual(p("normal-max"));
  });

  it("give every simulated p-value an error, and none the value zero", () => {
    const simulated = Object.entries(values).filter(
      ([key, { unit }]) => unit === "p" && !/likelihood|\.normal\.|bonferroni|^search\.p\.min/.test(key),
    );
    expect(simulated.map(([key]) => key)).toEqual(expect.arrayContaining(["resample.p.min", "search.p.max"]));
    for (const [key, { value, mcse }] of simulated) expect(Math.min(value, mcse), key).toBeGreaterThan(0);
  });

  it("give as the range of search-adjusted p that of every such test", () => {
    const tests = /^objection\.search\.(.*-max(-all)?|bonferroni)\.(plain|drift)\.p$/;
    const all = Object.keys(values).flatMap((key) => (tests.test(key) ? values[key].value : []));
    expect(all).toHaveLength(10);
    expect([values["search.p.min"].value, values["search.p.max"].value]).toEqual([Math.min(...all), Math.max(...all)]);
  });
});

describe("objection 8", () => {
  it("removes a step that comes only from keeping the best of more results", async () => {
    const sample = generateSample({ ...world, step: 0, noiseSd: 0.02 });
    const { focus, labs } = sample.dataset;
    const cells = sample.snapshot.cells.map((cell, index) => {
      const favoured = labs.merge[focus].includes(cell.lab) && cell.modelDate > cell.benchmarkDate;
      const count = favoured || index % 4 === 0 ? 6 : 1;
      const odds = (cell.score / (1 - cell.score)) * count ** 0.2;
      const score = cell.score === 1 ? 1 : odds / (1 + odds);
      return { ...cell, score, results: new Array(count).fill({ ...cell.results[0], score }) };
    });
    const { values } = await runStudies([underTest, selection], { ...sample, snapshot: { ...sample.snapshot, cells } });
    expect(values["objection.headline.z.min"].value).toBeGreaterThan(3);
    expect(Math.abs(values["objection.selection.log.plain.contrast.z"].value)).toBeLessThan(2.5);
    expect(values["objection.selection.maximum.plain.coefficient"].value).toBeGreaterThan(1);
  });

  it("says why it cannot run without raw rows", async () => {
    const { manifest } = await runStudies([selection], { sample: generateSample({ ...world, rawRows: false }) });
    expect(manifest.unavailable["objection.selection"]).toMatch(/number of results behind each cell/);
  });
});

describe("objection 15", () => {
  it("refits each other snapshot whole, and says why one cannot be", async () => {
    const sample = generateSample(world);
    const origin = (date) => ({ kind: "listed", date, reconstruction: false });
    const dated = (date, snapshot) => ({ date, origin: origin(date), snapshot });
    const anchorless = sample.snapshot.cells.filter(({ model }) => model !== sample.dataset.scale.low.model);
    const others = [
      dated("2026-01-01", { ...sample.snapshot, cells: anchorless }),
      dated("2027-01-01", generateSample({ ...world, step: 0 }).snapshot),
    ];
    const { tables } = await runStudies([snapshots], { sample, others, origin: origin("2026-06-01") });
    const [early, own, late] = tables["objection.snapshots.table"].rows;
    expect(early.note).toMatch(/anchors the scale/);
    expect(own).toMatchObject({ date: "2026-06-01", own: true });
    const alone = await runStudies([underTest], { ...sample, snapshot: others[1].snapshot });
    expect(late.drift).toBe(alone.values["objection.headline.drift.contrast"].value);
    expect(own.plain).toBeGreaterThan(late.plain);
  });

  it("counts the fits that exist, and the headline's many errors once in the second share", async () => {
    const given = {
      "benchmark-clusters": [3, 3, 3].map((z) => ({ family: "Inference", label: "error", z: { plain: z, drift: z } })),
      trends: [{ family: "Smooth trends", label: "trend", z: { plain: 1, drift: null } }],
      cutoff: [{ family: "Data", label: "lost", z: { plain: null, drift: null } }],
    };
    const sources = specificationCurve.needs.map((id) =>
      defineStudy({
        ...{ id, title: id, prefixes: [id] },
        run() {
          if (!given[id]) throw new Unavailable("Not here.");
          return { specifications: given[id] };
        },
      }),
    );
    const { values } = await runStudies([...sources, specificationCurve], { sample: generateSample(world) });
    expect(values["objection.specifications.all.count"].value).toBe(4);
    expect(values["objection.specifications.all.share"].value).toBeCloseTo(6 / 7);
    expect(values["objection.specifications.distinct.share"].value).toBeCloseTo(2 / 3);
  });
});
