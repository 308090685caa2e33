import { readFileSync } from "node:fs";
import { join } from "node:path";
import { generateSample, loadSnapshot, settingsFor } from "eci-report";
import * as study from "eci-report/study";
import { CholeskyDecomposition, Matrix } from "ml-matrix";
import { describe, expect, it } from "vitest";
import epoch from "../../content/epoch/index.ts";
import { describeReal, realData, SHARED } from "../support/real-data.ts";

const { allContrasts, contrastOf, fitAffinities, parameters, range, unitOf } = study;

function parentOf({ snapshot, dataset }) {
  return study.estimate(snapshot.cells, settingsFor(snapshot, { datasets: [dataset] })).fit;
}

/** The restricted log-likelihood from the covariance of the cells, which shares no algebra with the engine's. */
function denseLikelihood(parent, { floor, middling, drift, affinity, fading = 0 }) {
  const { panel, terms } = parent.design;
  const [capability, difficulty, slope, step] = terms.map(({ name }) => parameters(parent, name));
  const [owners, meanGaps, groups] = [study.affinityOwners(panel), study.meanGaps(panel), terms[3].columns[0].index];
  const cells = range(panel.size).map((k) => {
    const [i, j, g, y] = [panel.model[k], panel.benchmark[k], groups[k], parent.fitted[k]];
    const rise = y * (1 - y);
    const ability = capability[i] + (g < 0 ? 0 : step[g]) - difficulty[j];
    const isFree = panel.benchmarks[j] !== panel.pinned;
    const response = parent.scores[k] - y + rise * slope[j] * ability * (isFree ? 2 : 1);
    const [onAbility, onSlope] = [rise * slope[j], isFree ? rise * ability : 0];
    return { i, j, g, rise, onAbility, onSlope, response, gap: panel.gap[k] };
  });
  const prior = (term) => study.TYPICAL_RESIDUAL ** 2 / terms[term].ridge;
  const covariance = cells.map((a) =>
    cells.map((b) => {
      let shared = (a.i === b.i ? prior(0) : 0) + (a.g >= 0 && a.g === b.g ? prior(3) : 0);
      if (a.j !== b.j) return a.onAbility * b.onAbility * shared;
      let random = drift ** 2 * (a.gap - meanGaps[a.j]) * (b.gap - meanGaps[a.j]);
      if (owners[a.i] === owners[b.i]) random += affinity ** 2 + fading ** 2 * Math.exp(-Math.abs(a.gap - b.gap));
      shared += prior(1) + random / unitOf(parent) ** 2;
      const noise = a === b ? floor ** 2 + middling ** 2 * a.rise : 0;
      return a.onAbility * b.onAbility * shared + a.onSlope * b.onSlope * prior(2) + noise;
    }),
  );
  const factor = new CholeskyDecomposition(
    covariance.map((row, a) => row.map((_, b) => covariance[Math.max(a, b)][Math.min(a, b)])),
  );
  const responses = cells.map(({ response }) => response);
  const logDeterminant = 2 * study.sum(factor.lowerTriangularMatrix.diag().map(Math.log));
  return -(logDeterminant + study.dot(responses, factor.solve(Matrix.columnVector(responses)).to1DArray())) / 2;
}

describe("the spreads", () => {
  const parent = parentOf(generateSample({ models: 36, benchmarks: 10, affinity: 3, affinityKind: "fading" }));

  it.each([false, true])("maximise the likelihood that the cells' own covariance gives (fading: %s)", (fading) => {
    const { spreads, logLikelihood } = fitAffinities(parent, { fading });
    const best = denseLikelihood(parent, spreads);
    for (const name of Object.keys(spreads)) {
      for (const moved of [0.9 * spreads[name], 1.1 * spreads[name] + 0.002].filter((size) => size >= 0.001)) {
        const other = { ...spreads, [name]: moved };
        const fall = best - denseLikelihood(parent, other);
        expect(fall).toBeGreaterThan(-1e-6);
        expect(logLikelihood - fitAffinities(parent, { fading, spreads: other }).logLikelihood).toBeCloseTo(fall, 5);
      }
    }
  });

  it("recover planted affinities, and find next to none where there are none", () => {
    const found = [3, 0].map((affinity) => fitAffinities(parentOf(generateSample({ affinity }))).spreads.affinity);
    expect(Math.abs(found[0] - 3)).toBeLessThan(0.45);
    expect(found[1]).toBeLessThan(0.7);
  });
});

describe("redating", () => {
  const sample = generateSample({ models: 80, benchmarks: 16, affinity: 2 });
  const parent = parentOf(sample);
  const { panel } = parent.design;
  const split = { groups: study.mergedLabs(panel), cutoff: 0 };

  it("gives each lab the fit's own z under the true dates", () => {
    for (const fit of [parent, fitAffinities(parent).fit]) {
      const zs = study.prepareRedating(fit, split)(range(16));
      for (const { label, value, se } of allContrasts(fit).contrasts) expect(zs.get(label)).toBeCloseTo(value / se, 5);
    }
  });

  it("agrees with a whole refit under other dates, where the scores lie so near the curve that it is its tangent", () => {
    const parent = parentOf(generateSample({ models: 80, benchmarks: 16, step: 0, drift: 0, noiseSd: 0.01 }));
    const { panel } = parent.design;
    const order = range(16).map((j) => (j + 5) % 16);
    const dates = panel.benchmarks.map((name) => panel.cells.find(({ benchmark }) => benchmark === name).benchmarkDate);
    const cells = panel.cells.map((cell, k) => ({ ...cell, benchmarkDate: dates[order[panel.benchmark[k]]] }));
    const zs = study.prepareRedating(parent, split)(order);
    const { contrasts } = allContrasts(study.estimate(cells, panel.settings).fit);
    expect([...zs.keys()].sort()).toEqual(contrasts.map(({ label }) => label).sort());
    const misses = contrasts.map(({ label, value, se }) => Math.abs(zs.get(label) - value / se));
    expect(Math.max(...misses)).toBeLessThan(0.06);
    expect(study.standardDeviation([...zs.values()])).toBeGreaterThan(0.8);
  });
});

describeReal("rung 6 on 29 September", () => {
  const load = async () => parentOf({ snapshot: await loadSnapshot(realData("2026-09-29")), dataset: epoch });

  it("matches the independent fit at fixed spreads", async () => {
    const expected = JSON.parse(readFileSync(join(SHARED, "expected/affinity.json"), "utf8"));
    const parent = await load();
    const forms = { contrast: expected.spreads, "contrast without affinities": { ...expected.spreads, affinity: 0 } };
    for (const [name, spreads] of Object.entries(forms)) {
      const { fit } = fitAffinities(parent, { spreads });
      for (const [lab, { value, se }] of Object.entries(expected[name])) {
        const { contrast } = contrastOf(fit, lab);
        expect(Math.max(Math.abs(contrast.value - value), Math.abs(contrast.se - se))).toBeLessThan(0.001);
      }
    }
  });

  it("finds the independent spreads and gains in likelihood", async () => {
    const parent = await load();
    const forms = [{ spreads: { affinity: 0 } }, {}, { fading: true }];
    const [without, lasting, fading] = forms.map((options) => fitAffinities(parent, options));
    expect(lasting.spreads.affinity).toBeCloseTo(2.16, 2);
    expect([fading.spreads.affinity, fading.spreads.fading].map((spread) => spread.toFixed(2))).toEqual([
      "1.24",
      "2.33",
    ]);
    expect(Math.round(lasting.logLikelihood - without.logLikelihood)).toBe(5349 - 5188);
    expect(Math.round(fading.logLikelihood - lasting.logLikelihood)).toBe(5392 - 5349);
  });
});
