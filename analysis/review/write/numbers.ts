import { allMoves, type Move, type NumberChanges, relativeChange } from "../diff/numbers.ts";
import { count, signed, someOf } from "../words.ts";
import { type Block, ifAny, type Line } from "./blocks.ts";

/** How many rows stand in the open: this many where there are no more, else the large moves, within these bounds. */
const OPEN = { least: 3, most: 10, all: 6 };
/** A move is large from this many standard errors, or without an error from this share of the number. */
const LARGE = { standardErrors: 0.25, share: 0.1 };

function isLarge(move: Move): boolean {
  if (move.standardErrors === null) return relativeChange(move) >= LARGE.share;
  return Math.abs(move.standardErrors) >= LARGE.standardErrors;
}

function describeSize({ standardErrors, beyondInterval }: Move): Line {
  if (standardErrors === null) return "";
  return beyondInterval ? { strong: `${signed(standardErrors)}, beyond its interval` } : signed(standardErrors);
}

function tabulate(moves: Move[], show = ({ text }: Move["old"]): string => text): Block {
  const hasErrors = moves.some(({ standardErrors }) => standardErrors !== null);
  const rows = moves.map((move): Line[] => [
    [move.new.label ? `${move.new.label} ` : "", { code: move.key }],
    show(move.old),
    show(move.new),
    ...(hasErrors ? [describeSize(move)] : []),
  ]);
  const headings = ["Number", "Old", "New", ...(hasErrors ? ["Move in standard errors"] : [])];
  return { type: "table", headings, labels: 1, rows };
}

function fold(summary: string, moves: Move[], minor: boolean, show?: (value: Move["old"]) => string): Block[] {
  return ifAny(moves, { type: "fold", summary, minor, blocks: [tabulate(moves, show)] });
}

function foldKeys(summary: string, keys: string[]): Block[] {
  const items = keys.map((code) => ({ line: { code } }));
  return ifAny(keys, { type: "fold", summary, minor: true, blocks: [{ type: "list", items }] });
}

/** What the text of a post prints comes first. Of the other values, only one that leaves its interval is as urgent. */
function chooseOpen(moved: Move[]): Move[] {
  if (moved.length <= OPEN.all) return moved;
  const urgent = moved.filter(({ place, beyondInterval }) => place !== null || beyondInterval);
  const candidates = urgent.length > 0 ? urgent : moved;
  return candidates.filter((move, rank) => rank < OPEN.least || isLarge(move)).slice(0, OPEN.most);
}

export function outlineNumbers(numbers: NumberChanges): Block[] {
  const { moved, withinMonteCarloError, sameDigits, withinTolerance, added, removed, tables } = numbers;
  const open = chooseOpen(moved);
  const rest = moved.filter((move) => !open.includes(move));
  const large = rest.filter((move) => move.place !== null && isLarge(move));
  const small = rest.filter((move) => !large.includes(move));
  const folded = [
    [small, count(small.length, "other that is small or not in the text", "others that are small or not in the text")],
    [withinMonteCarloError, `${count(withinMonteCarloError.length, "move")} within Monte Carlo error`],
    [sameDigits, count(sameDigits.length, "move that changes no printed digit", "moves that change no printed digit")],
    [withinTolerance, `${count(withinTolerance.length, "move")} within numerical tolerance`],
    [tables, count(tables.length, "changed table")],
  ] as const;
  const counts = folded.filter(([items]) => items.length > 0).map(([, words]) => words);
  const keys = (label: string, list: string[]): Block[] =>
    ifAny(list, { type: "paragraph", line: `${label}: ${someOf(list, 4)}.` });
  return ifAny(
    [...allMoves(numbers), ...added, ...removed, ...tables],
    { type: "heading", text: "Numbers that moved" },
    ...ifAny(open, tabulate(open)),
    ...fold(count(large.length, "more large move in the text", "more large moves in the text"), large, false),
    ...keys("New values", added),
    ...keys("Values that are gone", removed),
    ...ifAny(counts, { type: "paragraph", line: `Folded away: ${counts.join("; ")}.` }),
    ...fold(folded[0][1], small, true),
    ...fold(folded[1][1], withinMonteCarloError, true),
    ...fold(folded[2][1], sameDigits, true, ({ value, se }) => `${value}${se === undefined ? "" : ` ± ${se}`}`),
    ...foldKeys(folded[4][1], tables),
    ...foldKeys(count(added.length, "new value"), added),
    ...foldKeys(count(removed.length, "value that is gone", "values that are gone"), removed),
  );
}
