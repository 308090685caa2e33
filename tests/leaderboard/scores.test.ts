import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readScores } from "../../src/leaderboard/place/scores.ts";

const SCALES = {
  "GPQA diamond": [1, 0.25, 1],
  "MATH level 5": [1, 0, 1],
  "ARC-AGI": [1, 0, 1],
  "ARC-AGI-2": [1, 0, 1],
  OSWorld: [100, 0, 1],
  "OSWorld 2.0": [null, null, null],
  HLE: [1, 0.048, 1],
  "OTIS Mock AIME 2024-2025": [1, 0, 1],
  Writing: [10, 0, 1],
  Arena: [1, 1000, 1500],
  "Error rate": [100, 1, 0],
  "Tasks, hard (v2)": [1, 0, 0.5],
};
const BENCHMARKS = Object.entries(SCALES).map(([benchmark, [full_marks, baseline, ceiling]]) => {
  return { benchmark, full_marks, baseline, ceiling };
});
const read = (text) => readScores(text, BENCHMARKS, "new.csv");
const pairs = (text, field = "reported") => read(text).scores.map((own) => [own.benchmark.benchmark, own[field]]);

describe("a new model's scores", () => {
  it.each([
    "GPQA diamond, 87.3%\nMATH level 5, 97%",
    "GPQA diamond,0.873\nMATH level 5,0.97\n",
    "GPQA diamond 87.3\nMATH level 5 97",
    "\ufeffBenchmark;Score\r\ngpqa Diamond;87,3 %\r\n;\r\nMATH Level 5;97,0 %\r\n",
    '"benchmark","score"\n"GPQA diamond","87,3%"\n"MATH level 5","97%"',
    "benchmark,score\nGPQA diamond,87,3%\nMATH level 5,97%",
    "Results of Model 3\n\nModel,Score (%),Benchmark,Notes\nX,87.3,GPQA diamond,\nX,97,MATH level 5,no tools",
    "Our results\nGPQA-Diamond:\t87.3%*\n\n# a remark, 3\nMATH level 5\t97% (pass@1)",
    "| Eval | Model 3 |\n|---|---:|\n| **GPQA diamond** | **87.3%** |\n| MATH level 5 | 97% |",
    "| Benchmark | Score |\n|---|---:|\n| GPQA diamond | 87.3% |\n| MATH level 5 | 97% |",
    "- GPQA diamond – 87.3%\r- MATH level 5 = 97/100",
    "GPQA diamond,87.3%,,\nMATH level 5,97%,,\nHLE,—,,",
  ])("are the same from %j", (text) => {
    expect(pairs(text)).toEqual([
      ["GPQA diamond", 0.873],
      ["MATH level 5", 0.97],
    ]);
  });

  it("keep each name apart from its score, whatever separates them", () => {
    const names = Object.keys(SCALES).filter((name) => name !== "Arena" && name !== "Writing");
    const lines = fc.uniqueArray(fc.tuple(fc.constantFrom(...names), fc.integer({ min: 0, max: 1000 })), {
      minLength: 2,
      selector: ([name]) => name,
    });
    fc.assert(
      fc.property(lines, fc.constantFrom(",", ", ", ";", "\t", ": ", " | ", " "), (given, gap) => {
        const text = given.map(([name, tenths]) => `${name}${gap}${tenths / 10}%`).join("\n");
        expect(pairs(text)).toEqual(given.map(([name, tenths]) => [name, tenths / 1000]));
      }),
      { seed: 1, numRuns: 300 },
    );
    expect(pairs("ARC-AGI, 2\nOSWorld 20")).toEqual([
      ["ARC-AGI", 0.02],
      ["OSWorld", 0.2],
    ]);
  });

  it("are rescaled by each benchmark's full marks, baseline and ceiling", () => {
    const text =
      "GPQA diamond, 62.5%\nWriting, 8\nArena, 1,400\nError rate, 25\nTasks, hard (v2), 25%\nOSWorld 2.0, 30%";
    expect(pairs(text, "rescaled").map(([, rescaled]) => rescaled)).toEqual([0.5, 0.8, 0.8, 0.75, 0.5, 0.3]);
  });

  it("come with a note of what was passed over", () => {
    expect(read("GPQA diamond (no tools), 80%\nHLE, n/a\nOSWorld, 3%").notes).toEqual([
      '"GPQA diamond (no tools)" was read as GPQA diamond.',
      "HLE has no score, and was left out.",
    ]);
  });

  it.each([
    ["GPQA, 80%", /new.csv:1: No benchmark of the index is named "GPQA"\.\n {2}The nearest names are "GPQA diamond"/],
    ["AIME 2025, 80%", /nearest names are "OTIS Mock AIME/],
    ["Humanity’s Last Exam 30%", /nearest names are "HLE"/],
    ["HLE, high", /"high" is not one score, for HLE/],
    ["HLE, 30%, 25%", /"30%, 25%" is not one score/],
    ["Benchmark,Ours,Theirs\nHLE,30,25", /is not one score, for HLE/],
    ["HLE, 130%", /above full marks/],
    ["HLE, -3%", /below zero/],
    ["HLE, 3/0", /above full marks/],
    ["HLE, 0.8", /could be a share or a percentage/],
    ["osworld, 3%", /:2: OSWorld already has a score, on line 1/],
    ["HLE, 3%\nsome words", /:2: "some words" is not a benchmark and a score/],
  ])("are refused with the cause: %s", (line, message) => {
    expect(() => read(`${line}\nOSWorld, 40\nARC-AGI, 50%`)).toThrow(message);
  });

  it("are refused where a line is too long to be one", () => {
    expect(() => read("x".repeat(600))).toThrow(/:1: This line is too long/);
  });

  it("must be two at least", () => {
    expect(() => read("HLE, 3%")).toThrow(/at least two scores, and there is only one/);
    expect(() => read("")).toThrow(/there are none/);
  });

  it("have all their faults listed at once", () => {
    expect(() => read("Foo, 1%\nHLE, 200%\nBar, 2%")).toThrow(/:1: .*:2: .*:3: /s);
  });
});
