import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { shortAnswer } from "../../src/changes/answer.ts";
import { compareModels, tellModels } from "../../src/changes/models.ts";
import { comparePassages } from "../../src/changes/passages.ts";
import { claim, PLACE, side } from "./fixtures.ts";

const FRONT = { ...PLACE, file: "content/pages/index.mdx" };
const table = (rows) => ({ cellLevel: false, rows });

/** An analysis as an edition keeps it, without cells. With `named: null` it is one from before the naming rule. */
function report({ named = [], title = "No lab stands out", affinity = 0.2, step = 1.5, values, ...rest } = {}) {
  const rule = named && {
    "verdict.named": { value: named },
    "verdict.ahead": { value: named },
    "affinity.contrast": { value: affinity, se: 0.6, unit: "index" },
  };
  return side({
    ...{ kind: "analysis", cellsHash: "a", settings: { focus: "Acorn" }, ...rest },
    values: { "step.contrast": { value: step, se: 0.5, unit: "index" }, ...rule, ...values },
    claims: [claim("title", { verdict: true, place: FRONT, sentence: title, templates: [title] })],
  });
}

function tell(before, after) {
  const { lead, sentences } = shortAnswer(report(before), report(after));
  return [lead, ...sentences].join(" ");
}

describe("the headline", () => {
  it("stands while the rule names the same labs, however the estimates move", () => {
    expect(tell({}, { affinity: 0.5, step: 0.5, settings: { focus: "Acorn", seed: 2 } })).toBe(
      "The headline stands: the report still names no lab. " +
        "With affinities allowed for, Acorn's lead over other labs went from 0.20 ± 0.60 to 0.50 ± 0.60 points (+0.50 standard errors). " +
        "By the original's method, it went from 1.50 ± 0.50 to 0.50 ± 0.50 points (−2.00 standard errors). " +
        "The cause is that the setting seed changed.",
    );
  });

  it("gives the estimate and the p-value of another lab that the rule now names, before the focus lab's", () => {
    const labs = (contrast, p) => ({ "verdict.labs": table([{ lab: "Cedar", contrast, se: 0.5, p }]) });
    expect(tell({ tables: labs(1, 0.3) }, { named: ["Cedar"], tables: labs(2, 0.01) })).toMatch(
      /^The headline changed: the report now names Cedar, where it named no lab\. .* Cedar's lead .* from 1\.00 ± 0\.50 to 2\.00.*Acorn's lead.*Cedar's p-value.* from 0\.30? to 0\.01/,
    );
  });

  it("changes when a named lab goes from ahead to behind", () => {
    const behind = { named: ["Acorn"], values: { "verdict.ahead": { value: [] } }, title: "Acorn lags" };
    expect(tell({ named: ["Acorn"], title: "Acorn leads" }, behind)).toMatch(
      /^The headline changed\. The front page said “Acorn leads” and now says “Acorn lags”\./,
    );
  });

  it("gives no figure for a lab of which there is too little evidence", () => {
    const text = tell({}, { step: -53, affinity: -40, values: { "verdict.focus": { value: "too little evidence" } } });
    expect(text).toContain("There is now too little evidence to judge Acorn.");
    expect(text).not.toMatch(/53|40/);
  });

  it("is the title, with no word of labs, on data that name none", () => {
    const values = { "verdict.labs_known": { value: 0 }, "verdict.focus": { value: "too little evidence" } };
    const text = tell(...[0, 1].map(() => ({ title: "A ranking", values })));
    expect(text).toMatch(/^The headline stands: “A ranking”\./);
    expect(text).not.toContain("too little evidence");
  });

  it("comes with a warning where a side is on the sample", () => {
    expect(shortAnswer(report(), report({ origin: { kind: "sample" } })).caveats).toEqual([
      "The new report was built on the fictional sample, not on real scores.",
    ]);
  });

  it("does not take two labs' estimates for a move", () => {
    const text = tell({}, { step: -1, settings: { focus: "Cedar" } });
    expect(text).toContain("Acorn's lead over other labs was 1.50 ± 0.50 points, and Cedar's is −1.00 ± 0.50.");
    expect(text).not.toContain("standard errors");
  });

  it("is the front page's title where a side was made without the rule", () => {
    const released = { named: null, title: "Acorn beats expectations" };
    expect(tell(released, {})).toMatch(
      /^The headline changed\. The front page said “Acorn beats expectations” .* Only the new report's headline comes from the rule.* is 0\.20 ± 0\.60 points; there was no such estimate before\. .* stays at 1\.50/,
    );
    expect(tell(released, released)).toMatch(/^The headline stands: “Acorn beats expectations”\./);
  });
});

describe("the cause, without cells", () => {
  const tables = (names, without = {}) => ({
    "base.benchmarks": table(names.map((benchmark) => ({ benchmark }))),
    "base.models": table([]),
    "affinity.lobo": table(Object.entries(without).map(([benchmark, contrast]) => ({ benchmark, contrast }))),
  });
  const before = { tables: tables(["Kept", "Small", "Large"], { Kept: -5, Small: 0.19, Large: -0.1 }) };

  it("is the benchmark that came or went and makes most of the move by itself", () => {
    const after = { cellsHash: "b", affinity: -0.2, tables: tables(["Kept"]) };
    expect(tell(before, after)).toMatch(/likeliest cause .* Large was removed, .* by −0\.30\.$/);
    expect(tell(after, before)).toMatch(/likeliest cause .* Large was added, .* by \+0\.30\.$/);
  });

  it("is not guessed where none does", () => {
    expect(tell(before, { cellsHash: "b", affinity: 2, tables: tables(["Kept"]) })).toMatch(
      /The cause is that the data changed \(2 benchmarks were removed\)\.$/,
    );
  });

  it("is not needed where one side only lacks the tables of cells", () => {
    const cells = { "fit.cells": { cellLevel: true, rows: [{ score: 0.5 }] } };
    expect(shortAnswer(report(), report({ tables: cells })).changed).toBe(false);
  });
});

describe("the leaderboard", () => {
  const board = (indexes) => ({
    tables: {
      "index.models": table(
        Object.entries(indexes).map(([model, index]) => {
          const width = { Anchor: 0 }[model] ?? 2;
          return { model, index, ...(model !== "Bare" && { low: index - width, high: index + width }) };
        }),
      ),
    },
  });

  it("has models that enter, leave or move out of their old interval", () => {
    const changes = compareModels(
      board({ Gone: 100, Near: 110, Far: 120, Further: 130, Anchor: 150.5, Bare: 90 }),
      board({ Near: 111.9, Far: 122.1, Further: 120, Anchor: 150.500001, Bare: 99, Low: 80, High: 160 }),
    );
    const names = Object.values(changes).map((group) => group.map(({ model }) => model));
    expect(names).toEqual([["High", "Low"], ["Gone"], ["Further", "Far"]]);
    expect(tellModels(changes)).toBe(
      "On the leaderboard, 2 models entered (led by High), Gone left and 2 models moved beyond their intervals.",
    );
  });

  it("is not compared with a report that has none", () => {
    expect(compareModels({ tables: {} }, board({ New: 100 }))).toBeNull();
  });
});

describe("passages", () => {
  const prose = (texts, from = 0) => ({
    passages: texts.map((text, at) => ({ text, place: { ...PLACE, line: from + at } })),
  });
  const texts = fc.array(fc.constantFrom("a b c", "a b d", "e f", "g", "a e g h"), { maxLength: 8 });

  it("that only moved have not changed, and all others are accounted for", () => {
    const property = fc.property(texts, texts, (before, after) => {
      expect(comparePassages(prose(before), prose(before.toReversed()))).toEqual([]);
      const edited = [...before];
      for (const { old, new: now } of comparePassages(prose(before), prose(after))) {
        if (old) edited.splice(edited.indexOf(old.text), 1);
        if (now) edited.push(now.text);
      }
      expect(edited.sort()).toEqual(after.toSorted());
    });
    fc.assert(property, { seed: 1, numRuns: 100 });
  });

  it("are paired by their words", () => {
    const changes = comparePassages(
      prose(["gone for good", "the step is clear"]),
      prose(["new", "the step is unclear"], 10),
    );
    expect(changes.map((change) => [change.old?.text, change.new?.text])).toEqual([
      [undefined, "new"],
      ["the step is clear", "the step is unclear"],
      ["gone for good", undefined],
    ]);
  });

  it("are not compared with artifacts that record none", () => {
    expect(comparePassages({}, prose(["new"]))).toBeNull();
  });
});
