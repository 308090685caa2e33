import { expect, it } from "vitest";
import index from "../../analysis/studies/index.ts";
import { describeReal, realData } from "../support/real-data.ts";
import { runStudies } from "../support/run-study.ts";

async function valuesOn(date) {
  const { values } = await runStudies([index], { data: realData(date) });
  return (key) => values[`index.${key}`].value;
}

describeReal("the index against Epoch's", () => {
  it("matches the Bayesian means and intervals of November", async () => {
    const value = await valuesOn("2026-11-18");
    expect([value("published.method"), value("converged")]).toEqual(["bayesian", true]);
    expect(value("published.median")).toBeLessThan(0.1);
    expect(value("published.p90")).toBeLessThan(0.4);
    for (const end of ["low", "high"]) {
      expect(value(`published.${end}.median`)).toBeLessThan(0.2);
      expect(value(`published.${end}.p90`)).toBeLessThan(0.8);
    }
  });

  it("matches the least squares of September, and its bootstrap", async () => {
    const value = await valuesOn("2026-09-29");
    expect([value("published.method"), value("converged")]).toEqual(["least-squares", true]);
    expect(value("published.median")).toBeLessThan(0.005);
    for (const end of ["low", "high"]) expect(value(`published.${end}.median`)).toBeLessThan(0.3);
  });
});
