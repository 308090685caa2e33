import { compareText } from "../core/names.ts";
import type { Settings } from "../core/settings.ts";
import { cellsByModel, type Panel } from "./panel.ts";

/** The name of each model's group. */
export type Grouping = readonly string[];

export function mergedName(lab: string, { labs }: Settings): string {
  for (const name in labs.merge) if (labs.merge[name].includes(lab)) return name;
  return lab;
}

export function mergedLabs({ labs, settings }: Panel): Grouping {
  const names = new Map([...new Set(labs)].map((lab) => [lab, mergedName(lab, settings)]));
  return labs.map((lab) => names.get(lab) as string);
}

/** Merged labs, with some divided by a word in their models' names: "Google (Gemma)", "Google (other)". */
export function splitLabs(panel: Panel): Grouping {
  const split = new Map(Object.entries(panel.settings.labs.split));
  return mergedLabs(panel).map((lab, model) => {
    const name = panel.models[model].toLowerCase();
    const words = split.get(lab);
    return words ? `${lab} (${words.find((word) => name.includes(word.toLowerCase())) ?? "other"})` : lab;
  });
}

/** Each model's most frequent cell date, the earliest on ties. */
export function modelDates(panel: Panel): string[] {
  return cellsByModel(panel).map((cells) => {
    const dates = cells.map((cell) => panel.cells[cell].modelDate).sort(compareText);
    const count = (date: string): number => dates.lastIndexOf(date) - dates.indexOf(date);
    return dates.reduce((best, date) => (count(date) > count(best) ? date : best));
  });
}

/** Unmerged lab and year of release: "Anthropic 2024". */
export function labYears(panel: Panel): Grouping {
  return modelDates(panel).map((date, model) => `${panel.labs[model]} ${date.slice(0, 4)}`);
}

/** 1 for the cells whose gap is over the cut-off, in years. A model released on a benchmark's own day is pre. */
export function postCells(panel: Panel, cutoff = 0): Float64Array {
  const post = panel.gap.slice();
  for (let cell = 0; cell < post.length; cell++) post[cell] = Number(post[cell] > cutoff);
  return post;
}

/** For each model, whether it has both pre and post cells. Only such models tell a step from a capability. */
export function straddlers({ models, model }: Panel, post: ArrayLike<number>): boolean[] {
  const sides = sidesOf(model, models.length, post);
  return models.map((_, i) => sides[i] === 3);
}

function sidesOf(model: Int32Array, count: number, post: ArrayLike<number>): Uint8Array {
  const sides = new Uint8Array(count);
  for (let cell = 0; cell < model.length; cell++) sides[model[cell]] |= 2 - Number(!post[cell]);
  return sides;
}

/** For each post cell, where its model's group stands among the labels. The other cells, and other groups', get −1. */
export function stepIndex({ model }: Panel, groups: Grouping, labels: string[], post: ArrayLike<number>): Int32Array {
  const positions = new Map(labels.map((label, position) => [label, position]));
  return onPostCells(new Int32Array(groups.map((group) => positions.get(group) ?? -1)), model, post);
}

function onPostCells(ofModel: Int32Array, model: Int32Array, post: ArrayLike<number>): Int32Array {
  const index = new Int32Array(model.length);
  // Without a branch, which the processor could not foresee.
  for (let cell = 0; cell < index.length; cell++) index[cell] = ofModel[model[cell]] | -Number(!post[cell]);
  return index;
}
