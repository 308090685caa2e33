import { groupBy } from "../../../analysis/core/groups.ts";
import { count } from "../../../analysis/core/words.ts";
import type { Part } from "./attribute.ts";
import { type ChangeKind, cellOf } from "./changes.ts";
import type { SharedPart } from "./split.ts";

export function isOfCells(kind: ChangeKind): boolean {
  return kind.startsWith("cells");
}

export function sumOf(parts: SharedPart[]): number {
  return parts.reduce((sum, { move }) => sum + (move ?? 0), 0);
}

/** The kinds that moved the contrast most come first. */
export function byKind(parts: SharedPart[]): SharedPart[][] {
  return [...groupBy(parts, ({ kind }) => kind).values()].sort((a, b) => Math.abs(sumOf(b)) - Math.abs(sumOf(a)));
}

/** The parts of one model or benchmark, by their share. */
export function largestFirst(parts: SharedPart[]): SharedPart[] {
  return parts.filter(({ names }) => names.length === 1).sort((a, b) => Math.abs(b.move ?? 0) - Math.abs(a.move ?? 0));
}

/** As in "5 benchmarks removed". */
export function countKind(parts: Part[]): string {
  const { kind } = parts[0];
  const [things, verb] = kind.split("-");
  const number = parts.reduce((sum, { names, changes }) => sum + (isOfCells(kind) ? changes : names).length, 0);
  return `${count(number, things.slice(0, -1))} ${verb}`;
}

/** The kinds of change, as in "5 benchmarks removed, 17 models added". */
export function countKinds(parts: SharedPart[], most = 3): string {
  const kinds = byKind(parts).map(countKind);
  return kinds.length > most ? `${kinds.slice(0, most).join(", ")} and more` : kinds.join(", ");
}

/** As in "the benchmark DeepSWE was removed". It names a single cell, but never gives its score. */
export function tellPart({ kind, names, changes }: Part): string {
  const [things, verb] = kind.split("-");
  if (!isOfCells(kind)) return `the ${things.slice(0, -1)} ${names[0]} was ${verb}`;
  const done = verb === "rescored" ? "revised" : verb;
  if (changes.length > 1) return `${count(changes.length, "score")} on ${names[0]} were ${done}`;
  return `the score of ${cellOf(changes[0]).model} on ${names[0]} was ${done}`;
}

/** As in "5 benchmarks were removed". */
export function tellKind(parts: Part[]): string {
  const [number, things, verb] = countKind(parts).replace("cell", "score").replace("rescored", "revised").split(" ");
  return `${number} ${things} ${number === "1" ? "was" : "were"} ${verb}`;
}
