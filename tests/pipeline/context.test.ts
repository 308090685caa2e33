import { describe, expect, it } from "vitest";
import { FitError, Unavailable } from "../../analysis/core/errors.ts";
import { generateSample, SMALL_SAMPLE } from "../../analysis/data/sample.ts";
import { defineTask } from "../../analysis/study/define.ts";
import { requireData } from "../../analysis/study/requirements.ts";
import { runStudies } from "../support/run-study.ts";

const sample = generateSample(SMALL_SAMPLE);
const study = (id, run, fields = {}) => ({ id, title: id, prefixes: [id], run, ...fields });
const runAll = (studies, options = {}) => runStudies(studies, { sample, ...options });
const runOne = (run, fields) => runAll([study("a", run, fields)]);

describe("recording", () => {
  it("rounds to six digits, keeps counts whole, and writes infinity as text", async () => {
    const { values, tables } = await runOne((c) => {
      c.value("a.ninth", { value: 1 / 9, se: 1 / 3 }, { unit: "index", range: [1 / 7, 4] });
      c.value("a.count", 12345678);
      c.value("a.ridge", Infinity);
      c.value("a.zero", -0);
      c.table("a.rows", [{ x: 2 / 3, ridge: -Infinity, none: undefined }]);
    });
    expect(values).toStrictEqual({
      "a.count": { value: 12345678, study: "a" },
      "a.ninth": { value: 0.111111, se: 0.333333, range: [0.142857, 4], unit: "index", study: "a" },
      "a.ridge": { value: "Infinity", study: "a" },
      "a.zero": { value: 0, study: "a" },
    });
    expect(tables["a.rows"].rows).toStrictEqual([{ x: 0.666667, ridge: "-Infinity", none: null }]);
  });

  it.each([
    [(c) => c.value("a.x", Number.NaN), /"a.x" is NaN/],
    [(c) => c.value("a.x", undefined), /"a.x" is undefined/],
    [(c) => c.value("a.x", { value: 1, se: Number.NaN }), /standard error of "a.x" is NaN/],
    [(c) => c.table("a.x", [{ y: 1 }, { y: Number.NaN }]), /"y" in row 2 of the table "a.x" is NaN/],
    [(c) => c.value("ab.x", 1), /outside its prefixes/],
    [(c) => c.table("a.x/../y", []), /cannot name a table/],
    [(c) => [c.value("a.x", 1), c.value("a.x", 1)], /recorded twice/],
    [(c) => c.resultOf("b"), /"b" without listing it/],
    [(c) => c.map({ name: "stray" }, null, [1]), /"stray" without listing it/],
    [() => ({ fitted: new Float64Array(2) }), /holds a Float64Array at "fitted"/],
  ])("refuses a fault in a study (%#)", async (run, message) => {
    await expect(runOne(run)).rejects.toThrow(message);
  });

  it("gives a key to the study with the longest prefix", async () => {
    const studies = [study("a", (c) => c.value("a.b.x", 1)), study("b", () => {}, { prefixes: ["a.b"] })];
    await expect(runAll(studies)).rejects.toThrow(/"a.b.x", which belongs to b/);
  });

  it("shows a study only the inputs that it declares", async () => {
    const count = (id) => (c) => c.value(id, Object.keys(c.facts).length + Number(c.origin !== null));
    const { values } = await runAll([study("a", count("a")), study("b", count("b"), { uses: ["facts", "origin"] })]);
    expect(values.a.value).toBe(0);
    expect(values.b.value).toBe(Object.keys(sample.dataset.facts).length + 1);
  });
});

describe("what the data cannot support", () => {
  it("takes back only the part that failed, even while another runs beside it", async () => {
    const part = (c, name, fails) =>
      c.part(`a.${name}`, async () => {
        c.value(`a.${name}.early`, 1);
        await Promise.resolve();
        c.notice(`About ${name}.`);
        if (fails) throw new Unavailable("There are no raw rows.");
      });
    const { values, manifest } = await runOne((c) => Promise.all([part(c, "bad", true), part(c, "good", false)]));
    expect(Object.keys(values)).toEqual(["a.good.early"]);
    expect(manifest.unavailable).toEqual({ "a.bad": "There are no raw rows." });
    expect(manifest.notices.filter((text) => text.startsWith("About"))).toEqual(["About good."]);
  });

  it("passes a study's reason on to those that read its result", async () => {
    const first = study("a", (c) => {
      c.value("a.x", 1);
      throw new Unavailable("An anchor is lost.");
    });
    const { values, manifest } = await runAll([first, study("b", (c) => c.resultOf("a"), { needs: ["a"] })]);
    expect(values).toEqual({});
    expect(manifest.unavailable).toEqual({ a: "An anchor is lost.", b: "An anchor is lost." });
  });

  const diverge = () => {
    throw new FitError({ message: "The fit did not converge.", hint: "Raise the limit." });
  };

  it("leaves out a study or a part that does not converge, with a notice", async () => {
    const whole = study("a", (c) => [c.value("a.x", 1), diverge()]);
    const partly = study("b", (c) => c.part("b.hard", diverge).then(() => c.value("b.x", 1)), { essential: true });
    const { values, manifest } = await runAll([whole, partly]);
    expect(Object.keys(values)).toEqual(["b.x"]);
    expect(manifest.unavailable).toEqual({ a: "The fit did not converge.", "b.hard": "The fit did not converge." });
    expect(manifest.notices).toContain("The results under b.hard are left out. The fit did not converge.");
  });

  it("stops when an essential study does not converge", async () => {
    await expect(runOne(diverge, { essential: true })).rejects.toThrow(/did not converge.\n {2}Raise the limit/);
  });

  it.each([
    [{}, [], undefined],
    [{ lab: "unknown" }, ["both", "labs", "none.part"], "a lab for each model in models.csv."],
    [{ benchmarkDate: "" }, ["both", "silent"], "a date for each benchmark in benchmarks.csv."],
    [
      { modelDate: "", benchmarkDate: "", lab: "unknown" },
      ["both", "labs", "none.part", "silent"],
      "a date for each model in models.csv, a date for each benchmark in benchmarks.csv and a lab for each model in models.csv.",
    ],
  ])("runs what it can on cells with %j, and says what to add", async (blanks, leftOut, remedy) => {
    const studies = [
      study("none", (c) => c.part("none.part", () => requireData(c, "labs")), { requires: [] }),
      study("labs", () => {}, { requires: ["labs"] }),
      study("both", () => {}, { requires: ["dates", "labs"], essential: true }),
      study("silent", () => {}),
    ];
    const snapshot = { ...sample.snapshot, cells: sample.snapshot.cells.map((cell) => ({ ...cell, ...blanks })) };
    const { unavailable } = (await runAll(studies, { snapshot })).manifest;
    expect(Object.keys(unavailable)).toEqual(leftOut);
    expect(unavailable.both?.split(", add ")[1]).toBe(remedy);
  });
});

it("hands on unrounded values, and a result with its infinities", async () => {
  const first = study("a", (c) => {
    c.value("a.third", 1 / 3);
    return { ridge: Infinity };
  });
  const second = study("b", (c) => [c.upstream["a.third"].value, c.resultOf("a").ridge], { needs: ["a"] });
  expect((await runAll([second, first])).outcomes.b.result).toEqual([1 / 3, Infinity]);
});

describe("replicates", () => {
  const task = defineTask("refit", (_, { failing }) => (index) => {
    if (index < failing) throw new FitError("It ran out of iterations.");
    if (index >= 190) throw new Unavailable("No focus lab.");
    return index;
  });
  const resample = (failing) => runOne((c) => c.replicate("boot", task, { failing }, 200), { tasks: [task] });

  it("counts those that fail apart from those that the method discards", async () => {
    const { manifest, outcomes } = await resample(2);
    expect(manifest.studies.a.replicates).toEqual({ boot: { requested: 200, failed: 2, discarded: 10 } });
    expect(outcomes.a.result).toEqual(Array.from({ length: 188 }, (_, index) => index + 2));
  });

  it("gives up when over 1% fail", async () => {
    const { manifest } = await resample(3);
    expect(manifest.unavailable.a).toMatch(/3 of 200 replicates of "boot" did not converge.*out of iterations/);
  });

  it("takes counts from the study, then the config, then --quick", async () => {
    const counted = study("a", (c) => c.replicates, { replicates: { many: 999, few: 5, set: 10 } });
    const { outcomes } = await runAll([counted], { quick: true, config: { replicates: { "a.set": 100 } } });
    expect(outcomes.a.result).toEqual({ many: 50, few: 5, set: 20 });
  });
});
