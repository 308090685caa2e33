import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { settingsFor } from "../../analysis/config/settings-for.ts";
import { coverageOf } from "../../analysis/core/coverage.ts";
import { guessTable } from "../../analysis/data/guess/table.ts";
import { findLayout } from "../../analysis/data/layout.ts";
import { loadSnapshot } from "../../analysis/data/load.ts";
import { inputSchema } from "../../analysis/data/options.ts";
import { writeCsv } from "../../analysis/data/table/write.ts";
import { estimate } from "../../analysis/model/estimate.ts";
import epoch from "../../content/epoch/index.ts";
import { describeReal, realData, SHARED } from "../support/real-data.ts";
import { csvFiles, fileOf, folderOf, jsonLines, tableRows, wideTables, workbookOf } from "./files.ts";

/** Reads a file as a report that `init --data` started would. */
async function loadAsGuessed(path) {
  const { input, models, benchmarks, said } = guessTable(await findLayout(path, inputSchema.parse({})));
  const sideTables = folderOf({ "models.csv": writeCsv(models), "benchmarks.csv": writeCsv(benchmarks) });
  return { input, said, ...(await loadSnapshot(path, { ...input, sideTables })) };
}

describe("guessing", () => {
  it("finds the columns of a long table under other headings", async () => {
    const rows = ["Sums", "Maps"].flatMap((task) => [
      `Ant,North,2024-01-02,2025-05-05,${task},35`,
      `Bee,South,,2025-05-05,${task},60`,
    ]);
    const { input } = await loadAsGuessed(
      fileOf(["System,Developer,Released,Run date,Task,Accuracy", ...rows].join("\n")),
    );
    expect(input).toEqual({
      columns: { model: "System", lab: "Developer", modelDate: "Released", benchmark: "Task", score: "Accuracy" },
      undated: "drop",
      minBenchmarks: 2,
      scoreScale: 100,
    });
  });

  it("finds each benchmark's scale and direction, and leaves out a rating", async () => {
    const rows = [1, 2, 3, 4, 5, 6].map(
      (n) => `M${n},${10 * n},${20 + 9 * n},${15 * n},${5 + n / 2},${0.9 - n / 10},${1200 + 20 * n}`,
    );
    const { input, cells } = await loadAsGuessed(
      fileOf(["model,Sums,Maps,Tales,Judge,Slips,Arena", ...rows].join("\n")),
    );
    expect(input).toEqual({ scoreScale: 100, exclude: { benchmarks: ["Arena"] } });
    const best = Object.fromEntries(
      cells.filter(({ model }) => model === "M6").map(({ benchmark, score }) => [benchmark, score]),
    );
    expect(best).toEqual({ Sums: 0.6, Maps: 0.74, Tales: 0.9, Judge: 0.8, Slips: 0.7 });
  });
});

const board = (name) => join(SHARED, "leaderboards", name);

describe.skipIf(!existsSync(board("")))("Other people's leaderboards", () => {
  it.each([
    ["stitching.csv", 994, { dates: true, labs: false }],
    ["open-llm-leaderboard-v2.csv", 4218, { modelDates: true, benchmarkDates: false, labs: true }],
    ["observational-scaling.csv", 1144, { modelDates: false, labs: true }],
  ])("load as guessed: %s", async (name, size, has) => {
    const snapshot = await loadAsGuessed(board(name));
    expect([snapshot.cells.length, coverageOf(snapshot.cells)]).toMatchObject([size, has]);
    expect(snapshot.notices.join()).not.toMatch(/may be|one slip/);
  });

  it("are not taken for Epoch's data because they share its benchmarks and a lab", async () => {
    const sideTables = folderOf({ "models.csv": "model,lab\ngemma-2b,Google DeepMind\n" });
    const snapshot = await loadSnapshot(board("stitching.csv"), { sideTables });
    expect(settingsFor(snapshot, { datasets: [epoch] }).scale).toMatchObject({ unit: "index", arbitrary: true });
  });
});

describeReal("September's table", () => {
  it("gives the same headline wide, as a workbook, as JSON Lines, and with an error rate", async () => {
    const { cells } = await loadSnapshot(realData("2026-09-29"));
    const isTurned = ({ benchmark }) => benchmark === "GPQA diamond";
    const errors = wideTables(cells.map((cell) => (isTurned(cell) ? { ...cell, score: 1 - cell.score } : cell)));
    errors.benchmarks = errors.benchmarks.map(([name, date], at) => [
      name,
      date,
      at ? String(name === "GPQA diamond") : "lower_is_better",
    ]);
    const paths = [
      folderOf(csvFiles(wideTables(cells))),
      fileOf(await workbookOf(wideTables(cells)), "september.xlsx"),
      fileOf(jsonLines(tableRows(cells)), "september.jsonl"),
      folderOf(csvFiles(errors)),
    ];
    for (const path of paths) {
      const snapshot = await loadSnapshot(path);
      const { contrast } = estimate(snapshot.cells, settingsFor(snapshot, { datasets: [epoch] }));
      expect(contrast.value, path).toBeCloseTo(1.542, 3);
    }
  });
});
