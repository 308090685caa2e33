import { describe, expect, it } from "vitest";
import { draws } from "../../analysis/core/random.ts";
import { findStart } from "../../analysis/sampler/mode.ts";
import { prepareChains, sampleToStandard } from "../../analysis/sampler/run.ts";
import { cellsOf, triplesOf } from "./boards.ts";

const GOOD = { rhat: 1.01, bulk: 400, tail: 400 };

/** Runs stand-in chains whose draws are their number and round, and lists what each round was asked. */
async function run(worstAt, { divergesAbove = 2, steps = 15 } = {}) {
  const asked = [];
  const carryOut = (orders) =>
    orders.map(({ number, round, draws: count, chain = { stepSize: 1, position: [0] } }) => {
      asked[round] = [count, chain.stepSize];
      const divergences = Number(number === 2 && chain.stepSize > divergesAbove);
      return { chain, divergences, steps: steps * count, points: new Float32Array(count).fill(10 * number + round) };
    });
  const result = await sampleToStandard(1000, carryOut, ([series]) => ({ series, worst: worstAt(series.length) }));
  return { ...result, asked, sources: [...new Set(result.summary.series)] };
}

describe("sampling to the standard", () => {
  it("stops at once when it is met", async () => {
    expect(await run(() => GOOD)).toMatchObject({ converged: true, draws: 4000, rounds: 1 });
  });

  it.each([{ rhat: 1.011 }, { rhat: Number.NaN }, { bulk: 399 }, { tail: 399 }])(
    "doubles each chain after %o",
    async (miss) => {
      const result = await run((count) => ({ ...GOOD, ...(count < 8000 && miss) }));
      expect(result).toMatchObject({ converged: true, draws: 8000, sources: [0, 1, 10, 11, 20, 21, 30, 31] });
    },
  );

  it("draws afresh with shorter steps after a divergence", async () => {
    const result = await run(() => GOOD, { divergesAbove: 0.3 });
    expect(result).toMatchObject({ converged: true, divergences: 0, draws: 4000, sources: [2, 12, 22, 32] });
    expect(result.asked.map(([, stepSize]) => stepSize)).toEqual([1, 0.5, 0.25]);
  });

  it("gives up within its budget, and says so", async () => {
    expect(await run(() => ({ ...GOOD, rhat: 2 }))).toMatchObject({ converged: false, draws: 64_000 });
    expect(await run(() => GOOD, { divergesAbove: 0, steps: 255 })).toMatchObject({ converged: false, divergences: 1 });
  });
});

it("gives a chain the same bytes whichever thread ran what before it", () => {
  const cells = cellsOf(triplesOf(1, 10, 5));
  const thread = () => prepareChains(cells, findStart(cells), (...names) => draws(1, ...names));
  const [one, other] = [thread(), thread()];
  const first = one({ number: 1, round: 0, draws: 20 });
  expect(other({ number: 0, round: 0, draws: 20 }).points).not.toEqual(first.points);
  const next = { number: 1, round: 1, draws: 20, chain: structuredClone(first.chain) };
  expect(other(next)).toEqual(one(next));
  expect(other({ number: 1, round: 0, draws: 20 })).toEqual(first);
});

it("finds a long step on scores with hardly any noise, which lie far from where it starts", () => {
  const cells = cellsOf(triplesOf(1, 20, 6, { noise: 0.002 }));
  const chains = prepareChains(cells, findStart(cells), (...names) => draws(1, ...names));
  expect(chains({ number: 0, round: 0, draws: 2 }).chain.stepSize).toBeGreaterThan(0.08);
});
