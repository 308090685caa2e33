import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { loadProject } from "../../analysis/config/project.ts";
import { resolveSettings } from "../../analysis/config/resolve.ts";
import { configSchema } from "../../analysis/config/schema.ts";
import { compareCells, distinct } from "../../analysis/core/groups.ts";
import { cellsHash } from "../../analysis/core/hash.ts";
import { validate } from "../../analysis/core/validate.ts";
import { generateSample, SMALL_SAMPLE } from "../../analysis/data/sample.ts";
import { fitAffinities } from "../../analysis/model/affinity/fit.ts";
import { estimate } from "../../analysis/model/estimate.ts";
import { mergedName } from "../../analysis/model/groups.ts";
import { contrastOf } from "../../analysis/model/inference/contrast.ts";
import { loadData } from "../../analysis/pipeline/data.ts";
import { attribute, divideChanges } from "../../src/changes/cells/attribute.ts";
import { applyChanges, listChanges } from "../../src/changes/cells/changes.ts";
import { outlineParts } from "../../src/review/data/describe.ts";
import { explainData } from "../../src/review/data/explain.ts";
import { writeMarkdown } from "../../src/review/write/markdown.ts";
import { describeReal, ROOT, realData } from "../support/real-data.ts";

const { snapshot, dataset } = generateSample(SMALL_SAMPLE);
const { cells } = snapshot;
const { settings } = resolveSettings(validate(configSchema, {}, { file: "config" }), cells, { dataset });
const anchors = [settings.scale.low.model, settings.scale.high.model];
const models = distinct(cells.map(({ model }) => model)).filter((model) => !anchors.includes(model));
const benchmarks = distinct(cells.map(({ benchmark }) => benchmark)).filter((name) => name !== settings.scale.pinned);

const edit = (where, change) => (all) => all.map((cell) => (where(cell) ? { ...cell, ...change(cell) } : cell));
const ofModel = (at) => (cell) => cell.model === models[at];
const ofBenchmark = (at) => (cell) => cell.benchmark === benchmarks[at];
const isFirstOf = (at) => (cell) => cell.benchmark === cells.find(ofModel(at)).benchmark && ofModel(at)(cell);
const without = (where) => (all) => all.filter((cell) => !where(cell));

const EDITS = {
  "benchmarks-removed": without(ofBenchmark(0)),
  "models-removed": without(ofModel(0)),
  "cells-removed": without(isFirstOf(1)),
  "cells-rescored": edit(isFirstOf(2), () => ({ score: 0.123 })),
  "benchmarks-redated": edit(ofBenchmark(1), () => ({ benchmarkDate: "2020-01-01" })),
  "models-redated": edit(ofModel(3), () => ({ modelDate: "2020-01-01" })),
  "models-relabelled": edit(ofModel(4), () => ({ lab: "Another" })),
  "cells-relabelled": edit(isFirstOf(5), ({ sourceKind }) => ({ sourceKind: sourceKind ? null : "epoch" })),
  "benchmarks-renamed": edit(ofBenchmark(2), () => ({ benchmark: "Renamed" })),
  "models-renamed": edit(ofModel(6), () => ({ model: "Renamed" })),
};

const kindsOf = (before, after) => distinct(listChanges(before, after).map(({ kind }) => kind));
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const contrast = (some, under = settings) => estimate(some, under).contrast.value;
const withAffinities = (some, under = settings) =>
  contrastOf(fitAffinities(estimate(some, under).fit).fit).contrast.value;

function split(after, newSettings = settings) {
  const parts = divideChanges(listChanges(cells, after), newSettings);
  return { parts, ...attribute({ cells, settings }, { cells: after, settings: newSettings }, parts) };
}

describe("changes to the cells", () => {
  it.each(Object.keys(EDITS))("finds %s, and nothing else", (kind) => {
    expect(kindsOf(cells, EDITS[kind](cells))).toEqual([kind]);
    expect(kindsOf(EDITS[kind](cells), cells)).toEqual([kind.replace("removed", "added")]);
  });

  it("lists all that it takes to turn one snapshot into another", () => {
    const edited = fc.subarray(Object.values(EDITS)).map((edits) => edits.reduce((all, change) => change(all), cells));
    fc.assert(
      fc.property(edited, edited, (before, after) => {
        const changes = listChanges(before, after);
        const hashAfter = (applied) => cellsHash(applyChanges(before, changes, new Set(applied)).sort(compareCells));
        expect([hashAfter([]), hashAfter(changes)]).toEqual([cellsHash(before), cellsHash(after)]);
      }),
      { seed: 1, numRuns: 20 },
    );
  });

  it("says what a date, a lab or a name was and is", () => {
    const after = ["models-relabelled", "benchmarks-redated", "models-renamed"].reduce(
      (all, kind) => EDITS[kind](all),
      cells,
    );
    const parts = divideChanges(listChanges(cells, after), settings).map((part) => ({ ...part, move: null }));
    const text = writeMarkdown(outlineParts({ parts, splits: [] }));
    expect(text).toContain(`${models[4]} (${cells.find(ofModel(4)).lab} → Another)`);
    expect(text).toContain(`${benchmarks[1]} (${cells.find(ofBenchmark(1)).benchmarkDate} → 2020-01-01)`);
    expect(text).toContain(`${models[6]} → Renamed`);
  });
});

describe("the split of the contrast's move", () => {
  const isFocusPost = ({ lab, modelDate, benchmarkDate }) =>
    mergedName(lab, settings) === settings.focus && modelDate > benchmarkDate;
  const boost = edit(isFocusPost, ({ score }) => ({ score: score + 0.2 * score * (1 - score) }));

  it("puts the move down to the change that made it, and adds up", () => {
    const after = EDITS["models-renamed"](EDITS["cells-relabelled"](EDITS["models-removed"](boost(cells))));
    const { parts, moves } = split(after);
    const shareOf = (kind) => sum(moves.filter((_, at) => parts[at].kind === kind));
    const total = contrast(after) - contrast(cells);
    expect(sum(moves)).toBeCloseTo(total, 10);
    expect(total).toBeGreaterThan(1);
    expect(shareOf("cells-rescored") / total).toBeGreaterThan(0.9);
    expect(shareOf("models-renamed")).toBeCloseTo(0, 5);
    expect(shareOf("cells-relabelled")).toBeCloseTo(0, 5);
  });

  it("gives a change of data and one of settings each its Shapley value", () => {
    const [after, stiff] = [
      EDITS["benchmarks-removed"](cells),
      { ...settings, ridges: { ...settings.ridges, step: 0.5 } },
    ];
    const found = split(after, stiff);
    const [none, data, ridge, both] = [
      contrast(cells),
      contrast(after),
      contrast(cells, stiff),
      contrast(after, stiff),
    ];
    expect(found.moves[0]).toBeCloseTo((data - none + both - ridge) / 2, 6);
    expect(found.settings).toBeCloseTo((ridge - none + both - data) / 2, 6);
  });

  it("still adds up where a step on the way loses an anchor", () => {
    const after = boost(cells).map((cell) => (cell.model === anchors[0] ? { ...cell, model: "Renamed" } : cell));
    const renamed = { ...settings, scale: { ...settings.scale, low: { ...settings.scale.low, model: "Renamed" } } };
    const { moves, settings: share, unfitted } = split(after, renamed);
    expect(unfitted).toBeGreaterThan(0);
    expect(sum(moves) + share).toBeCloseTo(contrast(after, renamed) - contrast(cells), 10);
  });

  it("splits the move with affinities too, and adds up to the move between the two full fits", () => {
    const after = EDITS["models-removed"](boost(cells));
    const parts = divideChanges(listChanges(cells, after), settings);
    const { moves, spreads } = attribute({ cells, settings }, { cells: after, settings }, parts, "affinity");
    const total = withAffinities(after) - withAffinities(cells);
    expect(sum(moves) + spreads).toBeCloseTo(total, 8);
    expect(sum(moves.filter((_, at) => parts[at].kind === "cells-rescored")) / total).toBeGreaterThan(0.8);
  });

  it("needs a bounded number of fits when every cell changes", () => {
    const many = generateSample().snapshot.cells;
    const after = many.map((cell) => ({ ...cell, score: cell.score / 2, modelDate: "2030-01-01" }));
    const parts = divideChanges(listChanges(many, after), settings);
    expect(parts).toHaveLength(2 * 31);
    expect(parts.flatMap(({ changes }) => changes)).toHaveLength(listChanges(many, after).length);
  });
});

describeReal("Epoch's snapshots, as baselines whose cells have to be found", () => {
  async function explain(date) {
    const project = await loadProject(ROOT);
    const baselineOf = async (day) => {
      const { snapshot, settings, origin } = await loadData(project, { data: realData(day) });
      const values = {
        "step.contrast": { value: contrast(snapshot.cells, settings) },
        "affinity.contrast": { value: withAffinities(snapshot.cells, settings) },
        "verdict.named": { value: [] },
      };
      return {
        folder: "nowhere",
        ...{ values, tables: {}, prose: { claims: [], printed: [] } },
        manifest: { cellsHash: cellsHash(snapshot.cells), settings, origin, others: [], studies: {} },
      };
    };
    const cause = await explainData(await baselineOf("2026-09-29"), await baselineOf(date), project);
    return { ...cause, text: writeMarkdown(cause.blocks) };
  }

  it("names the one cell of 1 October", async () => {
    const { summary, text, answer } = await explain("2026-10-01");
    expect(answer.sentences.at(-1)).toBe("The cause is that the score of Claude Opus 5.5 on FrontierCode was added.");
    expect(text).toContain("2026-10-01 (early table, 2,844 cells)");
    expect(summary).toBe("1 cell added: Claude Opus 5.5 on FrontierCode");
    expect(text).toMatch(/Claude Opus 5.5 on FrontierCode .* by the original's method by −0\.003/);
  });

  it("finds what moved the contrast by 18 November", async () => {
    const { summary, text, details, answer } = await explain("2026-11-18");
    expect(answer.sentences.at(-1)).toMatch(/^The main cause .* DeepSWE was removed, .* by −0\.1\d and −0\.3\d\.$/);
    expect(summary).toMatch(/^chiefly DeepSWE removed/);
    expect(text).toMatch(/-: \|\n\| \*\*5 benchmarks removed\*\* — DeepSWE: −0\.3/);
    for (const part of [
      "HLE",
      "Lech Mazur Writing",
      "ScienceQA",
      "SWE-Bench verified",
      "Gemini 4 Argon",
      "Gemini 4 Carbon",
      "330 cells rescored",
    ]) {
      expect(text).toContain(part);
    }
    expect(sum(details.parts.map(({ move }) => move))).toBeCloseTo(details.headline.total, 8);
  });
});
