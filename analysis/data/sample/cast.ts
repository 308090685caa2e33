import type { Draws } from "../../core/random.ts";

/** Dates are in years, and abilities and difficulties in index points. */
export interface SampleModel {
  key: number;
  name: string;
  /** As the data name it. */
  lab: string;
  mergedLab: string;
  year: number;
  ability: number;
}

export interface SampleBenchmark {
  key: number;
  name: string;
  year: number;
  difficulty: number;
  /** Logits for each `UNIT` index points. */
  slope: number;
  popularity: number;
}

/** Index points in one unit of capability, where the pinned benchmark's slope is 1. */
export const UNIT = 20;
export const FIRST_MODEL_YEAR = 2023.15;
const LAST_YEAR = 2026.72;

export const FOCUS = "Gryphon";
export const FOCUS_NAMES = ["Gryphon Labs", "Gryphon Research"];
export const FOCUS_FAMILIES = ["Talon", "Feather"];

/** Name, model family and share of the models. The shares follow those of the real leaderboard. */
const LABS: [lab: string, family: string, share: number][] = [
  ["Unicorn Works", "Horn", 43],
  ["Basilisk Group", "Gaze", 37],
  [FOCUS, FOCUS_FAMILIES[0], 34],
  ["Centaur Institute", "Archer", 26],
  ["Mermaid Systems", "Tide", 22],
  ["Dryad Computing", "Acorn", 16],
  ["Yeti Collective", "Frost", 16],
  ["unknown", "Stray", 14],
  ["Selkie Studio", "Pelt", 10],
  ["Kelpie Foundry", "Ford", 8],
  ["Troll Bridge", "Toll", 7],
  ["Gnome Garden", "Trowel", 6],
  ["Wyvern Guild", "Barb", 5],
  ["Banshee Audio", "Wail", 4],
  ["Golem Clayworks", "Kiln", 4],
  ["Jackalope Ranch", "Antler", 4],
  ["Minotaur Mazes", "Thread", 3],
  ["Pixie Dust", "Glint", 3],
  ["Cyclops Optics", "Monocle", 3],
  ["Goblin Market", "Quince", 3],
  ["Bunyip Waterworks", "Billabong", 2],
];

export const LAB_NAMES = LABS.map(([lab]) => lab);
export const MAIN_LABS = LAB_NAMES.slice(0, 7);

export const LOW_ANCHOR = { model: "Archer Classic", value: 130 };
export const HIGH_ANCHOR = { model: "Horn Prime", value: 150 };

const PLACES = "Atlantis Avalon Camelot Lilliput Utopia Xanadu Eldorado Cockaigne Lyonesse Thule Erewhon".split(" ");
const TASKS = "Riddles Sums Errands Mazes Recipes Sonnets Ledgers".split(" ");

const benchmarkName = (index: number): string => {
  const round = Math.floor(index / (PLACES.length * TASKS.length));
  return `${PLACES[index % PLACES.length]} ${TASKS[index % TASKS.length]}${round ? ` ${round + 1}` : ""}`;
};

/** The ability of a typical model of that date. */
const typicalAbility = (year: number): number => 106 + 14 * (year - FIRST_MODEL_YEAR);

/** Multiples of the golden ratio fill 0..1 evenly, so every lab has its share of the models in every era. */
function labOf(index: number): (typeof LABS)[number] {
  let left = ((index * 0.6180339887 + 0.37) % 1) * LABS.reduce((sum, [, , share]) => sum + share, 0);
  for (const lab of LABS) {
    left -= lab[2];
    if (left < 0) return lab;
  }
  return LABS[0];
}

/** Models in release order, after the two anchors. */
export function castModels(count: number, random: Draws): SampleModel[] {
  const models: SampleModel[] = [
    { anchor: LOW_ANCHOR, lab: "Centaur Institute", year: 2024.47 },
    { anchor: HIGH_ANCHOR, lab: "Unicorn Works", year: 2025.6 },
  ].map(({ anchor, lab, year }, key) => ({
    key,
    name: anchor.model,
    lab,
    mergedLab: lab,
    year,
    ability: anchor.value,
  }));
  const released = new Map<string, number>();
  for (let key = models.length; key < count; key++) {
    const [mergedLab, usualFamily] = labOf(key);
    const number = (released.get(mergedLab) ?? 0) + 1;
    released.set(mergedLab, number);
    const isFocus = mergedLab === FOCUS;
    const year = FIRST_MODEL_YEAR + (LAST_YEAR - FIRST_MODEL_YEAR) * ((key - random.uniform(key)) / count) ** 0.85;
    models.push({
      key,
      name: `${isFocus && number % 4 === 0 ? FOCUS_FAMILIES[1] : usualFamily} ${number}`,
      lab: isFocus ? FOCUS_NAMES[number % 10 === 3 ? 1 : 0] : mergedLab,
      mergedLab,
      year,
      ability: typicalAbility(year) + (MAIN_LABS.includes(mergedLab) ? 1 : -3) + 5.5 * random.normal(key),
    });
  }
  return models;
}

/** Benchmarks in release order: a quarter predate every model, and the rest come ever faster. */
export function castBenchmarks(count: number, random: Draws): SampleBenchmark[] {
  const old = Math.max(2, Math.round(count / 4));
  return Array.from({ length: count }, (_, key) => {
    const isOld = key < old;
    const place = isOld ? (key + random.uniform(key)) / old : (key - old + random.uniform(key)) / (count - old);
    const year = isOld ? 2016.5 + 6.3 * place : 2023.5 + (LAST_YEAR - 2023.5) * place ** 0.62;
    const slope = (isOld ? 1.3 : 2.7) * Math.exp(0.3 * random.normal(key, 1));
    return {
      key,
      name: benchmarkName(key),
      year,
      difficulty: (isOld ? 98 + 20 * place : typicalAbility(year) + 6) + 4 * random.normal(key),
      slope: key === 0 ? 1 : slope,
      // The pinned benchmark and the first new one are widely run, as their real counterparts are.
      popularity: key === 0 || key === old ? 4 : Math.exp(0.7 * random.normal(key, 2)),
    };
  });
}

export function dateOf(year: number): string {
  const days = Math.floor((year % 1) * 365);
  return new Date(Date.UTC(Math.floor(year), 0, 1 + days)).toISOString().slice(0, 10);
}
