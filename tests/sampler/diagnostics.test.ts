import fc from "fast-check";
import { expect, it } from "vitest";
import { quantile } from "../../analysis/core/statistics.ts";
import { diagnose } from "../../analysis/sampler/diagnostics.ts";
import { orderOf, quantileIn } from "../../analysis/sampler/order.ts";
import { SERIES } from "./series.ts";

// From ArviZ 1.3.0: rhat(), ess(method="bulk") and ess(method="tail", prob=(0.05, 0.95)) of the same series.
it.each([
  ["independent", 1.0019444, 1581.4032, 1787.0325],
  ["sticky", 1.0195395, 122.6986, 338.6382],
  ["antithetic", 0.9991128, 5126.592, 1519.0502],
  ["apart", 1.2432461, 13.0632, 97.4736],
  ["unequal spreads", 1.1572501, 844.0994, 278.3485],
  ["heavy tails", 1.0024365, 617.7668, 1267.0094],
  ["ties", 1.0022965, 418.5123, 615.0877],
])("agrees with ArviZ on the series %s", (name, rhat, bulk, tail) => {
  const found = diagnose(SERIES[name], 4);
  expect(found.rhat).toBeCloseTo(rhat, 6);
  expect(found.bulk).toBeCloseTo(bulk, 3);
  expect(found.tail).toBeCloseTo(tail, 3);
});

it("takes chains that never move for chains that disagree", () => {
  expect(diagnose(new Float32Array(40).fill(1), 4).rhat).toBe(Number.POSITIVE_INFINITY);
});

it("orders any numbers as a plain sort does", () => {
  const numbers = fc.float32Array({ minLength: 1, noNaN: true, noDefaultInfinity: true });
  fc.assert(
    fc.property(numbers, (values) => {
      const order = orderOf(values);
      expect(Float32Array.from(order, (k) => values[k])).toEqual(values.toSorted());
      expect(quantileIn(values, order, 0.3)).toBe(quantile(values, 0.3));
    }),
    { seed: 1 },
  );
});
