import { renameSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { loadProject } from "../../analysis/config/project.ts";
import { cellsHash } from "../../analysis/core/hash.ts";
import { loadData } from "../../analysis/pipeline/data.ts";
import { freeze } from "../../analysis/pipeline/registrations/freeze.ts";
import { loadRegistrations, storeRegistration } from "../../analysis/pipeline/registrations/store.ts";
import { runCli } from "../support/cli.ts";
import { configFile, makeProject, readFiles, tinyTable, writeFiles } from "../support/project.ts";

const options = { focus: "Cedar", effect: 1.55 };
const stored = (root) => readFiles(join(root, "content/registrations"));

describe("eci-report register", () => {
  it("writes the rule, the models and the hash, and never replaces the file", async () => {
    const cwd = makeProject();
    const first = runCli(["register", "--focus", "Cedar", "--effect", "1.55"], { cwd });
    expect(first.stdout).toContain("a blind test of Cedar, with 12 models frozen at 2024-12-15");
    const files = stored(cwd);
    const { snapshot, rule, models } = JSON.parse(files["2024-12-15-cedar.json"]);
    expect(snapshot.cellsHash).toBe(cellsHash((await loadData(await loadProject(cwd))).snapshot.cells));
    expect(rule).toMatchObject({ maxStandardError: 0.62, minZ: 1.645, text: expect.stringContaining("Decide once") });
    expect(models).toHaveLength(12);

    const second = runCli(["register", "--focus", "Cedar", "--effect", "3"], { cwd });
    expect(second).toMatchObject({ status: 1, stderr: expect.stringMatching(/never replaced[\s\S]*--id/) });
    expect(stored(cwd)).toEqual(files);
  });
});

describe("a registration on rung 6", () => {
  it("says so in its rule, and has a format that an older release refuses", async () => {
    const project = await loadProject(makeProject());
    const [usual, sixth] = await Promise.all([1, 6].map((rung) => freeze(project, { ...options, rung })));
    expect([usual.formatVersion, usual.rule.rung]).toEqual([1, undefined]);
    expect(sixth).toMatchObject({ formatVersion: 2, id: "2024-12-15-cedar-rung-6", rule: { rung: 6 } });
    expect(sixth.rule.text).toMatch(/model with affinities/);
    await storeRegistration(project, sixth);
    expect(await loadRegistrations(project, await loadData(project))).toEqual([sixth]);
  });
});

describe("storing a registration", () => {
  it("refuses an id that a renamed file holds, and a name that another registration holds", async () => {
    const project = await loadProject(makeProject());
    const registration = await freeze(project, { ...options, id: "a" });
    const file = await storeRegistration(project, registration);
    renameSync(file, join(project.root, "content/registrations/b.json"));
    const files = stored(project.root);
    for (const id of ["a", "b"]) {
      await expect(storeRegistration(project, { ...registration, id })).rejects.toThrow(/never replaced/);
    }
    expect(stored(project.root)).toEqual(files);
  });

  it("lets one of two that race for a name win", async () => {
    const project = await loadProject(makeProject());
    const rivals = await Promise.all([1, 2].map((effect) => freeze(project, { ...options, effect })));
    const outcomes = await Promise.allSettled(rivals.map((rival) => storeRegistration(project, rival)));
    const winners = rivals.filter((_, index) => outcomes[index].status === "fulfilled");
    expect(Object.values(stored(project.root)).map((text) => JSON.parse(text))).toEqual(winners);
  });

  it("makes it apply to later versions of the data, and not to another leaderboard", async () => {
    const project = await loadProject(makeProject());
    await storeRegistration(project, await freeze(project, options));
    const applyingTo = async (table) => {
      writeFiles(project.root, { "scores.csv": table });
      return loadRegistrations(project, await loadData(project));
    };
    expect(await applyingTo(tinyTable().replaceAll("Model 7,", "Model 13,"))).toHaveLength(1);
    expect(await applyingTo(tinyTable().replaceAll("Model ", "System "))).toHaveLength(0);
  });
});

describe("freezing", () => {
  it("takes the newest listed snapshot, and calls an older freeze a hold-out check", async () => {
    const dates = ["2025-01-01", "2025-02-01"];
    const tables = [tinyTable().replace(/^Model 7,.*\n/gm, ""), tinyTable()];
    const files = Object.fromEntries(dates.map((date, i) => [`data/${date}/scores.csv`, tables[i]]));
    const project = await loadProject(makeProject({ ...files, "report.config.ts": configFile({ data: undefined }) }));
    const paths = dates.map((date) => join(project.root, "data", date));
    const hashes = await Promise.all(paths.map((data) => loadData(project, { data })));
    const snapshots = dates.map((date, i) => ({ date, cellsHash: cellsHash(hashes[i].snapshot.cells) }));
    writeFiles(project.root, { "snapshots.json": JSON.stringify({ current: dates[0], snapshots }) });

    expect(await freeze(project, options)).toMatchObject({ kind: "blind", snapshot: snapshots[1] });
    const older = { ...options, data: paths[0] };
    expect(await freeze(project, older)).toMatchObject({ kind: "hold-out", snapshot: snapshots[0] });
    await expect(freeze(project, { ...older, date: "2025-03-01" })).rejects.toThrow(/listed snapshot of 2025-01-01/);
  });

  it("powers the rule for the lab's own contrast, and refuses where that is no gain", async () => {
    const project = await loadProject(makeProject());
    const outcomes = await Promise.allSettled(
      ["Acorn", "Birch Labs", "Cedar"].map((focus) => freeze(project, { focus })),
    );
    const { rule } = outcomes.find(({ status }) => status === "fulfilled").value;
    expect(rule.effect / rule.maxStandardError).toBeCloseTo(1.645 + 0.842, 0);
    expect(outcomes.find(({ status }) => status === "rejected").reason.message).toMatch(/no gain to replicate/);
  });

  it("refuses a date before the data's last release, and the built-in sample", async () => {
    const project = await loadProject(makeProject());
    await expect(freeze(project, { ...options, date: "2024-06-01" })).rejects.toThrow(/release of 2024-12-15/);
    const empty = { ...project, config: { ...project.config, data: undefined } };
    await expect(freeze(empty)).rejects.toThrow(/built-in sample/);
  });
});
