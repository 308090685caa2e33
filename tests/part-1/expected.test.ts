import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { fit, panelOf, rss } from "eci-report/study";
import { beforeAll, expect, it } from "vitest";
import base from "../../analysis/studies/base.ts";
import bend from "../../analysis/studies/bend.ts";
import bendVariants from "../../analysis/studies/bend-variants.ts";
import { pinnedModel } from "../../analysis/studies/curves/spline-model.ts";
import data from "../../analysis/studies/data.ts";
import drift from "../../analysis/studies/drift.ts";
import { coldStart, trainingOf } from "../../analysis/studies/folds/cold-folds.ts";
import step from "../../analysis/studies/step.ts";
import { describeReal, realData, SHARED } from "../support/real-data.ts";
import { runStudies } from "../support/run-study.ts";

const expectedIn = (name) => JSON.parse(readFileSync(resolve(SHARED, "expected", name), "utf8"));

function misses(values, expected) {
  return Object.entries(expected).flatMap(([key, wanted]) =>
    Object.keys(wanted)
      .filter((part) => !(Math.abs(values[key]?.[part] - wanted[part]) <= 0.002 * Math.max(1, wanted.se ?? 1)))
      .map((part) => `${key} ${part}: ${values[key]?.[part]} for ${wanted[part]}`),
  );
}

describeReal("against an independent implementation, on September's table", () => {
  let results;
  beforeAll(async () => {
    results = await runStudies([data, base, step, drift, bend], { data: realData("2026-09-29") });
  });

  it("matches every key", () => {
    const expected = expectedIn("2026-09-29.json");
    expect(Object.keys(expected)).toContain("drift.contrast");
    expect(misses(results.values, expected)).toEqual([]);
  });

  it("matches rung 4 at every saturation scale and kink", () => {
    const { "era-ridge": eraRidge, ...fits } = expectedIn("bend.json");
    const { values, tables } = results;
    const ours = Object.fromEntries([
      ...tables["bend.scales"].rows.map((row) => [`tau ${row.tau === "Infinity" ? "inf" : row.tau}, kink 0`, row]),
      ...tables["bend.kinks"].rows.map((row) => [`tau ${values["bend.tau"].value}, kink ${row.kink}`, row]),
    ]);
    expect(values["bend.era_ridge"].value).toBe(eraRidge);
    expect(Object.keys(ours).sort()).toEqual(Object.keys(fits).sort());
    for (const [name, { m, T }] of Object.entries(fits)) {
      expect(Math.abs(ours[name].m - m), name).toBeLessThan(0.01);
      expect(Math.abs(ours[name].t - T), name).toBeLessThan(0.05);
    }
    expect(values["bend.kink.best"].value).toBe(-1);
    expect(results.manifest.unavailable["bend.selection"]).toMatch(/one score a cell/);
  });

  it("reaches the pinned spline's optimum from a cold start", async () => {
    const probe = {
      ...{ id: "probe", title: "The pinned spline", prefixes: ["probe"] },
      run({ snapshot, settings, random, value }) {
        const panel = panelOf(snapshot.cells, settings);
        const { model } = pinnedModel(trainingOf(panel), { holder: "model", ridge: null });
        const fits = [0, 1, 2].map((r) => fit(model, { start: coldStart(model.terms, random(r), { loading: 0.01 }) }));
        value("probe.rss", rss(fits.sort((a, b) => a.objective - b.objective)[0]));
      },
    };
    const { values } = await runStudies([probe], { data: realData("2026-09-29") });
    expect(Math.abs(values["probe.rss"].value - 12.9596)).toBeLessThan(0.002);
  });
});

describeReal("against an independent implementation, on the raw zip", () => {
  let results;
  beforeAll(async () => {
    const studies = [data, base, step, drift, bend, bendVariants];
    results = await runStudies(studies, { data: realData("formats", "raw-2026-04-11.zip") });
  });

  it("matches every key", () => {
    const expected = expectedIn("raw-2026-04-11.json");
    expect(Object.keys(expected)).toContain("drift.contrast");
    expect(misses(results.values, expected)).toEqual([]);
  });

  it("fits the selection term, and the variants that need raw rows", () => {
    const { values } = results;
    expect(values["bend.selection"].se).toBeGreaterThan(0);
    expect(values["bend.variants.fitted"].value).toBe(7);
    expect(values["bend.variants.no_selection.m"].value).not.toBe(values["bend.m"].value);
  });
});
