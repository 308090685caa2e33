import { expect, test } from "vitest";
import { labelOf, meaningOf } from "../../src/client/trail/describe.ts";
import { formatValue } from "../../src/prose/format.ts";

const ESTIMATE = { value: -1.5, se: 0.5 };

test.each([
  [ESTIMATE, "2", ""],
  [ESTIMATE, "pm", "the value ± its standard error"],
  [ESTIMATE, "ci neg", "its 95% interval, with the sign reversed"],
  [ESTIMATE, "z abs", "its z, the value divided by its standard error, without its sign"],
  [ESTIMATE, "se", "its standard error"],
  [{ value: 0.03, mcse: 0.005, unit: "p" }, "", "the value ± its Monte Carlo error"],
  [{ value: 1e-7, unit: "p" }, "", "a bound on the value"],
  [{ value: 0.25, unit: "share" }, "", "the value, as a percentage"],
  [{ value: ["a", "b"] }, "count", "the number of names in it"],
])("%j printed as “%s” is explained", (quantity, format, meaning) => {
  expect(meaningOf(format, quantity, formatValue(quantity, format))).toBe(meaning);
});

test.each([
  ["manifest.settings.minBenchmarks", "Setting: min benchmarks"],
  ["manifest.replicates.twins.resamples", "Replicates asked for (resamples) in “Twins”"],
  ["manifest.studies.twins.replicates.resamples.failed", "Replicates that did not converge (resamples) in “Twins”"],
  ["mine.mean_gap", "Mine mean gap"],
])("%s, which has no label, is named in words", (key, label) => {
  expect(labelOf(key, {}, { studies: { twins: { title: "Twins" } } })).toBe(label);
});
