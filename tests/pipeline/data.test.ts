import { describe, expect, it } from "vitest";
import { loadProject } from "../../analysis/config/project.ts";
import { describeData, loadData } from "../../analysis/pipeline/data.ts";
import { loadOthers } from "../../analysis/pipeline/other-snapshots.ts";
import { loadRegistrations } from "../../analysis/pipeline/registrations/store.ts";
import { silentReporter } from "../../analysis/pipeline/types.ts";
import { configFile, makeProject, tinyTable, writeFiles } from "../support/project.ts";
import { describeReal, ROOT, realData } from "../support/real-data.ts";

const dataset = {
  credit: { name: "Tiny scores", by: "A test" },
  benchmarks: Object.fromEntries([1, 2, 3, 4, 5, 6].map((number) => [`Test ${number}`, null])),
  focus: "Cedar",
  scale: {
    unit: "tiny",
    low: { model: "Model 2", value: 1 },
    high: { model: "Model 11", value: 2 },
    pinned: "Test 2",
    fallbacks: { leaveOneOut: "Test 5" },
  },
  labs: { main: ["Cedar", "Acorn", "Gone"] },
  facts: { borderlineTogether: ["Test 1"] },
};

function registration(id, date, prefix) {
  const rule = { maxStandardError: 1, minZ: 1.645, effect: 1, text: "A rule." };
  const models = [1, 2, 3].map((number) => `${prefix} ${number}`);
  return JSON.stringify({
    formatVersion: 1,
    id,
    kind: "blind",
    focus: "Cedar",
    snapshot: { date, cellsHash: "0" },
    rule,
    models,
  });
}

async function load(table, files = {}) {
  const project = await loadProject(
    makeProject({
      "report.config.ts": configFile({ data: table && "scores.csv", datasets: [dataset] }),
      "scores.csv": table ?? "",
      "snapshots.json": JSON.stringify({
        current: "2025-01-01",
        snapshots: [{ date: "2025-01-01" }, { date: "2025-02-01" }],
      }),
      "data/2025-02-01/scores.csv": tinyTable(),
      "content/registrations/listed.json": registration("listed", "2025-01-01", "Model"),
      "content/registrations/own.json": registration("own", "2025-03-03", "Bot"),
      ...files,
    }),
  );
  const data = await loadData(project);
  const others = (await loadOthers(project, data, silentReporter)).map(({ date }) => date);
  return { ...data, others, registrations: (await loadRegistrations(project, data)).map(({ id }) => id) };
}

const without = (name) => tinyTable().replace(new RegExp(`^.*${name},.*\\n`, "gm"), "");

describe("a data set's profile", () => {
  it("brings its settings, facts, credit, other snapshots and registrations to its own data", async () => {
    expect(await load(tinyTable())).toMatchObject({
      settings: { focus: "Cedar", scale: dataset.scale, labs: { main: ["Cedar", "Acorn"] } },
      facts: dataset.facts,
      credit: dataset.credit,
      notices: [],
      others: ["2025-02-01"],
      registrations: ["listed"],
    });
  });

  it("brings none of them to another leaderboard, even of the same models", async () => {
    const data = await load(tinyTable().replaceAll("Test", "Quiz"));
    expect(data).toMatchObject({ credit: null, others: [], registrations: [], settings: { scale: { unit: "index" } } });
    expect(data.facts).toEqual({});
  });

  it("leaves an author's own registration to work on the author's data", async () => {
    const table = tinyTable().replaceAll("Model", "Bot").replaceAll("Cedar", "Dune");
    expect(await load(table)).toMatchObject({ dataset: null, registrations: ["own"] });
  });

  it("refuses its own data without an anchor or the focus lab, and replaces a lost pinned benchmark", async () => {
    await expect(load(without("Model 11"))).rejects.toThrow(/no anchor model "Model 11".*scale\.high/s);
    await expect(load(tinyTable().replaceAll("Cedar", "Dune"))).rejects.toThrow(/no lab "Cedar".*--focus/s);
    const { settings, notices } = await load(without("Test 2"));
    expect(settings.scale.pinned).toBe("Test 5");
    expect(notices).toEqual(["The data have no Test 2, so the slope of Test 5 is fixed at 1."]);
  });
});

describe("with no data named", () => {
  it("the report is on the current snapshot", async () => {
    const data = await load(undefined, { "data/2025-01-01/scores.csv": without("Model 5") });
    expect(data).toMatchObject({ origin: { kind: "listed", date: "2025-01-01" }, others: ["2025-02-01"] });
  });

  it("or else on the sample, with the sample's own settings", async () => {
    const config = configFile({ data: undefined, focus: "Cedar", seed: 5, credit: dataset.credit });
    const data = await load(undefined, { "report.config.ts": config });
    expect(data).toMatchObject({ origin: { kind: "sample" }, credit: null, others: [], registrations: [] });
    expect(data.settings).toMatchObject({ focus: data.dataset.focus, seed: 5 });
  });
});

it("never falls back from a path that does not exist", async () => {
  await expect(load(undefined, { "report.config.ts": configFile({ data: "gone.csv" }) })).rejects.toThrow(/gone\.csv/);
});

it("says what was read, and what was left out", async () => {
  const root = makeProject({ "scores.csv": `${tinyTable()}Model 13,Acorn,2025-01-01,Test 1,2024-01-01,n/a\n` });
  expect(describeData(await loadData(await loadProject(root)))).toBe(
    "The data have 72 scores of 12 models on 6 benchmarks. Left out of 73 rows: 1 no-score.",
  );
});

it("reads the data again when a side table appears or changes", async () => {
  const root = makeProject({ "scores.csv": tinyTable().replace(",lab,", ",note,") });
  const project = await loadProject(root);
  const kept = new Map();
  const cache = { read: (key) => kept.get(key), write: (key, text) => kept.set(key, text) };
  const firstLab = async () => (await loadData(project, {}, { cache })).snapshot.cells[0].lab;
  expect([await firstLab(), kept.size]).toEqual(["unknown", 1]);
  for (const lab of ["North", "South"]) {
    writeFiles(root, { "models.csv": `model,lab\nModel 1,${lab}\n` });
    expect(await firstLab()).toBe(lab);
  }
});

it("names the fault in a registration", async () => {
  const files = { "content/registrations/own.json": registration("own", "3 March", "Bot") };
  await expect(load(tinyTable(), files)).rejects.toThrow(/own\.json: snapshot\.date must be a date/);
});

describeReal("Epoch's data", () => {
  it("are recognised, and a merged lab is found by a name that it covers", async () => {
    const options = { data: realData("2026-11-18"), focus: "google deepmind" };
    const { settings, origin, credit, notices } = await loadData(await loadProject(ROOT), options);
    expect(settings).toMatchObject({ focus: "Google", scale: { unit: "ECI", pinned: "Winogrande" } });
    expect([origin.date, credit.by, notices]).toEqual(["2026-11-18", "Epoch AI", []]);
  });
});
