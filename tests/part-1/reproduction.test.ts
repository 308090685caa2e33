import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { generateSample } from "../../analysis/data/sample.ts";
import { agrees, confirms, possibleInterval } from "../../analysis/studies/reference/agreement.ts";
import reproduction from "../../analysis/studies/reproduction.ts";
import { reference } from "../../content/epoch/reference.ts";
import { findSources } from "../../src/prose/load.ts";
import { readPages } from "../../src/prose/pages.ts";
import { plainText } from "../../src/prose/plain.ts";
import { describeReal, ROOT, SHARED } from "../support/real-data.ts";
import { runStudies } from "../support/run-study.ts";

describe("the rule", () => {
  it.each([
    ["rounds to the last digit", { value: "1.50" }, { value: 1.504 }, true],
    ["misses a trailing zero", { value: "1.50" }, { value: 1.51 }, false],
    ["is a count off by one", { value: "47" }, { value: 46 }, false],
    ["is within a tenth of the published error", { value: "1.55", se: "0.53" }, { value: 1.5, se: 0.01 }, true],
    ["is beyond it, whatever our own error", { value: "1.55", se: "0.53" }, { value: 1.49, se: 9 }, false],
    ["is within a tenth of our error, with none published", { value: "1.19" }, { value: 1.22, se: 1 }, true],
    ["is a z within a tenth", { value: "3.04" }, { value: 2.95, unit: "z" }, true],
    ["is under an upper bound", { value: "1.3", isBound: true }, { value: 0.2 }, true],
    ["is over an upper bound", { value: "1.3", isBound: true }, { value: 1.4 }, false],
    ["has a range that covers it", { value: "24.80", kind: "folds" }, { value: 25.3, range: [24.7, 25.5] }, true],
    ["has a range that does not", { value: "24.80", kind: "folds" }, { value: 25, se: 9, range: [24.83, 25] }, false],
    ["is three Monte Carlo errors away", { value: "0.020", kind: "simulated" }, { value: 0.034, mcse: 0.005 }, true],
    ["is further", { value: "0.020", kind: "simulated" }, { value: 0.036, mcse: 0.005 }, false],
  ])("where ours %s", (_, published, ours, expected) => {
    expect(agrees({ kind: "exact", se: null, ...published }, ours)).toBe(expected);
  });

  it("accepts any figure's own rounding, and without an error nothing a digit away", () => {
    const kinds = fc.constantFrom("exact", "folds", "simulated");
    fc.assert(
      fc.property(fc.integer({ min: -1e6, max: 1e6 }), fc.nat(3), kinds, (whole, decimals, kind) => {
        const value = whole / 997;
        const printed = (number) => ({ value: number.toFixed(decimals), se: null, kind });
        expect(agrees(printed(value), { value })).toBe(true);
        expect(agrees(printed(value + 1.1 * 10 ** -decimals), { value })).toBe(false);
      }),
      { seed: 1 },
    );
  });
});

describe("a cause", () => {
  it.each([
    ["makes the figure agree", { value: 7.4 }, true],
    ["closes nine tenths of the gap", { value: 7.59 }, true],
    ["closes less", { value: 7.61 }, false],
    ["overshoots", { value: 7.1 }, false],
  ])("whose removal %s", (_, without, expected) => {
    expect(confirms({ kind: "exact", se: null, value: "7.4" }, { value: 9.4 }, without)).toBe(expected);
  });
});

it("allows no share, p-value or count that cannot be", () => {
  const kinds = fc.constantFrom(["p", 1], ["share", 1], ["percent", 100], ["count", 500]);
  const share = fc.double({ min: 0, max: 1, noNaN: true });
  const property = fc.property(kinds, share, share, ([unit, most], at, error) => {
    const ours = { unit, value: unit === "count" ? Math.round(at * most) : at * most, mcse: error * most };
    const [low, high] = possibleInterval({ kind: "simulated", se: null, value: "0" }, ours);
    expect(low >= 0 && low <= ours.value && ours.value <= high).toBe(true);
    expect(unit === "count" ? Number.isInteger(high) : high <= most).toBe(true);
  });
  fc.assert(property, { seed: 1 });
});

describe("the comparison", () => {
  const sample = generateSample({ models: 12, benchmarks: 6 });
  const figure = (key, value, more) => ({
    key,
    value,
    section: "1.1",
    quantity: key,
    se: null,
    kind: "exact",
    ...more,
  });
  const earlier = {
    ...{ snapshot: "2026-09-29", focus: sample.dataset.focus },
    causes: { other: { label: "another definition" }, rows: { label: "no raw rows", ofReconstruction: true } },
    figures: [
      figure("theirs", "1.5", { ours: "own.step", ofFocus: true }),
      figure("own.share", "29.5", { cause: "other", check: "own.check" }),
      figure("own.slope", "2.57", { cause: "rows" }),
      figure("own.count", "47"),
      figure("own.absent", "1"),
    ],
  };
  const own = {
    ...{ id: "own", title: "Fixed values", prefixes: ["own"] },
    run({ value }) {
      const all = { step: 1.54, share: 29.72, check: 29.51, slope: 2.42, count: 46 };
      for (const [key, number] of Object.entries(all)) value(`own.${key}`, number);
    },
  };
  const compare = ({ facts = { reference: earlier }, focus, ...origin } = {}) =>
    runStudies([own, { ...reproduction, needs: ["own"] }], {
      ...{ snapshot: sample.snapshot, dataset: { ...sample.dataset, facts }, focus },
      origin: { kind: "listed", date: "2026-09-29", reconstruction: true, ...origin },
    });
  const column = ({ tables }, name) => tables["reproduction.figures"].rows.map((row) => row[name]);
  const pageOf = (results) => {
    const sources = findSources(ROOT).filter(({ route }) => route === "/reproduction/");
    return plainText(readPages(ROOT, results, { sources }).pages[0].tree.children);
  };

  it("gives each figure its difference, verdict and cause", async () => {
    const results = await compare();
    expect(column(results, "difference_text")).toEqual(["+0.04", "+0.22", "−0.150", "−1", null]);
    expect(column(results, "verdict")).toEqual([
      ...["Agrees", "Differs: another definition", "Differs: probably no raw rows", "Differs: cause unknown"],
      "These data do not give it",
    ]);
    expect(results.tables["reproduction.causes"].rows).toEqual([
      { cause: "another definition", figures: 1, confirmed: 1 },
      { cause: "no raw rows", figures: 1, confirmed: 0 },
    ]);
    const page = pageOf(results);
    expect(page).toMatch(/Of the 4 .* 1 agree with ours and 3 differ.*leaves out one of.*For 1 we know of none/s);
    expect(page).not.toContain("own.absent");
  });

  it("does not blame the reconstruction when the input is the makers' own file", async () => {
    expect(column(await compare({ reconstruction: false }), "outcome")[2]).toBe("unexplained");
  });

  it("judges nothing on another snapshot, but still shows the differences", async () => {
    const results = await compare({ date: "2026-11-18" });
    expect(new Set(column(results, "outcome"))).toEqual(new Set(["unjudged"]));
    expect(column(results, "difference")[3]).toBe(-1);
    expect(results.values["reproduction.agrees"]).toBeUndefined();
    expect(pageOf(results)).toMatch(/passes no verdict.*own\.count/s);
    expect(pageOf(results)).not.toMatch(/Verdict|Allowed|From another snapshot/);
  });

  it("sets no other lab's figure beside the original's", async () => {
    const results = await compare({ focus: sample.dataset.labs.main[1] });
    expect(column(results, "ours").slice(0, 2)).toEqual([null, 29.72]);
    expect(column(results, "outcome").slice(0, 2)).toEqual(["unjudged", "confirmed"]);
  });

  it("says so where no figures were published on these data", async () => {
    const results = await compare({ facts: {} });
    expect(pageOf(results)).toContain("no figure to reproduce");
    expect(pageOf(results)).not.toContain("Epoch");
  });
});

it("the page explains every cause that a figure can be given", () => {
  const page = readFileSync(resolve(ROOT, "content/pages/reproduction/causes.mdx"), "utf8");
  const explained = [...page.matchAll(/has\(reproduction\.cause\.([\w-]+)\)/g)].map(([, id]) => id);
  expect(explained.sort()).toEqual(Object.keys(reference.causes).sort());
});

describeReal("the published figures", () => {
  it("are all carried, as they were printed", () => {
    const [, ...lines] = readFileSync(resolve(SHARED, "published.csv"), "utf8").trim().split(/\r?\n/);
    const published = lines.map((line) => line.split(",")).map((row) => [row[0], row.at(-3), row.at(-1)]);
    expect(reference.figures.map(({ key, value, kind }) => [key, value, kind])).toEqual(published);
  });
});
