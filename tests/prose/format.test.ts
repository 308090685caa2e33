import fc from "fast-check";
import { expect, test } from "vitest";
import { formatValue } from "../../src/prose/format.ts";

const step = { value: 1.5432, se: 0.53, range: [1.41, 1.6], unit: "index" };

test.each([
  [step, "", "1.54"],
  [step, "pm", "1.54 ± 0.53"],
  [step, "pm signed 1", "+1.5 ± 0.5"],
  [step, "se", "0.53"],
  [step, "ci", "0.50 to 2.58"],
  [step, "ci90", "0.67 to 2.41"],
  [step, "ci neg", "−2.58 to −0.50"],
  [step, "z", "2.91"],
  [step, "range", "1.41 to 1.60"],
  [step, "2s", "1.5"],
  [step, "percent", "154%"],
  [{ value: -1.5, se: 0.5 }, "abs z", "3.00"],
  [{ value: -0.001, unit: "index" }, "signed", "0.00"],
  [{ value: 2843 }, "", "2,843"],
  [{ value: 2843 }, "2s", "2,800"],
  [{ value: 2026 }, "plain", "2026"],
  [{ value: 0.1 }, "", "0.1"],
  [{ value: 0.001 }, "", "0.001"],
  [{ value: 24.8012 }, "", "24.8"],
  [{ value: 0.99997 }, "", "1.00"],
  [{ value: 0.297, unit: "share" }, "", "30%"],
  [{ value: 29.72, unit: "percent" }, "", "29.7%"],
  [{ value: 7 }, "words cap", "Seven"],
  [{ value: 21 }, "words", "21"],
  [{ value: "Infinity" }, "", "∞"],
  [{ value: true }, "", "yes"],
  [{ value: "2026-09-01" }, "date", "1 September 2026"],
  [{ value: [] }, "", "none"],
  [{ value: ["A", "B", "C"] }, "or", "A, B or C"],
  [{ value: ["A,B", "C", "D"] }, "", "A,B; C and D"],
  [{ value: ["A", "B"] }, "count words", "two"],
  [{ value: 0.01234, unit: "p" }, "rel", "= 0.012"],
  [{ value: 1, unit: "p" }, "", "1.00"],
  [{ value: 0.0004, unit: "p" }, "rel", "< 0.001"],
  [{ value: 0.004, unit: "p" }, "2", "< 0.01"],
  [{ value: 0.012, mcse: 0.0034, unit: "p" }, "", "0.012 ± 0.003"],
  [{ value: 0.012, mcse: 0.0034, unit: "p" }, "bare", "0.012"],
  [{ value: 1 / 1001, mcse: 0.001, unit: "p" }, "", "0.001 ± 0.001"],
  [{ value: 0.009, mcse: 0.0031, unit: "p" }, "bare", "0.009"],
])("%j as '%s' is %s", (value, format, text) => {
  expect(formatValue(value, format)).toBe(text);
});

test.each([
  [step, "plusminus", /Unknown word "plusminus"/],
  [step, "pm ci", /both pm and ci/],
  [{ value: 1 }, "pm", /has a "se"/],
  [{ value: "Acorn" }, "z", /needs a number/],
])("%j as '%s' is refused", (value, format, message) => {
  expect(() => formatValue(value, format)).toThrow(message);
});

test("a printed number reads back within its rounding", () => {
  const numbers = fc.double({ min: -1e9, max: 1e9, noNaN: true });
  const property = fc.property(numbers, fc.integer({ min: 0, max: 5 }), (value, decimals) => {
    const text = formatValue({ value }, `${decimals} signed`);
    expect(text).not.toMatch(/-|^[−+][0.]+$/);
    const read = Number(text.replaceAll(",", "").replace("−", "-"));
    expect(Math.abs(read - value)).toBeLessThanOrEqual(0.5 * 10 ** -decimals + 1e-6);
  });
  fc.assert(property, { seed: 1 });
});

test("a p-value never prints as zero", () => {
  const share = fc.double({ min: 0, max: 1, noNaN: true });
  const format = fc.constantFrom("", "0", "1", "2", "3", "2s", "pm", "bare", "percent", "words");
  const property = fc.property(share, fc.option(share, { nil: undefined }), format, (value, mcse, words) => {
    expect(formatValue({ value, mcse, unit: "p" }, words).split("±")[0]).toMatch(/[1-9]/);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test.each([
  [{ value: 0.009, mcse: 0.003, unit: "p" }, "0.01"],
  [{ value: 0.0458, mcse: 0.0005, unit: "p" }, "0.05"],
  [{ value: 0.0042, mcse: 0.0003, unit: "p" }, "0.004"],
  [{ value: 0.09, mcse: 0.013, unit: "p" }, "0.1"],
  [{ value: 0.001, mcse: 0.001, unit: "p" }, "< 0.01"],
  [{ value: 0.048, mcse: 0.047, unit: "p" }, "< 0.2"],
  [{ value: 1, mcse: 0.001, unit: "p" }, "> 0.99"],
  [{ value: 0.047, unit: "p" }, "0.047"],
  [{ value: 0.338, mcse: 0.015, unit: "share" }, "35%"],
  [{ value: 0.26, mcse: 0.044, unit: "share" }, "30%"],
  [{ value: 0.52, mcse: 0.3, unit: "share" }, "50%"],
  [{ value: 0.073, mcse: 0.008, unit: "share" }, "7%"],
  [{ value: 2.372, mcse: 0.06, unit: "index" }, "2.4"],
  [{ value: -1.975, range: [-2.21, -1.97] }, "−2"],
  [{ value: 1.54321, se: 0.5, unit: "index" }, "1.54"],
])("firm prints %j as %s", (quantity, text) => {
  expect(formatValue(quantity, "firm")).toBe(text);
});
