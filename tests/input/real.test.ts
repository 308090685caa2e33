import { expect, it } from "vitest";
import { findSnapshot, originOf, readCatalogue } from "../../analysis/data/catalogue.ts";
import { loadSnapshot } from "../../analysis/data/load.ts";
import epoch from "../../content/epoch/index.ts";
import { describeReal, ROOT, realData } from "../support/real-data.ts";
import { failure } from "./files.ts";

const names = ({ cells }, key) => new Set(cells.map((cell) => cell[key]));
const size = (snapshot) => [snapshot.cells.length, names(snapshot, "model").size, names(snapshot, "benchmark").size];
const knownDates = epoch.benchmarks;

describeReal("Epoch's data", () => {
  it("finds, reads and recognises each listed snapshot", async () => {
    const catalogue = await readCatalogue(ROOT);
    const sizes = { "2026-09-29": [2843, 270, 60], "2026-10-01": [2844, 270, 60], "2026-11-18": [2895, 257, 57] };
    for (const [date, expected] of Object.entries(sizes)) {
      const { path, origin } = await findSnapshot(
        catalogue.snapshots.find((each) => each.date === date),
        [realData()],
      );
      const snapshot = await loadSnapshot(path);
      expect(size(snapshot)).toEqual(expected);
      expect(origin).toMatchObject({ kind: "listed", date, reconstruction: true });
      expect(await originOf(catalogue, snapshot)).toEqual(origin);
    }
  });

  it("reads the raw zip and accounts for every row", async () => {
    const snapshot = await loadSnapshot(realData("formats", "raw-2026-04-11.zip"));
    expect(size(snapshot)).toEqual([1574, 170, 42]);
    const kept = snapshot.cells.flatMap((cell) => cell.results).length;
    expect(snapshot.dropped.reduce((sum, { rows }) => sum + rows, kept)).toBe(snapshot.rowsRead);
  });

  it("refuses the old layout", async () => {
    const { message } = await failure(loadSnapshot(realData("formats", "old-layout-2026-04-11.zip")));
    expect(message).toMatch(/benchmark_metadata\.csv is missing.*old layout/);
  });

  it("reads the processed table once its last two benchmarks are dated or left out", async () => {
    const folder = realData("formats", "processed-2026-08-11");
    const { problems } = await failure(loadSnapshot(folder, { knownDates }));
    expect(problems.map(({ message }) => message.split('"')[1])).toEqual(["CritPt", "CursorBench"]);
    const settings = { benchmarkDates: { CritPt: "2025-09-30" }, exclude: { benchmarks: ["CursorBench"] } };
    const snapshot = await loadSnapshot(folder, { knownDates, ...settings });
    expect(snapshot.cells.find(({ model }) => model === "GPT-5").lab).toBe("OpenAI");
    expect(snapshot.published).toHaveLength(222);
    expect(await loadSnapshot(`${folder}/eci_benchmarks.csv`, { knownDates, ...settings })).toEqual(snapshot);
  });

  it("has every name that the profile mentions", async () => {
    const snapshot = await loadSnapshot(realData("2026-09-29"));
    const { facts, scale, labs } = epoch;
    const { named, unnamed, older } = facts.filters;
    const mentioned = {
      model: [
        scale.low.model,
        scale.high.model,
        Object.values(named),
        Object.keys(facts.doubtfulLabs),
        facts.launchScores.map(({ model }) => model),
      ],
      benchmark: [
        [scale.pinned, Object.values(scale.fallbacks), Object.keys(named), unnamed, older, facts.borderlineTogether],
        [
          Object.keys(facts.reissued),
          Object.values(facts.oldBenchmarks),
          facts.launchScores.map(({ benchmark }) => benchmark),
        ],
      ],
      lab: [labs.main, labs.merge.Google],
    };
    for (const [key, lists] of Object.entries(mentioned)) {
      expect(lists.flat(3).filter((name) => !names(snapshot, key).has(name))).toEqual([]);
    }
    expect(snapshot.cells.filter((cell) => knownDates[cell.benchmark] !== cell.benchmarkDate)).toEqual([]);
    const types = [...names(snapshot, "benchmark")].map((name) => facts.benchmarkTypes[name]);
    expect([types.filter((type) => type.agenticStrict).length, types.filter((type) => type.toolUsing).length]).toEqual([
      19, 28,
    ]);
  });
});
