import { generateSample, settingsFor } from "eci-report";
import { standingOf } from "eci-report/study";
import { describe, expect, it } from "vitest";
import affinity from "../../analysis/studies/affinity.ts";
import cv from "../../analysis/studies/affinity-cv.ts";
import evidence from "../../analysis/studies/affinity-evidence.ts";
import objection from "../../analysis/studies/affinity-power.ts";
import verdict from "../../analysis/studies/verdict.ts";
import { describeReal, realData } from "../support/real-data.ts";
import { runStudies } from "../support/run-study.ts";

const SIZE = { models: 90, benchmarks: 20, rawRows: false };
const FOCUS = generateSample(SIZE).truth.lab;

async function run(options, change = (cells) => cells, more = {}) {
  const sample = generateSample({ ...SIZE, ...options });
  const snapshot = { ...sample.snapshot, cells: change(sample.snapshot.cells, sample) };
  const studies = [affinity, cv, evidence, objection, verdict];
  const results = await runStudies(studies, { sample: { ...sample, snapshot }, quick: true, ...more });
  return { ...results, of: (key) => results.values[key]?.value };
}

describe("the rule", () => {
  const { snapshot, dataset } = generateSample(SIZE);
  const settings = settingsFor(snapshot, { datasets: [dataset] });
  const p = (value) => () => ({ value, mcse: 0 });
  const passing = { isEligible: true, normalP: p(0.05), shuffledP: p(0.05), keepsSign: () => true };

  it.each([
    [{}, "named"],
    [{ normalP: p(0.051) }, "not named"],
    [{ shuffledP: p(0.051) }, "not named"],
    [{ keepsSign: () => false }, "not named"],
    [{ isEligible: false }, "too little evidence"],
  ])("needs every one of its conditions: %o", (change, standing) => {
    expect(standingOf({ ...passing, ...change }, settings)).toBe(standing);
  });

  it("follows the significance setting", () => {
    expect(standingOf(passing, { ...settings, significance: 0.01 })).toBe("not named");
  });
});

describe("the verdict", () => {
  it("names the lab that has a large step, whichever lab is in focus, and says which way", async () => {
    const { lab } = (await run({ step: 0 })).tables["verdict.labs"].rows.findLast(
      (row) => row.lab !== FOCUS && row.models > 6,
    );
    const { of } = await run({ step: -9, affinity: 1, lab });
    expect([of("verdict.named"), of("verdict.behind"), of("verdict.ahead")]).toEqual([[lab], [lab], []]);
    expect(of("verdict.focus")).toBe("not named");
  });

  it("names no lab where affinities alone make one look clear", async () => {
    const { of, tables } = await run({ step: 0, affinity: 5, noiseSd: 0.03 });
    expect(tables["affinity.lab.table"].rows.some((row) => Math.abs(row.first / row.first_se) > 2.5)).toBe(true);
    expect(of("verdict.named")).toEqual([]);
    expect(of("affinity.cv.added.change")).toBeLessThan(0);
  });

  it("finds too little evidence in a single pre cell, however wild", async () => {
    const { of, manifest } = await run({ step: 0 }, (cells, { dataset }) => {
      const isPre = (cell) => dataset.labs.merge[FOCUS].includes(cell.lab) && cell.modelDate <= cell.benchmarkDate;
      const kept = cells.find(isPre);
      return cells.flatMap((cell) => (cell === kept ? { ...cell, score: 0.99 } : isPre(cell) ? [] : cell));
    });
    expect([of("verdict.focus"), of("verdict.support.pre_benchmarks")]).toEqual(["too little evidence", 1]);
    expect(of("verdict.named")).not.toContain(FOCUS);
    expect(manifest.unavailable["affinity.search"]).toMatch(/too little evidence/);
  });

  it("takes its floors from the settings", async () => {
    const { of } = await run({ step: 9 }, undefined, { config: { naming: { minModels: 90 } } });
    expect([of("verdict.focus"), of("verdict.tested")]).toEqual(["too little evidence", []]);
  });
});

describe("data that cannot show affinities", () => {
  it.each([
    ["one lab", (cell) => ({ ...cell, lab: "Solo" }), /one lab/],
    ["one model a lab", (cell) => ({ ...cell, lab: `Lab of ${cell.model}` }), /two models on one benchmark/],
  ])("give a plain reason: %s", async (_, relabel, reason) => {
    const { snapshot } = generateSample({ models: 30, benchmarks: 10 });
    const cells = snapshot.cells.map(relabel);
    const { values } = await runStudies([affinity, cv, evidence, objection, verdict], {
      snapshot: { ...snapshot, cells },
      quick: true,
    });
    expect(values["affinity.why_not"].value).toMatch(reason);
    expect([values["affinity.sd"].value, values["verdict.named"].value]).toEqual([0, []]);
  });

  it("end with a spread of exactly zero where labs differ less than noise would make them", async () => {
    const { of, manifest } = await run({ step: 0, noiseSd: 0 }, (cells) => {
      const signs = new Map();
      return cells.map((cell) => {
        const pair = cell.lab + cell.benchmark;
        signs.set(pair, -(signs.get(pair) ?? (signs.size % 2) * 2 - 1));
        return { ...cell, score: cell.score + 0.2 * signs.get(pair) * cell.score * (1 - cell.score) };
      });
    });
    expect([of("affinity.sd"), of("affinity.measurable")]).toEqual([0, true]);
    expect(manifest.unavailable["affinity.carried"]).toMatch(/no affinities/);
  });
});

describeReal("the verdict on 29 September", () => {
  it("names no lab", async () => {
    const { values } = await runStudies([affinity, evidence, verdict], { data: realData("2026-09-29"), quick: true });
    expect([values["verdict.named"].value, values["verdict.focus"].value]).toEqual([[], "not named"]);
    expect(values["affinity.search.p"].value).toBeGreaterThan(0.5);
  });
});
