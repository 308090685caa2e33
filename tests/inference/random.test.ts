import { describe, expect, it } from "vitest";
import {
  correlation,
  draws,
  hashText,
  mean,
  permutation,
  range,
  resampleCounts,
  slug,
  slugs,
  standardDeviation,
  sum,
} from "../../analysis/study/index.ts";

const keysOf = (count) => range(count).map((index) => hashText(`Model ${index}`));

describe("keyed draws", () => {
  const keys = keysOf(20_000);
  const normals = (...path) => keys.map((key) => draws(...path).normal(key));

  it("are standard normal", () => {
    const values = normals(1, "wild", 0);
    expect(Math.abs(mean(values))).toBeLessThan(0.025);
    expect(standardDeviation(values)).toBeCloseTo(1, 1);
    expect(mean(values.map((value) => Number(Math.abs(value) > 1.96)))).toBeCloseTo(0.05, 2);
  });

  it("repeat for the same names, and are unrelated for others", () => {
    const values = normals(1, "wild", 0);
    expect(normals(1, "wild", 0)).toEqual(values);
    for (const other of [normals(2, "wild", 0), normals(1, "pairs", 0), normals(1, "wild", 1), normals(1, "wild0")]) {
      expect(Math.abs(correlation(values, other))).toBeLessThan(0.025);
    }
  });
});

describe("resampling", () => {
  it("is multinomial", () => {
    const samples = range(4000).map((replicate) => resampleCounts(draws(1, replicate), keysOf(5)));
    expect(new Set(samples.map(sum))).toEqual(new Set([5]));
    for (const index of range(5)) {
      const counts = samples.map((sample) => sample[index]);
      expect(mean(counts)).toBeCloseTo(1, 1);
      expect(Math.abs(mean(counts.map((count) => Number(count === 0))) - 0.8 ** 5)).toBeLessThan(0.025);
    }
  });

  it("gives every permutation the same chance", () => {
    const seen = new Map();
    for (const replicate of range(12_000)) {
      const order = permutation(draws(1, replicate), keysOf(4)).join();
      seen.set(order, (seen.get(order) ?? 0) + 1);
    }
    expect(seen.size).toBe(24);
    // The 99.9% point of chi-squared with 23 degrees of freedom.
    expect(sum([...seen.values()].map((count) => (count - 500) ** 2 / 500))).toBeLessThan(49.7);
  });

  it("is barely disturbed by one more model", () => {
    const keys = keysOf(200);
    const more = keys.toSpliced(90, 0, hashText("New model"));
    const changes = range(30).map((replicate) => {
      const random = draws(1, replicate);
      const counts = resampleCounts(random, more).toString().split(",").map(Number).toSpliced(90, 1);
      const order = Array.from(permutation(random, more), (index) => more[index]).toSpliced(90, 1);
      return [
        resampleCounts(random, keys).filter((count, index) => count !== counts[index]).length,
        permutation(random, keys).filter((source, index) => keys[source] !== order[index]).length,
      ];
    });
    expect(mean(changes.map(([counts]) => counts))).toBeLessThan(2);
    expect(mean(changes.map(([, order]) => order))).toBeLessThan(6);
  });
});

describe("names in keys", () => {
  it("keep letters and digits of any script", () => {
    expect(["Z.ai (Zhipu AI)", " 01.AI ", "智谱 AI", "Éclair"].map(slug)).toEqual([
      "z-ai-zhipu-ai",
      "01-ai",
      "智谱-ai",
      "éclair",
    ]);
  });

  it("get a suffix only where they collide, whatever the order", () => {
    const names = ["GPT 4", "GPT-4", "Other", "???"];
    const keys = names.map(slugs(names));
    expect(new Set(keys).size).toBe(4);
    expect(keys).toEqual([
      expect.stringMatching(/^gpt-4-\w+$/),
      expect.stringMatching(/^gpt-4-\w+$/),
      "other",
      expect.stringMatching(/^\w+$/),
    ]);
    expect(names.map(slugs(names.toReversed()))).toEqual(keys);
  });
});
