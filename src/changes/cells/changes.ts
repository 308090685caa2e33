import { isDeepStrictEqual } from "node:util";
import type { Cell } from "../../../analysis/core/cells.ts";
import { groupBy } from "../../../analysis/core/groups.ts";

/** Each kind with the fields of a cell that it changes; none where the whole cell comes or goes. */
const FIELDS = {
  "benchmarks-removed": [],
  "benchmarks-added": [],
  "models-removed": [],
  "models-added": [],
  "cells-removed": [],
  "cells-added": [],
  "cells-rescored": ["score", "results"],
  "benchmarks-redated": ["benchmarkDate"],
  "models-redated": ["modelDate"],
  "benchmarks-renamed": ["benchmark"],
  "models-renamed": ["model"],
  "models-relabelled": ["lab"],
  "cells-relabelled": ["sourceKind"],
} as const satisfies Record<string, (keyof Cell)[]>;

export type ChangeKind = keyof typeof FIELDS;
export const KINDS = Object.keys(FIELDS) as ChangeKind[];

/** One thing that happened to one cell. A cell that was both rescored and redated has two. */
export type CellChange = { kind: ChangeKind } & (
  | { old: Cell; new: Cell }
  | { old: Cell; new: null }
  | { old: null; new: Cell }
);

type Axis = "model" | "benchmark";

/** Fewer equal scores than this could be chance. */
const LEAST_FOR_RENAME = 3;

function cellKey({ model, benchmark }: Pick<Cell, Axis>): string {
  return JSON.stringify([model, benchmark]);
}

/** The cell as it is, or else as it was. */
export function cellOf(change: CellChange): Cell {
  return change.new === null ? change.old : change.new;
}

/** Old name to new, for each name that went while another came with most of its very scores. */
function findRenames(before: readonly Cell[], after: readonly Cell[], axis: Axis): Map<string, string> {
  const [old, now] = [before, after].map((cells) => groupBy(cells, (cell) => cell[axis]));
  const mark = (cell: Cell): string => `${cell.score} ${cell[axis === "model" ? "benchmark" : "model"]}`;
  const newcomers = groupBy(
    after.filter((cell) => !old.has(cell[axis])),
    mark,
  );
  const renames = new Map<string, string>();
  const taken = new Set<string>();
  for (const [name, cells] of old) {
    if (now.has(name)) continue;
    const telling = cells.filter(({ score }) => score > 0 && score < 1);
    const twins = groupBy(
      telling.flatMap((cell) => newcomers.get(mark(cell)) ?? []),
      (cell) => cell[axis],
    );
    const enough = Math.max(LEAST_FOR_RENAME, 0.75 * telling.length);
    const [match] = [...twins].find(([other, { length }]) => length >= enough && !taken.has(other)) ?? [];
    if (match === undefined) continue;
    renames.set(name, match);
    taken.add(match);
  }
  return renames;
}

/** A cell that came or went with its benchmark or its model is put down to that. */
function comeOrGone(cells: Cell[], others: readonly Cell[], verb: "added" | "removed", kept: Cell[]): ChangeKind[] {
  const [models, benchmarks] = (["model", "benchmark"] as const).map(
    (axis) => new Set([...others, ...kept].map((cell) => cell[axis])),
  );
  return cells.map(({ model, benchmark }): ChangeKind => {
    if (!benchmarks.has(benchmark)) return `benchmarks-${verb}`;
    return models.has(model) ? `cells-${verb}` : `models-${verb}`;
  });
}

/** Everything that turns the one set of cells into the other. */
export function listChanges(before: readonly Cell[], after: readonly Cell[]): CellChange[] {
  const [models, benchmarks] = [findRenames(before, after, "model"), findRenames(before, after, "benchmark")];
  const unmatched = new Map(after.map((cell) => [cellKey(cell), cell]));
  const pairs: { old: Cell; new: Cell }[] = [];
  const gone: Cell[] = [];
  for (const old of before) {
    const key = cellKey({
      model: models.get(old.model) ?? old.model,
      benchmark: benchmarks.get(old.benchmark) ?? old.benchmark,
    });
    const now = unmatched.get(key);
    if (now) pairs.push({ old, new: now });
    else gone.push(old);
    unmatched.delete(key);
  }
  const come = [...unmatched.values()];
  const removals = comeOrGone(
    gone,
    after,
    "removed",
    pairs.map((pair) => pair.old),
  );
  const additions = comeOrGone(
    come,
    before,
    "added",
    pairs.map((pair) => pair.new),
  );
  const editsOf = (pair: { old: Cell; new: Cell }): CellChange[] =>
    KINDS.filter((kind) => FIELDS[kind].some((field) => isEdited(pair.old[field], pair.new[field]))).map((kind) => ({
      kind,
      ...pair,
    }));
  return [
    ...gone.map((old, at) => ({ kind: removals[at], old, new: null })),
    ...come.map((now, at) => ({ kind: additions[at], old: null, new: now })),
    ...pairs.flatMap(editsOf),
  ];
}

/** Raw rows that only one input has are a difference of format, which says nothing of the scores. */
function isEdited(before: unknown, after: unknown): boolean {
  return before !== undefined && after !== undefined && !isDeepStrictEqual(before, after);
}

/** Whether a change of this kind is to a model or to a benchmark. Changes to single cells are listed by benchmark. */
export function axisOf(kind: ChangeKind): Axis {
  return kind.startsWith("models") ? "model" : "benchmark";
}

/** What holds of a whole model or benchmark, and so also of its cells that come or go. */
const SHARED: ChangeKind[] = ["benchmarks-redated", "benchmarks-renamed", "models-renamed", "models-relabelled"];

/** The cells after only some of the changes. */
export function applyChanges(before: readonly Cell[], all: CellChange[], applied: ReadonlySet<CellChange>): Cell[] {
  const cells = new Map(before.map((cell) => [cell, cell]));
  const shared = { model: new Map<string, Partial<Cell>>(), benchmark: new Map<string, Partial<Cell>>() };
  for (const change of all) {
    const isApplied = applied.has(change);
    if (change.old && change.new) {
      const source = isApplied ? change.new : change.old;
      const fields = Object.fromEntries(FIELDS[change.kind].map((field) => [field, source[field]]));
      const axis = axisOf(change.kind);
      const names = SHARED.includes(change.kind) ? [change.old[axis], change.new[axis]] : [];
      for (const name of names) shared[axis].set(name, { ...shared[axis].get(name), ...fields });
      cells.set(change.old, { ...(cells.get(change.old) as Cell), ...fields });
    } else if (isApplied && change.new) cells.set(change.new, change.new);
    else if (isApplied) cells.delete(cellOf(change));
  }
  return [...cells.values()].map((cell) => ({
    ...cell,
    ...shared.model.get(cell.model),
    ...shared.benchmark.get(cell.benchmark),
  }));
}
