import { groupBy } from "../../../analysis/core/groups.ts";
import { type EstimateChange, moveOf } from "../estimates.ts";
import { type Attribution, attribute, divideChanges, joinParts, type Part, type State } from "./attribute.ts";
import { listChanges } from "./changes.ts";

export interface SharedPart extends Part {
  /** Its share of the move in a contrast; null where that is not split. */
  move: number | null;
}

/** The whole move in a contrast, and the shares that are not those of single changes to the data. */
export interface Totals {
  total: number;
  settings: number;
  /** What estimating the spreads of the affinities anew adds. */
  spreads: number;
  /** What refitting both sides with the present code leaves of the published move. */
  code: number;
  unfitted: number;
}

/** The move of one estimate, shared out among the changes. */
export interface Split {
  estimate: EstimateChange;
  parts: SharedPart[];
  totals: Totals;
}

export interface DataChanges {
  /** The changes to the cells, whether or not a move could be put down to them. */
  parts: SharedPart[];
  /** In the order of the estimates. */
  splits: Split[];
}

/** A fit with affinities is dear, so only the parts that moved the plain fit most are told apart in it. */
const MOST_WITH_AFFINITIES = 8;

function coarsen(parts: Part[], moves: number[]): Part[] {
  const size = (part: Part): number => Math.abs(moves[parts.indexOf(part)]);
  const singles = parts.filter(({ names }) => names.length === 1);
  const kept = singles.sort((a, b) => size(b) - size(a)).slice(0, MOST_WITH_AFFINITIES);
  return [...groupBy(parts, ({ kind }) => kind).values()].flatMap((ofKind) => {
    const rest = ofKind.filter((part) => !kept.includes(part));
    return [...ofKind.filter((part) => kept.includes(part)), ...(rest.length > 0 ? [joinParts(rest)] : [])];
  });
}

function toSplit(estimate: EstimateChange, parts: Part[], found: Attribution | null): Split[] {
  if (!found) return [];
  const { ends, moves, ...shares } = found;
  const total = moveOf(estimate) as number;
  const totals = { total, ...shares, code: total - (ends[1] - ends[0]) };
  return [{ estimate, parts: parts.map((part, at) => ({ ...part, move: moves[at] })), totals }];
}

function splitForLab(lab: string, sides: State[], estimates: EstimateChange[]): Split[] {
  const [before, after] = sides.map(({ cells, settings }) => ({ cells, settings: { ...settings, focus: lab } }));
  const parts = divideChanges(listChanges(before.cells, after.cells), after.settings);
  const plain = attribute(before, after, parts);
  return estimates.flatMap((estimate) => {
    if (estimate.method === "step" || !plain) return toSplit(estimate, parts, plain);
    const coarse = coarsen(parts, plain.moves);
    return toSplit(estimate, coarse, attribute(before, after, coarse, "affinity"));
  });
}

/** Lists what turned the one set of cells into the other, and shares each estimate's move out among those changes. */
export function splitMoves(before: State, after: State, estimates: EstimateChange[]): DataChanges {
  const changes = listChanges(before.cells, after.cells);
  const moved = changes.length > 0 ? estimates.filter((estimate) => moveOf(estimate) !== null) : [];
  const byLab = groupBy(moved, ({ labs }) => labs.new);
  return {
    parts: divideChanges(changes, after.settings).map((part) => ({ ...part, move: null })),
    splits: [...byLab].flatMap(([lab, own]) => splitForLab(lab, [before, after], own)),
  };
}
