import { defineStudy, fit, mergedLabs, stepModel, subset } from "eci-report/study";
import { describe, expect, it } from "vitest";
import { generateSample, SMALL_SAMPLE } from "../../analysis/data/sample.ts";
import { headlineOf } from "../../analysis/studies/steps/headline.ts";
import { recordRange, recordRefits, refitBoth, rowsByStructure } from "../../analysis/studies/variants/refits.ts";
import { runStudies } from "../support/run-study.ts";

const subsets = defineStudy({
  id: "subsets",
  title: "Subsets that lose something",
  prefixes: ["subsets"],
  run(context) {
    const headline = headlineOf(context);
    const { panel } = headline;
    const { focus, scale } = context.settings;
    const labs = mergedLabs(panel);
    const on = (variant, keep) =>
      refitBoth(variant, variant, (structure) => {
        const kept = subset(panel, (cell) => keep(panel.cells[cell], cell), { fallback: scale.fallbacks.objections });
        return fit(stepModel(kept, { structure }), { from: headline[structure] });
      });
    const stray = panel.cells.find(
      ({ model, benchmark }) => ![scale.low.model, scale.high.model].includes(model) && benchmark !== scale.pinned,
    );
    const lowOnly = panel.cells.find(({ model }) => model === scale.low.model).benchmark;
    const refits = [
      on("all", () => true),
      on("no-anchor", ({ model }) => model !== scale.high.model),
      on("no-focus", (_, cell) => labs[panel.model[cell]] !== focus || panel.gap[cell] > 0),
      on("parted", ({ model, benchmark }) => (model === scale.low.model) === (benchmark === lowOnly)),
      on("island", ({ model, benchmark }) => (model === stray.model) === (benchmark === stray.benchmark)),
      on("no-pin", ({ benchmark }) => benchmark !== scale.pinned),
      refitBoth("stalled", "stalled", (structure) =>
        structure === "plain" ? headline.plain : fit(stepModel(panel, { structure }), { maxIterations: 1 }),
      ),
    ];
    const rows = recordRefits(context, "subsets", refits);
    context.table("subsets.table", rows);
    context.table("subsets.long", rowsByStructure(rows));
    recordRange(context, "subsets.range", "in subsets", refits);
    recordRange(context, "subsets.none", "in none", refits.slice(1, 3));
  },
});

describe("a specification under both structures", async () => {
  const results = await runStudies([subsets], { sample: generateSample(SMALL_SAMPLE) });
  const row = (variant) => results.tables["subsets.table"].rows.find((found) => found.variant === variant);

  it("gives the same figures in its keys and its row", () => {
    const { value, se } = results.values["subsets.all.drift.contrast"];
    expect(row("all")).toMatchObject({ drift: value, drift_se: se, note: null, remark: null });
    expect(results.values["subsets.all.drift.contrast.z"].value).toBeCloseTo(value / se, 4);
  });

  it.each([
    ["no-anchor", /anchors the scale/],
    ["no-focus", /No model of Gryphon/],
    ["parted", /No chain of shared benchmarks/],
  ])("says why %s has no estimate", (variant, reason) => {
    expect(row(variant)).toMatchObject({ plain: null, drift: null, note: expect.stringMatching(reason) });
    expect(results.manifest.unavailable[`subsets.${variant}.plain`]).toMatch(reason);
    expect(Object.keys(row(variant))).toEqual(Object.keys(row("all")));
  });

  it("reports unconnected cells and a substitute for the pinned benchmark", () => {
    expect(row("island").remark).toMatch(/1 unconnected cell dropped/);
    expect(row("no-pin").remark).toContain(`${results.manifest.settings.scale.fallbacks.objections} is pinned`);
  });

  it("keeps one structure's estimate where the other's fit stalls", () => {
    const [plain, drift] = results.tables["subsets.long"].rows.filter(({ variant }) => variant === "stalled");
    expect(plain).toMatchObject({ contrast: row("all").plain, note: null });
    expect(drift).toMatchObject({ contrast: null, note: expect.stringMatching(/did not converge/) });
  });

  it("summarises the fits that exist, and says so if there is none", () => {
    const zs = results.tables["subsets.long"].rows.flatMap(({ z }) => z ?? []);
    expect(results.values["subsets.range.z.min"].value).toBe(Math.min(...zs));
    expect(results.manifest.unavailable["subsets.none"]).toMatch(/None of these/);
  });
});
