import fc from "fast-check";
import { expect, test } from "vitest";
import { addressSteps, plainStep, readDirectory } from "../../src/things/addresses.ts";
import { standingOfLab } from "../../src/things/standing.ts";

const SEEDED = { seed: 1, numRuns: 300 };
const AWKWARD = [
  "..",
  ".",
  "/",
  "a/b",
  "A b",
  "a-b",
  "a_b",
  "__proto__",
  "proto",
  "NUL",
  "通义",
  "千问",
  "é",
  "e",
  " ",
];
const name = fc.oneof(
  fc.constantFrom(...AWKWARD),
  fc.string({ unit: "binary", minLength: 1 }),
  fc.string({ minLength: 100, maxLength: 300 }),
);
const names = fc.uniqueArray(name, { maxLength: 25 });

test("ordinary names read as themselves", () => {
  const steps = ["GPT-4o (Nov 2024)", "Z.ai", "Command R+", "Café"].map(plainStep);
  expect(steps).toEqual(["gpt-4o-nov-2024", "z-ai", "command-r-plus", "cafe"]);
});

test("any names get distinct addresses that are safe in a URL and on any disk, whatever their order", () => {
  fc.assert(
    fc.property(names, (all) => {
      const steps = addressSteps(all);
      expect(new Set(steps.values()).size).toBe(all.length);
      for (const step of steps.values()) expect(step).toMatch(/^(?!(nul|con)$)[a-z0-9][a-z0-9-]{0,90}$/);
      expect(addressSteps(all.toReversed())).toEqual(steps);
    }),
    SEEDED,
  );
});

test("a new name moves no address but one that it would share", () => {
  fc.assert(
    fc.property(names, ([added = "x", ...old]) => {
      const [before, after] = [addressSteps(old), addressSteps([added, ...old])];
      const moved = old.filter((one) => before.get(one) !== after.get(one));
      expect(moved.filter((one) => before.get(one) !== plainStep(added))).toEqual([]);
    }),
    SEEDED,
  );
});

test("a text links to the one thing that it names, and its column decides between two", () => {
  const { pathOfText } = readDirectory({
    model: [["Reka", "reka"]],
    lab: [
      ["Reka", "reka"],
      ["Meta", "meta"],
    ],
    benchmark: [],
  });
  const paths = [["Meta"], ["Reka"], ["Reka", "lab"], ["Meta", "model"], ["constructor"], [7]].map((cell) =>
    pathOfText(...cell),
  );
  expect(paths).toEqual(["/labs/meta/", undefined, "/labs/reka/", undefined, undefined, undefined]);
});

test.each([
  [
    { standing: "not named" },
    {},
    /^A does not stand out by the report’s test\. That does not show that there is no effect/,
  ],
  [{ standing: "not named", is_close: true }, {}, /does not stand out.*close call/],
  [{ standing: "too little evidence" }, {}, /^There is too little evidence to test A\..*either way/],
  [{ standing: "named" }, { "verdict.ahead": { value: ["A"] } }, /^A stands out.*gain more.*nothing about intent/],
  [{ standing: "named" }, { "verdict.ahead": { value: ["AB"] } }, /^A stands out.*gain less/],
  [{ standing: "named" }, { "verdict.ahead": { value: ["A"] }, "verdict.registered": { value: ["A"] } }, /registered/],
])("the words for a lab that the rule leaves as %o", (row, values, words) => {
  const results = {
    manifest: { unavailable: {} },
    values,
    tables: { "verdict.labs": { rows: [{ lab: "A", ...row }] } },
  };
  expect(standingOfLab(results, "A").join(" ")).toMatch(words);
});
