import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { allMoves } from "../../src/changes/numbers.ts";
import { compareReports, hasChanges } from "../../src/review/diff/compare.ts";
import { compareFigures } from "../../src/review/diff/figures.ts";
import { causesOf, verdictOf } from "../../src/review/diff/verdict.ts";
import { claim, diffOf, FLIPPED, side } from "./fixtures.ts";

const keys = (moves) => moves.map(({ key }) => key);
const index = (value, se = 0.5) => ({ value, se, unit: "index" });

describe("numbers", () => {
  it("tells apart a move of 1e-12, one in hidden digits, one across a rounding edge and one beyond the interval", async () => {
    const { numbers } = await diffOf(
      { values: { dust: index(1.54), hidden: index(1.541), edge: index(1.5449), far: index(1.54) } },
      { values: { dust: index(1.54 + 1e-12), hidden: index(1.543), edge: index(1.5451), far: index(3.04) } },
    );
    expect(numbers.withinTolerance).toEqual(["dust"]);
    expect(keys(numbers.sameDigits)).toEqual(["hidden"]);
    expect(numbers.moved).toMatchObject([
      { key: "far", standardErrors: 3, beyondInterval: true },
      { key: "edge", beyondInterval: false, old: { text: "1.54 ± 0.50" }, new: { text: "1.55 ± 0.50" } },
    ]);
  });

  it("counts a move of 1e-12 as no change, unless it turns a printed digit", async () => {
    const moveFrom = (value) =>
      diffOf({ values: { x: index(value - 1e-12) } }, { values: { x: index(value + 1e-12) } });
    expect(hasChanges(await moveFrom(1.54))).toBe(false);
    expect(keys((await moveFrom(1.545)).numbers.moved)).toEqual(["x"]);
  });

  it("judges digits by the format that the posts use", async () => {
    const move = (format) =>
      diffOf(...[1.541, 1.543].map((x) => ({ values: { x: index(x) }, printed: { x: format } })));
    expect((await move("3")).numbers.moved).toMatchObject([{ old: { text: "1.541" }, new: { text: "1.543" } }]);
    expect((await move("1")).numbers.moved).toEqual([]);
  });

  it("sees a standard error that moves under a still estimate", async () => {
    const { numbers } = await diffOf(
      ...[0.5, 0.8].map((se) => ({ values: { x: index(1, se) }, printed: { x: "pm" } })),
    );
    expect(numbers.moved).toMatchObject([{ standardErrors: 0, new: { text: "1.00 ± 0.80" } }]);
  });

  it("folds away moves within Monte Carlo error or the range over deals, and no others", async () => {
    const p = (value) => ({ value, mcse: 0.003, unit: "p" });
    const cv = (value) => ({ value, range: [1.4, 1.6] });
    const { numbers } = await diffOf(
      { values: { near: p(0.012), far: p(0.012), inside: cv(1.5), outside: cv(1.5) } },
      { values: { near: p(0.016), far: p(0.05), inside: cv(1.58), outside: cv(1.7) } },
    );
    expect(keys(numbers.withinMonteCarloError).sort()).toEqual(["inside", "near"]);
    expect(keys(numbers.moved)).toEqual(["far", "outside"]);
  });

  it("ranks by standard errors, then names, then relative change", async () => {
    const values = (at) => ({
      count: { value: [100, 101][at] },
      doubled: { value: [10, 20][at] },
      leader: { value: ["Acorn", "Cedar"][at] },
      noisy: index([0, 5][at], 10),
      sharp: index([1, 0.8][at], 0.1),
    });
    const { numbers } = await diffOf({ values: values(0) }, { values: values(1) });
    expect(keys(numbers.moved)).toEqual(["sharp", "noisy", "leader", "doubled", "count"]);
  });

  it("lists values and tables that come, go or change, but not cell-level tables that a baseline leaves out", async () => {
    const table = (x, cellLevel = false) => ({ cellLevel, rows: [{ x }] });
    const { numbers } = await diffOf(
      { values: { gone: index(1) }, tables: { same: table(0.5), moved: table(0.5) } },
      {
        values: { come: index(1) },
        tables: { same: table(0.5 + 1e-9), moved: table(0.6), cells: table(1, true), come: table(1) },
      },
    );
    expect(numbers).toMatchObject({ added: ["come"], removed: ["gone"], tables: ["come", "moved"] });
  });

  it("gives no standard errors for a value that is now another lab's, unless the code gave it the new label", async () => {
    const sideOf = (lab, value, codeHash) => ({
      values: { top: { ...index(value), label: `Step of ${lab}` } },
      studies: { toy: { codeHash } },
    });
    const sizeWith = async (codeHash) =>
      (await diffOf(sideOf("Acorn", 1, "a"), sideOf("Cedar", 4, codeHash))).numbers.moved[0].standardErrors;
    expect([await sizeWith("a"), await sizeWith("b")]).toEqual([null, 6]);
  });

  it("puts each value that differs in exactly one group, and finds none between equal sides", async () => {
    const hundredths = (most) => fc.integer({ min: 0, max: most }).map((n) => n / 100);
    const value = fc.record(
      { value: hundredths(300), se: hundredths(80), mcse: hundredths(9) },
      { requiredKeys: ["value"] },
    );
    const values = fc.dictionary(fc.constantFrom(..."abcdef"), value);
    const property = fc.asyncProperty(values, values, async (a, b) => {
      const { numbers } = await diffOf({ values: a }, { values: b });
      const listed = [...keys(allMoves(numbers)), ...numbers.withinTolerance, ...numbers.added, ...numbers.removed];
      const differing = Object.keys({ ...a, ...b }).filter((key) => JSON.stringify(a[key]) !== JSON.stringify(b[key]));
      expect(listed.sort()).toEqual(differing.sort());
      expect(hasChanges(await diffOf({ values: a }, { values: a }))).toBe(false);
    });
    await fc.assert(property, { seed: 1, numRuns: 100 });
  });

  it("copes with a value that becomes infinite or loses the error that its format needs", async () => {
    const { numbers } = await diffOf(
      { values: { tau: { value: 10 }, x: index(1) }, printed: { tau: "", x: "ci" } },
      { values: { tau: { value: "Infinity" }, x: { value: 2 } }, printed: {} },
    );
    expect(numbers.moved.map((move) => move.new.text)).toEqual(["2", "∞"]);
  });
});

describe("claims", () => {
  const changesOf = async (before, after) =>
    (await diffOf({ claims: [claim("c", before)] }, { claims: [claim("c", after)] })).claims.flatMap(
      ({ changes }) => changes,
    );

  it.each([
    ["another wording", FLIPPED, ["flipped"]],
    ["no true wording", { outcome: "fails", wording: null }, ["flipped"]],
    ["no data to test it", { outcome: "unavailable", wording: null }, ["untested"]],
    ["an edited sentence", { templates: ["It leads.", "It is not ahead."] }, ["reworded"]],
    ["a weakened test", { tests: ["gap > -9", null] }, ["test-changed"]],
    ["a test that flips it", { ...FLIPPED, tests: ["gap > 9", null] }, ["flipped", "test-changed"]],
    ["a moved number", { sentence: "It is 1.37 ahead." }, []],
    ["another line", { place: { file: "other.mdx", line: 90, section: "Elsewhere" } }, []],
    [
      "a new wording above the shown one",
      {
        outcome: "reworded",
        wording: 1,
        tests: ["gap > 9", "gap > 0", null],
        templates: ["Far.", ...claim("c").templates],
      },
      ["reworded", "test-changed"],
    ],
  ])("%s", async (_, after, expected) => expect(await changesOf({}, after)).toEqual(expected));

  it("sees that a sentence now names another lab", async () => {
    const naming = (lab) => ({
      values: { leader: { value: lab } },
      claims: [claim("c", { sentence: `${lab} leads.` })],
    });
    expect((await diffOf(naming("Acorn"), naming("Cedar"))).claims).toMatchObject([{ changes: ["renamed"] }]);
  });

  it("names the one comparison in a long test that turned, with digits enough to show it", async () => {
    const tests = ["a > 0 && (!has(c) || (z(b) >= 1.96 && min(a, b) > 0))", null];
    const sideOf = (b, fields) => ({
      values: { a: { value: b }, b: index(b), c: { value: 1 } },
      claims: [claim("c", { tests, ...fields })],
    });
    const [{ reasons }] = (await diffOf(sideOf(0.981), sideOf(0.979, FLIPPED))).claims;
    expect(reasons).toEqual([
      {
        test: "z(b) >= 1.96",
        passes: false,
        values: [{ key: "b", old: "0.981 ± 0.500", new: "0.979 ± 0.500" }],
      },
    ]);
  });

  it("counts flips, edits and claims left without a true wording in the verdict", async () => {
    const diff = await diffOf(
      { claims: [claim("a"), claim("b"), claim("gone")] },
      { claims: [claim("a", FLIPPED), claim("b", { outcome: "fails", wording: null }), claim("come")] },
    );
    expect(diff.claims.map(({ id, changes }) => `${id} ${changes}`)).toEqual([
      "a flipped",
      "b flipped",
      "come added",
      "gone removed",
    ]);
    expect(verdictOf(diff).lead).toBe("2 claims flipped, 1 claim added, 1 claim removed, 1 now has no true wording.");
  });
});

describe("the cause", () => {
  const studies = (hashes) => Object.fromEntries(Object.entries(hashes).map(([id, codeHash]) => [id, { codeHash }]));

  it("names the settings and the studies that changed", async () => {
    const diff = await diffOf(
      {
        settings: { ridges: { step: 1, drift: 1 }, replicates: { "gone.boot": 9 } },
        studies: studies({ a: "1", b: "1", gone: "1" }),
      },
      { settings: { ridges: { step: 1, drift: 2 }, replicates: {} }, studies: studies({ a: "1", b: "2", come: "1" }) },
    );
    expect(diff.cause.settings).toEqual([{ setting: "ridges.drift", old: 1, new: 2 }]);
    expect(diff.cause.code).toMatchObject({ changed: ["b"], added: ["come"], removed: ["gone"] });
    expect(causesOf(diff)).toEqual(["settings", "code"]);
  });

  it("does not take a refactoring for a change in the findings", async () => {
    const diff = await diffOf({ studies: studies({ a: "1" }) }, { studies: studies({ a: "2" }) });
    expect(verdictOf(diff)).toEqual({
      lead: "No change in the findings.",
      rest: "The code changed, but no result did.",
    });
  });

  it("refuses reports of two kinds", async () => {
    await expect(compareReports(side(), side({ kind: "scorecard" }), {})).rejects.toThrow(/of one kind/);
  });
});

describe("figures", () => {
  const drawing = (x, { title = "Title", label = "1.5", id = "old" } = {}) => ({
    title,
    svg: `<svg><g clip-path="url(#${id})"><path d="M${x},4h2"/><text>${label}</text></g></svg>`,
  });

  it("reports what a reader would see, and a title with other words first", () => {
    const before = {
      digits: drawing(10, { title: "Up 1.5" }),
      still: drawing(10),
      moved: drawing(10),
      label: drawing(10),
      title: drawing(10),
      cells: null,
    };
    const after = {
      digits: drawing(10, { title: "Up 1.6" }),
      still: drawing(10.4, { id: "new" }),
      moved: drawing(14),
      label: drawing(10, { label: "1.6" }),
      title: drawing(10, { title: "Other" }),
      cells: drawing(10),
    };
    const { changed, notCompared } = compareFigures(before, after);
    expect(changed.map(({ id }) => id)).toEqual(["title", "digits", "label", "moved"]);
    expect(notCompared).toEqual(["cells"]);
  });
});
