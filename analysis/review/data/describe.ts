import { distinct, groupBy } from "../../snapshot/groups.ts";
import type { Cell } from "../../snapshot/types.ts";
import { count, signed, someOf } from "../words.ts";
import { type Block, ifAny, type Line } from "../write/blocks.ts";
import type { Part } from "./attribute.ts";
import { axisOf, type CellChange, type ChangeKind, cellOf } from "./changes.ts";

export interface SharedPart extends Part {
  /** Its share of the move in the headline contrast; null where that is not split. */
  move: number | null;
}

/** The whole move in the headline contrast, and the shares that are not the data's. */
export interface Totals {
  total: number;
  settings: number;
  /** What refitting both sides with the present code leaves of the published move. */
  code: number;
  unfitted: number;
}

const DECIMALS = 3;
/** Up to this many cells of one kind are named one by one. */
const FEW_CELLS = 4;

const EDITED: Partial<Record<ChangeKind, keyof Cell>> = {
  "cells-rescored": "score",
  "benchmarks-redated": "benchmarkDate",
  "models-redated": "modelDate",
  "benchmarks-renamed": "benchmark",
  "models-renamed": "model",
  "models-relabelled": "lab",
  "cells-relabelled": "sourceKind",
};

function isOfCells(kind: ChangeKind): boolean {
  return kind.startsWith("cells");
}

function showField(cell: Cell, field: keyof Cell): string {
  return field === "score" ? String(Number(cell.score.toPrecision(6))) : String(cell[field] ?? "unknown");
}

/** What was edited, as "old → new"; for a cell that came or went, its score. */
function showEdit(change: CellChange): string {
  const field = EDITED[change.kind] ?? "score";
  const texts = [change.old, change.new].flatMap((cell) => (cell ? [showField(cell, field)] : []));
  return texts[0] === texts[1] ? "the results behind it" : texts.join(" → ");
}

function nameCell(change: CellChange): string {
  const { model, benchmark } = cellOf(change);
  return `${model} on ${benchmark} (${showEdit(change)})`;
}

/** As in "5 benchmarks removed". */
function countKind(parts: Part[]): string {
  const { kind } = parts[0];
  const [things, verb] = kind.split("-");
  const number = parts.reduce((sum, { names, changes }) => sum + (isOfCells(kind) ? changes : names).length, 0);
  return `${count(number, things.slice(0, -1))} ${verb}`;
}

function namePart({ kind, names, changes }: Part, isFew: boolean, isAlone: boolean): string {
  if (isOfCells(kind)) {
    if (isFew) return changes.map(nameCell).join(", ");
    return `${changes.length} on ${names.length === 1 ? names[0] : count(names.length, isAlone ? "benchmark" : "other benchmark")}`;
  }
  if (names.length > 1) return someOf(names, 3);
  if (kind.endsWith("renamed")) return showEdit(changes[0]);
  return EDITED[kind] ? `${names[0]} (${showEdit(changes[0])})` : names[0];
}

function sumOf(parts: SharedPart[]): number {
  return parts.reduce((sum, { move }) => sum + (move ?? 0), 0);
}

function describeKind(parts: SharedPart[]): Line {
  const isFew = parts.flatMap(({ changes }) => changes).length <= FEW_CELLS;
  const isAlone = parts.length === 1;
  const isRest = ({ names }: Part): number => Number(names.length > 1);
  const ranked = parts.toSorted((a, b) => isRest(a) - isRest(b) || Math.abs(b.move ?? 0) - Math.abs(a.move ?? 0));
  const named = ranked.map((part) => {
    const share = isAlone || part.move === null ? "" : ` ${signed(part.move, DECIMALS)}`;
    return namePart(part, isFew, isAlone) + (share && `:${share}`);
  });
  return [{ strong: countKind(parts) }, ` — ${named.join("; ")}`];
}

function byKind(parts: SharedPart[]): SharedPart[][] {
  return [...groupBy(parts, ({ kind }) => kind).values()].sort((a, b) => Math.abs(sumOf(b)) - Math.abs(sumOf(a)));
}

/** The kinds of change that moved the contrast most, in a few words. */
export function summariseParts(parts: SharedPart[]): string {
  const kinds = byKind(parts).map(countKind);
  return kinds.length > 3 ? `${kinds.slice(0, 3).join(", ")} and more` : kinds.join(", ");
}

function listEvery(parts: SharedPart[]): Block {
  const changes = parts.flatMap((part) => part.changes);
  const { kind } = parts[0];
  const bySubject = groupBy(changes, (change) => cellOf(change)[axisOf(kind)]);
  const lines = isOfCells(kind)
    ? changes.map(nameCell)
    : distinct(bySubject.keys()).map((name) => {
        const own = bySubject.get(name) ?? [];
        return `${namePart({ kind, names: [name], changes: own }, false, true)}, ${count(own.length, "cell")}`;
      });
  return {
    type: "fold",
    minor: true,
    summary: countKind(parts),
    blocks: [{ type: "list", items: lines.map((line) => ({ line })) }],
  };
}

function tabulateMoves(kinds: SharedPart[][], { total, settings, code }: Totals): Block {
  const others = Object.entries({ Settings: settings, Code: code }).filter(
    ([, move]) => Math.abs(move) >= 0.5 * 10 ** -DECIMALS,
  );
  const rows = [
    ...kinds.map((parts): Line[] => [describeKind(parts), signed(sumOf(parts), DECIMALS)]),
    ...others.map(([strong, move]): Line[] => [{ strong }, signed(move, DECIMALS)]),
  ];
  if (rows.length > 1) rows.push(["In all", { strong: signed(total, DECIMALS) }]);
  return {
    type: "table",
    headings: ["Change", "Its share of the move in the contrast, by refitting"],
    labels: 1,
    rows,
  };
}

/** The changes to the cells, those that moved the contrast most first. */
export function outlineParts(parts: SharedPart[], totals: Totals | null): Block[] {
  const kinds = byKind(parts);
  const gaps = totals?.unfitted
    ? ["Some changes leave data that cannot be fitted until others follow, so their shares are not told apart."]
    : [];
  return ifAny(
    parts,
    totals ? tabulateMoves(kinds, totals) : { type: "list", items: kinds.map((own) => ({ line: describeKind(own) })) },
    ...gaps.map((line): Block => ({ type: "paragraph", line })),
    ...kinds.map(listEvery),
  );
}
