import type { Cell } from "../../../analysis/core/cells.ts";
import { distinct, groupBy } from "../../../analysis/core/groups.ts";
import { count, signed, someOf } from "../../../analysis/core/words.ts";
import { joinParts, type Part } from "../../changes/cells/attribute.ts";
import { axisOf, type CellChange, type ChangeKind, cellOf } from "../../changes/cells/changes.ts";
import type { DataChanges, SharedPart, Split, Totals } from "../../changes/cells/split.ts";
import { byKind, countKind, countKinds, isOfCells, largestFirst, sumOf } from "../../changes/cells/words.ts";
import { nameEstimate } from "../../changes/estimates.ts";
import { type Block, ifAny, type Line, spansOf } from "../write/blocks.ts";

const DECIMALS = 3;
/** A smaller move in the contrast is not worth naming a culprit for. */
const LEAST_MOVE = 0.01;
/** Up to this many cells of one kind are named one by one. */
const FEW_CELLS = 4;
/** Of one kind, up to `all` parts are all named. Of more, the `largest` are, and as many of the focus lab's models. */
const NAMED = { all: 6, largest: 3 };

const EDITED: Partial<Record<ChangeKind, keyof Cell>> = {
  "cells-rescored": "score",
  "benchmarks-redated": "benchmarkDate",
  "models-redated": "modelDate",
  "benchmarks-renamed": "benchmark",
  "models-renamed": "model",
  "models-relabelled": "lab",
  "cells-relabelled": "sourceKind",
};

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

function namePart({ kind, names, changes }: Pick<Part, "kind" | "names" | "changes">, isFew: boolean): string {
  if (isOfCells(kind)) return isFew ? changes.map(nameCell).join(", ") : `${changes.length} on ${names[0]}`;
  if (kind.endsWith("renamed")) return showEdit(changes[0]);
  return EDITED[kind] ? `${names[0]} (${showEdit(changes[0])})` : names[0];
}

function nameRest({ kind, names, changes }: Part, isAll: boolean): string {
  if (!isOfCells(kind)) return isAll ? someOf(names, NAMED.largest) : count(names.length, "other");
  return `${changes.length.toLocaleString("en")} on ${count(names.length, isAll ? "benchmark" : "other benchmark")}`;
}

function describeKind(parts: SharedPart[]): Line {
  const isFew = parts.flatMap(({ changes }) => changes).length <= FEW_CELLS;
  const ranked = largestFirst(parts);
  const ofFocus = ranked.filter(({ kind, ofFocus }) => axisOf(kind) === "model" && ofFocus > 0).slice(0, NAMED.largest);
  const named = ranked.filter(
    (part, rank) => parts.length <= NAMED.all || rank < NAMED.largest || ofFocus.includes(part),
  );
  const rest = parts.filter((part) => !named.includes(part));
  const withShare = (name: string, some: SharedPart[]): string =>
    parts.length === 1 || some[0].move === null ? name : `${name}: ${signed(sumOf(some), DECIMALS)}`;
  const names = [
    ...named.map((part) => withShare(namePart(part, isFew), [part])),
    ...(rest.length > 0 ? [withShare(nameRest(joinParts(rest), named.length === 0), rest)] : []),
  ];
  return [{ strong: countKind(parts) }, ` — ${names.join("; ")}`];
}

/** In a few words: the one change that makes most of the contrast's move, or else the kinds that moved it most. */
export function summariseParts(parts: SharedPart[], totals: Totals | null): string {
  const kinds = byKind(parts).map(countKind);
  const [first] = largestFirst(parts);
  const isLeading = totals && first?.move && Math.abs(totals.total) >= LEAST_MOVE && first.move / totals.total > 0.5;
  if (parts.length === 1 && first && (!isOfCells(first.kind) || first.changes.length === 1)) {
    const { model, benchmark } = cellOf(first.changes[0]);
    return `${kinds[0]}: ${isOfCells(first.kind) ? `${model} on ${benchmark}` : first.names[0]}`;
  }
  if (isLeading && parts.length > 1) {
    const what = isOfCells(first.kind)
      ? `${countKind([first])} on ${first.names[0]}`
      : `${first.names[0]} ${first.kind.split("-")[1]}`;
    return `chiefly ${what}, ${signed(sumOf([first]))} on the contrast`;
  }
  return countKinds(parts);
}

function listEvery(parts: SharedPart[]): Block {
  const changes = parts.flatMap((part) => part.changes);
  const { kind } = parts[0];
  const bySubject = groupBy(changes, (change) => cellOf(change)[axisOf(kind)]);
  const lines = isOfCells(kind)
    ? changes.map(nameCell)
    : distinct(bySubject.keys()).map((name) => {
        const own = bySubject.get(name) ?? [];
        return `${namePart({ kind, names: [name], changes: own }, false)}, ${count(own.length, "cell")}`;
      });
  return {
    type: "fold",
    minor: true,
    summary: countKind(parts),
    blocks: [{ type: "list", items: lines.map((line) => ({ line })) }],
  };
}

function tabulateMoves({ estimate, parts, totals: { total, settings, spreads, code } }: Split): Block {
  const kinds = byKind(parts);
  const others = Object.entries({ Settings: settings, "The spreads, estimated anew": spreads, Code: code }).filter(
    ([, move]) => Math.abs(move) >= 0.5 * 10 ** -DECIMALS,
  );
  const rows = [
    ...kinds.map((parts): Line[] => [describeKind(parts), signed(sumOf(parts), DECIMALS)]),
    ...others.map(([strong, move]): Line[] => [{ strong }, signed(move, DECIMALS)]),
  ];
  if (rows.length === 1) {
    const line = [...spansOf(rows[0][0]), `. This moves ${nameEstimate(estimate)} by ${signed(total, DECIMALS)}.`];
    return { type: "paragraph", line };
  }
  rows.push(["In all", { strong: signed(total, DECIMALS) }]);
  return {
    type: "table",
    headings: ["Change", `Move in ${nameEstimate(estimate)}`],
    labels: 1,
    rows,
  };
}

/** The changes to the cells, those that moved the contrast most first. */
export function outlineParts({ parts, splits }: DataChanges): Block[] {
  const kinds = byKind(splits.at(-1)?.parts ?? parts);
  const list: Block = { type: "list", items: kinds.map((own) => ({ line: describeKind(own) })) };
  const gaps = splits.some(({ totals }) => totals.unfitted > 0)
    ? ["Some changes leave data that cannot be fitted until others follow, so their shares are not told apart."]
    : [];
  return ifAny(
    parts,
    ...(splits.length > 0 ? splits.map(tabulateMoves) : [list]),
    ...gaps.map((line): Block => ({ type: "paragraph", line })),
    ...kinds.map(listEvery),
  );
}
