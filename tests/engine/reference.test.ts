import { expect, it } from "vitest";
import { generateSample, SMALL_SAMPLE } from "../../analysis/data/sample.ts";
import base from "../../analysis/studies/base.ts";
import drift from "../../analysis/studies/drift.ts";
import step from "../../analysis/studies/step.ts";
import { runStudies } from "../support/run-study.ts";
import reference from "./sample-reference.json";

// bench/sample-reference.ts has SciPy write these figures. They need no real data.
const { values } = await runStudies([base, step, drift], { sample: generateSample(SMALL_SAMPLE) });

it.each(Object.entries(reference))("gives SciPy's %s on the sample", (key, { value, se = 0 }) => {
  expect(values[key].value).toBeCloseTo(value, 4);
  expect(values[key].se ?? 0).toBeCloseTo(se, 4);
});
