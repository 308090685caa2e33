import { beforeAll, describe, expect, it } from "vitest";
import { generateSample, SMALL_SAMPLE } from "../../analysis/data/sample.ts";
import cv from "../../analysis/studies/cv.ts";
import drift from "../../analysis/studies/drift.ts";
import driftCv from "../../analysis/studies/drift-cv.ts";
import step from "../../analysis/studies/step.ts";
import stepChecks from "../../analysis/studies/step-checks.ts";
import stepCv from "../../analysis/studies/step-cv.ts";
import { runStudies } from "../support/run-study.ts";

const STEP = 6;

describe("with a step planted in the lab under test, and drifts", () => {
  const sample = generateSample({ ...SMALL_SAMPLE, noise: "independent", noiseSd: 0.02, step: STEP, drift: 8 });
  let report;
  beforeAll(async () => {
    report = await runStudies([cv, step, stepCv, drift, driftCv], { sample });
  });

  it("recovers the step once drift is allowed for", () => {
    for (const key of ["drift.focus", "drift.contrast"]) {
      const { value, se } = report.values[key];
      expect(se).toBeLessThan(1);
      expect(Math.abs(value - STEP)).toBeLessThan(2.5 * se);
    }
  });

  it("finds the drifting benchmarks, and that drift predicts", () => {
    const drifts = Object.entries(sample.truth.benchmarks);
    const strongest = (key) => sample.truth.benchmarks[report.values[`drift.kappa.${key}`].value[0]].drift;
    expect(drifts.filter(([, { drift }]) => drift === 0).length).toBeGreaterThan(drifts.length / 2);
    expect([strongest("falling"), strongest("rising")]).toEqual([-8, 8]);
    expect(report.values["drift.cv.change"].range[1]).toBeLessThan(0);
  });
});

it("the base ridge makes a step out of nothing, in proportion to its size", async () => {
  const sample = generateSample({ models: 24, benchmarks: 8, step: 0, drift: 0 });
  const biasAt = async (base) =>
    (await runStudies([stepChecks], { sample, config: { ridges: { base } } })).values["step.bias"].value;
  const [usual, faint] = [await biasAt(0.1), await biasAt(0.001)];
  expect(Math.abs(usual)).toBeGreaterThan(0.05);
  expect(Math.abs(faint)).toBeLessThan(Math.abs(usual) / 10);
});
