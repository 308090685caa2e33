import type { Cell } from "../../core/cells.ts";
import type { BenchmarkType, Facts } from "../../core/settings.ts";
import type { Dataset } from "../dataset.ts";
import {
  dateOf,
  FIRST_MODEL_YEAR,
  FOCUS,
  FOCUS_FAMILIES,
  FOCUS_NAMES,
  HIGH_ANCHOR,
  LOW_ANCHOR,
  MAIN_LABS,
  type SampleBenchmark,
} from "./cast.ts";

const TYPES = ["reasoning", "math", "software engineering", "knowledge QA", "games/puzzles", "professional work"];

/** Settings and facts for a sample, as fictional as its scores. None of the facts has any effect on those. */
export function describeSample(benchmarks: SampleBenchmark[], cells: Cell[]): Dataset {
  const old = benchmarks.filter(({ year }) => year < FIRST_MODEL_YEAR).map(({ name }) => name);
  const recent = benchmarks.slice(old.length);
  return {
    credit: null,
    benchmarks: Object.fromEntries(benchmarks.map(({ name, year }) => [name, dateOf(year)])),
    focus: FOCUS,
    scale: {
      unit: "index",
      low: LOW_ANCHOR,
      high: HIGH_ANCHOR,
      pinned: old[0],
      fallbacks: { leaveOneOut: old[1], objections: recent[0].name },
    },
    labs: { merge: { [FOCUS]: FOCUS_NAMES }, split: { [FOCUS]: FOCUS_FAMILIES }, main: MAIN_LABS },
    facts: inventFacts(old, recent, cells),
  };
}

function inventFacts(old: string[], recent: SampleBenchmark[], cells: Cell[]): Facts {
  const every = (step: number, from: number): SampleBenchmark[] => recent.filter((_, i) => i % step === from);
  const names = (list: SampleBenchmark[]): string[] => list.map(({ name }) => name);
  const [strict, borderline] = [names(every(3, 2)), names(every(6, 4))];
  const typeOf = (name: string, index: number): [string, BenchmarkType] => [
    name,
    {
      type: TYPES[index % TYPES.length],
      agenticStrict: strict.includes(name),
      toolUsing: strict.includes(name) || borderline.includes(name),
    },
  ];
  const earlierModels = (name: string): string[] =>
    cells.filter((cell) => cell.benchmark === name && cell.modelDate <= cell.benchmarkDate).map(({ model }) => model);
  const focusPost = cells.filter((cell) => FOCUS_NAMES.includes(cell.lab) && cell.modelDate > cell.benchmarkDate);
  const newest = focusPost
    .map(({ modelDate }) => modelDate)
    .sort()
    .at(-1);
  const strays = new Set(cells.filter(({ lab }) => lab === "unknown").map(({ model }) => model));

  return {
    benchmarkTypes: Object.fromEntries([...old, ...names(recent)].map(typeOf)),
    borderlineTogether: borderline.slice(0, 2),
    filters: {
      named: Object.fromEntries(names(every(9, 3)).map((name) => [name, earlierModels(name).slice(0, 3)])),
      unnamed: names(every(9, 7)),
      older: old.filter((_, index) => index % 2 === 0),
    },
    launchScores: focusPost
      .filter(({ modelDate }) => modelDate === newest)
      .slice(0, 3)
      .map(({ model, benchmark, score }) => ({ lab: FOCUS, model, benchmark, score: Number(score.toFixed(3)) })),
    reissued: Object.fromEntries(recent.slice(-4, -2).map(({ name, year }) => [name, dateOf(year - 1)])),
    doubtfulLabs: Object.fromEntries([...strays].slice(0, 2).map((model) => [model, FOCUS_NAMES[0]])),
    oldBenchmarks: { all: old.slice(0, 7), shown: old.slice(0, 3) },
  };
}
