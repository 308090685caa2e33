import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { loadProject } from "../../analysis/config/project.ts";
import { readSnapshot } from "../../analysis/pipeline/data.ts";
import { freeze } from "../../analysis/pipeline/registrations/freeze.ts";
import { readRegistrations } from "../../analysis/pipeline/registrations/store.ts";
import agentic from "../../analysis/studies/objections/agentic.ts";
import cutoff from "../../analysis/studies/objections/cutoff.ts";
import jackknife from "../../analysis/studies/objections/jackknife.ts";
import protocol from "../../analysis/studies/objections/protocol.ts";
import selection from "../../analysis/studies/objections/selection.ts";
import source from "../../analysis/studies/objections/source.ts";
import prospective from "../../analysis/studies/prospective.ts";
import { describeReal, ROOT, realData, SHARED } from "../support/real-data.ts";
import { runStudies } from "../support/run-study.ts";

describeReal("Part 2 on the September snapshot", () => {
  let results;
  beforeAll(async () => {
    const studies = [jackknife, agentic, source, cutoff, selection, protocol];
    results = await runStudies(studies, { data: realData("2026-09-29") });
  });

  it("matches the seven independent refits", () => {
    const expected = Object.entries(JSON.parse(readFileSync(resolve(SHARED, "expected/part2.json"), "utf8")));
    expect(expected).toHaveLength(7);
    for (const [key, { value, se }] of expected) {
      expect(Math.abs(results.values[key].value - value), key).toBeLessThan(0.002);
      expect(Math.abs(results.values[key].se - se), key).toBeLessThan(0.002);
    }
  });

  it("says why the tests that need raw rows cannot run", () => {
    for (const prefix of ["objection.selection", "further.protocol"]) {
      expect(results.manifest.unavailable[prefix]).toMatch(/only each cell's best score/);
    }
  });
});

describeReal("Part 2 on Epoch's zip", () => {
  it("runs the tests that need raw rows", async () => {
    const data = realData("formats/raw-2026-04-11.zip");
    const { values, manifest } = await runStudies([selection, protocol, source], { data });
    expect(manifest.unavailable).toEqual({});
    expect(values["objection.selection.repeated"].value).toBeGreaterThan(0.1);
    expect(values["further.protocol.terms"].value).toBeGreaterThan(5);
  });
});

describeReal("the registrations that ship", () => {
  it("are what register writes for their snapshots", async () => {
    const project = await loadProject(ROOT);
    const shipped = await readRegistrations(ROOT);
    for (const [id, date] of Object.entries({ september: "2026-09-29", november: "2026-11-18" })) {
      const stored = shipped.find((registration) => registration.id === id);
      const written = await freeze(project, { id, data: realData(date), effect: 1.55 });
      // Its kind depends on what was listed when it was written.
      expect({ ...written, kind: stored.kind }).toEqual(stored);
      expect(stored.kind).toBe(id === "september" ? "hold-out" : "blind");
    }
  });

  it("are undecided in November, when Google's two new models have no pre cells", async () => {
    const { config } = await loadProject(ROOT);
    const snapshot = await readSnapshot(config, realData("2026-11-18"));
    const origin = { kind: "listed", date: "2026-11-18", reconstruction: true };
    const registrations = await readRegistrations(ROOT);
    const { tables } = await runStudies([prospective], { snapshot, origin, registrations, quick: true });
    expect(tables["prospective.tests"].rows.slice(0, 2)).toMatchObject([
      { id: "september", status: "undecided", new_focus: 2, informative: 0, plain: null },
      { id: "november", status: "undecided", new_focus: 0, new_others: 0 },
    ]);
  });
});
