import { beforeAll, describe, expect, it } from "vitest";
import { FOCUS, LAB_NAMES } from "../../analysis/data/sample/cast.ts";
import { generateSample, SMALL_SAMPLE } from "../../analysis/data/sample.ts";
import stepChecks from "../../analysis/studies/step-checks.ts";
import { runStudies } from "../support/run-study.ts";
import { climbLadder } from "./ladder.ts";

const STEP = 6;
const OTHER = LAB_NAMES[1];
const planted = (lab, more) =>
  generateSample({ ...SMALL_SAMPLE, noise: "independent", noiseSd: 0.02, lab, step: STEP, ...more });
const untrue = ({ claims }) => Object.values(claims).filter(({ outcome }) => outcome === "fails");

describe("with a step planted in the lab under test, and drifts", () => {
  const sample = planted(FOCUS, { drift: 8 });
  let report;
  beforeAll(async () => {
    report = await climbLadder({ sample });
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

  it("has a true wording for every claim, and says that the lab gains", () => {
    expect(report.problems).toEqual([]);
    expect(untrue(report)).toEqual([]);
    expect(report.claims["rung-steps"].sentence).toMatch(new RegExp(`^${FOCUS}.* scores clearly higher`));
    expect(report.claims["ladder-answer"].sentence).toMatch(new RegExp(`${FOCUS} gains about .* more`));
  });
});

describe("with the step planted in another lab", () => {
  it("names that lab, and no longer says that the lab under test gains", async () => {
    const report = await climbLadder({ sample: planted(OTHER, { drift: 0 }) });
    const { claims } = report;
    expect(report.problems).toEqual([]);
    expect(untrue(report)).toEqual([]);
    expect(claims["rung-steps"].outcome).toBe("reworded");
    expect(claims["rung-steps"].sentence).toMatch(new RegExp(`^${FOCUS} has no clear step.* unlike .*${OTHER}`));
    expect(claims["steps-others"].sentence).toContain(`the clearest is that of ${OTHER}`);
    expect(claims["ladder-answer"].sentence).not.toMatch(/gains about .* more/);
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

describe("where no model is older than any benchmark that it took", () => {
  it("says that the labs cannot be compared, and why", async () => {
    const sample = generateSample({ models: 24, benchmarks: 8 });
    const cells = sample.snapshot.cells.map((cell) => ({
      ...cell,
      benchmarkDate: `${Number(cell.benchmarkDate.slice(0, 4)) - 10}-06-01`,
    }));
    const report = await climbLadder({ snapshot: { ...sample.snapshot, cells }, dataset: sample.dataset });
    expect(report.problems).toEqual([]);
    expect(untrue(report)).toEqual([]);
    expect(report.manifest.unavailable.step).toMatch(/No model has scores both/);
    expect(report.claims["ladder-answer"].sentence).toMatch(/cannot compare/);
  });
});
