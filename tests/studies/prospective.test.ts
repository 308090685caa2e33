import { describe, expect, it } from "vitest";
import { generateSample } from "../../analysis/data/sample.ts";
import affinity from "../../analysis/studies/affinity.ts";
import evidence from "../../analysis/studies/affinity-evidence.ts";
import prospective from "../../analysis/studies/prospective.ts";
import { statusOf } from "../../analysis/studies/registered/replication.ts";
import verdict from "../../analysis/studies/verdict.ts";
import { runStudies } from "../support/run-study.ts";

const FREEZE = "2024-12-31";
const world = { models: 120, benchmarks: 24, drift: 0, noise: "independent", noiseSd: 0.03 };
const [withStep, withoutStep] = [5, 0].map((step) => generateSample({ ...world, step }));
const { focus, labs } = withStep.dataset;
const isFocus = ({ lab }) => labs.merge[focus].includes(lab);
const modelsOf = (cells) => [...new Set(cells.map(({ model }) => model))];
const frozen = modelsOf(withStep.snapshot.cells.filter(({ modelDate }) => modelDate <= FREEZE));

const registration = (maxStandardError, changes = {}) => ({
  ...{ formatVersion: 1, id: "test", kind: "blind", focus, models: frozen },
  snapshot: { date: FREEZE, cellsHash: "none" },
  rule: { maxStandardError, minZ: 1.645, effect: 5, text: "A rule." },
  ...changes,
});
const listed = (date) => ({ kind: "listed", date, reconstruction: false });
const withCells = (sample, change) => ({
  ...sample,
  snapshot: { ...sample.snapshot, cells: change(sample.snapshot.cells) },
});

async function evaluate(sample, registered, options = {}) {
  const inputs = { sample, registrations: [registered], origin: listed("2027-06-01"), quick: true, ...options };
  const { values, tables } = await runStudies([prospective], inputs);
  const count = (name) => values[`prospective.count.${name}`].value;
  return { ...tables["prospective.tests"].rows[0], reading: tables["prospective.readings"].rows[0], count };
}

describe("a registered test", () => {
  it("replicates where the new models have the step", async () => {
    const test = await evaluate(withStep, registration(2));
    expect(test).toMatchObject({ status: "replicated", needed: null, note: null });
    expect(Math.abs(test.plain - 5)).toBeLessThan(3 * test.plain_se);
    expect(test.count("replicated")).toBe(1);
  });

  it("can be on rung 6, where it has one estimate", async () => {
    const { rule } = registration(2);
    const test = await evaluate(withStep, registration(2, { formatVersion: 2, rule: { ...rule, rung: 6 } }));
    expect(test).toMatchObject({ status: "replicated", rung: "6", plain: null, drift: null });
    expect(Math.abs(test.affinity - 5)).toBeLessThan(3 * test.affinity_se);
  });

  it.each([
    ["blind", withStep, [focus]],
    ["hold-out", withStep, []],
    ["blind", withoutStep, []],
  ])("names its lab only if it was blind and the new models have the step (%s, %#)", async (kind, sample, named) => {
    const inputs = { sample, registrations: [registration(2, { kind })], origin: listed("2027-06-01"), quick: true };
    const { values } = await runStudies([affinity, evidence, verdict], inputs);
    expect(values["verdict.registered"].value).toEqual(named);
  });

  it("does not replicate where they lack it, even though the frozen models have it", async () => {
    const faded = withCells(withStep, (cells) =>
      cells.map((cell, index) => (cell.modelDate > FREEZE ? withoutStep.snapshot.cells[index] : cell)),
    );
    const test = await evaluate(faded, registration(2));
    expect(test.status).toBe("not replicated");
    expect(Math.abs(test.plain)).toBeLessThan(3 * test.plain_se);
  });

  it("stays undecided while the error is over the limit, however large z is, and says what it needs", async () => {
    const { plain_se, drift_se, informative } = await evaluate(withStep, registration(2));
    const test = await evaluate(withStep, registration(Math.max(plain_se, drift_se) / 1.999));
    expect(test.plain / test.plain_se).toBeGreaterThan(3);
    // Half the error takes four times the models.
    expect(test).toMatchObject({ status: "undecided", needed: 3 * informative });
  });

  it("has no statistic until a new model of the lab has both pre and post cells", async () => {
    const onlyPost = withCells(withStep, (cells) =>
      cells.filter((cell) => !(isFocus(cell) && cell.modelDate > FREEZE && cell.modelDate <= cell.benchmarkDate)),
    );
    const test = await evaluate(onlyPost, registration(2));
    expect(test).toMatchObject({ status: "undecided", plain: null, informative: 0 });
    expect(test.note).toMatch(/has both pre and post cells yet/);
    expect(Math.min(test.new_focus, test.needed)).toBeGreaterThan(0);
  });

  it("counts a model as new only if it is both off the list and dated after the freeze", async () => {
    const later = modelsOf(withStep.snapshot.cells.filter((cell) => isFocus(cell) && cell.modelDate > FREEZE));
    const test = await evaluate(withStep, registration(2, { models: [later[0]] }));
    expect(test.new_focus).toBe(later.length - 1);
  });

  it("is decided once: a later snapshot cannot undo it", async () => {
    const others = [{ date: "2027-01-01", origin: listed("2027-01-01"), snapshot: withoutStep.snapshot }];
    expect(await evaluate(withStep, registration(2), { others })).toMatchObject({
      status: "not replicated",
      date: "2027-01-01",
    });
  });

  it("looks at a newer snapshot than the report's, and passes over one that has lost an anchor", async () => {
    const anchorless = withCells(withStep, (cells) =>
      cells.filter(({ model }) => model !== withStep.dataset.scale.low.model),
    );
    const others = [
      { date: "2027-01-01", origin: listed("2027-01-01"), snapshot: anchorless.snapshot },
      { date: "2027-02-01", origin: listed("2027-02-01"), snapshot: withStep.snapshot },
    ];
    const test = await evaluate(withoutStep, registration(2), { others, origin: listed(FREEZE) });
    expect(test).toMatchObject({ status: "replicated", date: "2027-02-01" });
  });

  it("keeps to its own lab, and does not count for a report on another", async () => {
    const test = await evaluate(withStep, registration(2), { focus: labs.main[1] });
    expect(test).toMatchObject({ focus, status: "replicated" });
    expect(["listed", "all", "replicated"].map(test.count)).toEqual([1, 0, 0]);
  });

  it("needs both structures, for its precision and for its z", () => {
    const under = (plain, drift) => statusOf(registration(1), { plain, drift });
    expect(under({ value: 1.645, se: 1 }, { value: 2, se: 1 })).toBe("replicated");
    expect(under({ value: 2, se: 1 }, { value: 1.6, se: 1 })).toBe("not replicated");
    expect(under({ value: 9, se: 1 }, { value: 9, se: 1.01 })).toBe("undecided");
  });
});

describe("the reading of new models", () => {
  it.each([
    ["tuning", 0.1],
    ["weakness", -0.1],
  ])("favours %s where they move by %d on the benchmarks of the freeze's year", async (favours, change) => {
    const date = "2025-06-30";
    const isRecent = ({ benchmarkDate }) => benchmarkDate >= "2025-01-01" && benchmarkDate <= date;
    const moved = withCells(withoutStep, (cells) =>
      cells.map((cell) =>
        isFocus(cell) && cell.modelDate > date && isRecent(cell)
          ? { ...cell, score: Math.min(Math.max(cell.score + change, 0), 1) }
          : cell,
      ),
    );
    const { reading } = await evaluate(moved, registration(2, { snapshot: { date, cellsHash: "none" } }));
    expect(reading.favours).toBe(favours);
  });
});
