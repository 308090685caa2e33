import { groupBy } from "../../../analysis/core/groups.ts";
import { count, signed } from "../../../analysis/core/words.ts";
import { allMoves, isLarge, type Move, type NumberChanges } from "../../changes/numbers.ts";
import { type Block, ifAny, type Line, type Section } from "./blocks.ts";

/** How many rows stand in the open: `all` where there are no more, else the large moves up to `most`, else the `least` largest. */
const OPEN = { least: 3, most: 8, all: 6 };
/** Up to this many keys that came, went or changed are named beside their count. */
const FEW_KEYS = 4;

function describeSize({ standardErrors, beyondInterval }: Move): Line {
  if (standardErrors === null) return "";
  return beyondInterval ? { strong: `${signed(standardErrors)}, beyond its interval` } : signed(standardErrors);
}

function describeNumber({ key, old, new: now }: Move): Line {
  const label = old.label && now.label !== old.label ? `${now.label} (before: ${old.label})` : now.label;
  return [label ? `${label} ` : "", { code: key }];
}

function tabulate(moves: Move[], show = ({ text }: Move["old"]): string => text): Block {
  const hasPlaces = moves.some(({ place }) => place?.section);
  const hasErrors = moves.some(({ standardErrors }) => standardErrors !== null);
  const rows = moves.map((move): Line[] => [
    describeNumber(move),
    ...(hasPlaces ? [move.place?.section ?? ""] : []),
    show(move.old),
    show(move.new),
    ...(hasErrors ? [describeSize(move)] : []),
  ]);
  const labels = ["Number", ...(hasPlaces ? ["Section"] : [])];
  const headings = [...labels, "Old", "New", ...(hasErrors ? ["Move in standard errors"] : [])];
  return { type: "table", headings, labels: labels.length, rows };
}

function fold(summary: string, moves: Move[], minor: boolean, show?: (value: Move["old"]) => string): Block[] {
  return ifAny(moves, { type: "fold", summary, minor, blocks: [tabulate(moves, show)] });
}

function foldKeys(summary: string, keys: string[]): Block[] {
  const items = keys.map((code) => ({ line: { code } }));
  return ifAny(keys, { type: "fold", summary, minor: true, blocks: [{ type: "list", items }] });
}

/** Equal for moves of one estimate, which several studies may record under keys of their own. */
function numbersOf({ key, old, new: now }: Move): string {
  return old.se === undefined ? key : String([old.value, old.se, now.value, now.se]);
}

/** The shortest key stands for the others. */
function withoutRepeats(moves: Move[]): Move[] {
  return [...groupBy(moves, numbersOf).values()].map((same) => same.toSorted((a, b) => a.key.length - b.key.length)[0]);
}

/** Large moves of what a post's text prints stand in the open. Of the other values, one that leaves its interval is listed. */
function choose(moved: Move[]): { open: Move[]; large: Move[] } {
  if (moved.length <= OPEN.all) return { open: moved, large: [] };
  const inText = moved.filter(({ place }) => place !== null);
  const ranked = withoutRepeats(inText.length > 0 ? inText : moved);
  const open = ranked.some(isLarge) ? ranked.filter(isLarge).slice(0, OPEN.most) : ranked.slice(0, OPEN.least);
  const large = moved.filter((move) => move.beyondInterval || (move.place !== null && isLarge(move)));
  const shown = new Set(open.map(numbersOf));
  return { open, large: withoutRepeats(large).filter((move) => !shown.has(numbersOf(move))) };
}

export function outlineNumbers(numbers: NumberChanges): Section {
  const { moved, withinMonteCarloError, sameDigits, withinTolerance, added, removed, tables } = numbers;
  const { open, large } = choose(moved);
  const listed = new Set([...open, ...large]);
  const small = moved.filter((move) => !listed.has(move));
  const words = {
    small: count(
      small.length,
      "move that is small, repeated or not in the text",
      "moves that are small, repeated or not in the text",
    ),
    simulated: `${count(withinMonteCarloError.length, "move")} within Monte Carlo error`,
    unseen: count(sameDigits.length, "move that changes no printed digit", "moves that change no printed digit"),
    tolerated: `${count(withinTolerance.length, "move")} within numerical tolerance`,
    added: count(added.length, "new value"),
    removed: count(removed.length, "value that is gone", "values that are gone"),
    tables: count(tables.length, "changed table"),
  };
  const withKeys = (text: string, keys: string[]): string =>
    keys.length > 0 && keys.length <= FEW_KEYS ? `${text} (${keys.join(", ")})` : text;
  const counts = [
    ...[words.small, words.simulated, words.unseen, words.tolerated],
    ...[withKeys(words.added, added), withKeys(words.removed, removed), withKeys(words.tables, tables)],
  ].filter((text) => !text.startsWith("0 "));
  const blocks = ifAny(
    [...allMoves(numbers), ...added, ...removed, ...tables],
    ...ifAny(open, tabulate(open)),
    ...fold(count(large.length, "more large move"), large, false),
    ...ifAny(counts, { type: "paragraph", line: `Folded away: ${counts.join("; ")}.` }),
    ...fold(words.small, small, true),
    ...fold(words.simulated, withinMonteCarloError, true),
    ...fold(words.unseen, sameDigits, true, ({ value, se }) => `${value}${se === undefined ? "" : ` ± ${se}`}`),
    ...foldKeys(words.added, added),
    ...foldKeys(words.removed, removed),
    ...foldKeys(words.tables, tables),
  );
  return { title: "Numbers that moved", blocks };
}
