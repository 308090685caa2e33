import { expect, it } from "vitest";
import { loadSnapshot } from "../../analysis/data/load.ts";
import { describeReal, realData } from "../support/real-data.ts";
import { csv, droppedBy, epochFiles, folderOf, tableRows } from "./files.ts";

/** Bee is at the two ends of the range, which count. Cow is just outside one. */
const SCORES = { Ant: [0.3, 0.4, 0.5, 0.6, 0.99], Bee: [0.1, 0.9, 0.5, 0.5, 0], Cow: [0.099, 0.2, 0.3, 0.4, 1] };

const cellsOf = (modelDate) =>
  Object.entries(SCORES).flatMap(([model, scores]) =>
    scores.map((score, at) => ({
      ...{ model, lab: "North", modelDate, benchmark: `Test ${at}`, benchmarkDate: "2024-01-01" },
      results: [{ score, sourceKind: "third-party", shots: null }],
    })),
  );

async function kept(files, options) {
  const { cells } = await loadSnapshot(folderOf(files), options);
  return [...new Set(cells.map(({ model }) => model))].join();
}
const zip = (newest, published = []) => ({
  ...epochFiles(cellsOf(newest)),
  "eci_scores.csv": csv([["Model", "eci"], ...published.map((model) => [model, 100])]),
});

it("applies to Epoch's data from November 2026, and to no others unless asked", async () => {
  expect(await kept(zip("2026-11-02"))).toBe("Ant,Bee");
  expect(await kept(zip("2026-10-20"))).toBe("Ant,Bee,Cow");
  expect(await kept(zip("2026-11-02"), { minMidRange: 0 })).toBe("Ant,Bee,Cow");
  const own = { "scores.csv": csv(tableRows(cellsOf("2026-11-02"))) };
  expect(await kept(own)).toBe("Ant,Bee,Cow");
  expect(await kept(own, { minMidRange: 4 })).toBe("Ant,Bee");
});

it("follows the published index where that shows which rule Epoch used", async () => {
  expect(await kept(zip("2026-10-20", ["Ant", "Bee"]))).toBe("Ant,Bee");
  expect(await kept(zip("2026-11-02", ["Ant", "Bee", "Cow"]))).toBe("Ant,Bee,Cow");
  expect(await kept(zip("2026-09-20", ["Ant"]))).toBe("Ant,Bee,Cow");
});

it("counts a benchmark whose in_eci is blank, and says that Epoch now refuses it", async () => {
  const files = epochFiles(cellsOf("2026-01-01"));
  const blank = { ...files, "benchmark_metadata.csv": files["benchmark_metadata.csv"].replace("True", "") };
  const [clean, read] = await Promise.all([files, blank].map((each) => loadSnapshot(folderOf(each))));
  expect(read.cells).toEqual(clean.cells);
  expect(read.notices).toEqual([expect.stringMatching(/in_eci is blank.*refuses.*"Test 0"/)]);
});

describeReal("On Epoch's data the rule", () => {
  it("would drop 27 models of September, where it is off, and drops none of November", async () => {
    const september = await loadSnapshot(realData("2026-09-29"), { minMidRange: 4 });
    expect(new Set(september.cells.map(({ model }) => model)).size).toBe(270 - 27);
    for (const date of ["2026-09-29", "2026-11-18"]) expect(droppedBy(await loadSnapshot(realData(date)))).toEqual({});
  });
});
