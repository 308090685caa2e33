import type { Artifacts, Place, PrintedValue, Value } from "../../analysis/artifacts/types.ts";
import { isReportError } from "../../analysis/core/errors.ts";
import { groupBy } from "../../analysis/core/groups.ts";
import { keysOfBoth } from "../../analysis/core/words.ts";
import { formatValue } from "../prose/format.ts";
import { findValue } from "../prose/lookup.ts";
import { differingCells, differingFields } from "./tolerance.ts";

const Z_95 = 1.96;
/** A move is large from this many standard errors, or without an error from this share of the number. */
const LARGE = { standardErrors: 0.25, share: 0.1 };

/** A value with the text that shows its move. */
export type Shown = Value & { text: string };

export interface Move {
  key: string;
  old: Shown;
  new: Shown;
  /** The move over the old standard error; null for a value that has none, or that is now of something else. */
  standardErrors: number | null;
  /** Whether the new value lies outside the old one's 95% interval. */
  beyondInterval: boolean;
  /** Whether it is a name or a list of names that the results pick. */
  isName: boolean;
  /** The first place where a post prints it; null where only tables, figures and downloads do. */
  place: Place | null;
}

export interface NumberChanges {
  /** Largest first: by standard errors, then names, then numbers without an error by their relative change. */
  moved: Move[];
  withinMonteCarloError: Move[];
  sameDigits: Move[];
  /** Keys whose values differ only as arithmetic on another machine does. They do not count as a change. */
  withinTolerance: string[];
  added: string[];
  removed: string[];
  /** Tables that differ, or that only one side has. */
  tables: string[];
}

/** Undefined where the format does not suit the value, as one side's may not suit the other's. */
export function print(value: Value, format: string): string | undefined {
  try {
    return formatValue(value, format);
  } catch (error) {
    if (isReportError(error)) return undefined;
    throw error;
  }
}

/** The plainest format in which the two print differently, if any that the posts use does. */
function tellingFormat(before: Value, after: Value, uses: PrintedValue[]): string | undefined {
  const usual = before.se === undefined || after.se === undefined ? "" : "pm";
  const differs = (format: string): boolean => print(before, format) !== print(after, format);
  const used = uses.length > 0 ? uses.map(({ format }) => format) : [usual];
  return used.some(differs) ? [usual, ...used].find(differs) : undefined;
}

function inStandardErrors(before: Value, after: Value): number | null {
  if (typeof before.value !== "number" || typeof after.value !== "number") return null;
  const se = before.se || after.se || (before.unit === "z" ? 1 : 0);
  return se ? (after.value - before.value) / se : null;
}

/** Whether other draws, or another deal of the folds, could have made the move by themselves. */
function isWithinMonteCarloError(before: Value, after: Value): boolean {
  if (typeof before.value !== "number" || typeof after.value !== "number" || before.value === after.value) return false;
  if (before.range) return after.value >= before.range[0] && after.value <= before.range[1];
  return Math.abs(after.value - before.value) <= Z_95 * Math.hypot(before.mcse ?? 0, after.mcse ?? 0);
}

function isName({ value }: Value): boolean {
  return Array.isArray(value) || (typeof value === "string" && !/^(-?Infinity|\d{4}-\d\d-\d\d)$/.test(value));
}

/** The first line that prints a value. A table of verdicts repeats that line above the section that it belongs to. */
function placeOf(uses: PrintedValue[]): Place | null {
  const places = uses.map(({ place }) => place);
  return places.findLast(({ file, line }) => file === places[0].file && line === places[0].line) ?? null;
}

/** The same code gave it another label, as when the step of the strongest lab is now another lab's. */
function hasOtherSubject(key: string, before: Artifacts, after: Artifacts): boolean {
  const [old, now] = [before, after].map(({ values, manifest }) => ({
    label: values[key]?.label,
    code: manifest.studies[values[key]?.study]?.codeHash,
  }));
  return old.label !== now.label && old.code === now.code;
}

export function describeMove(key: string, before: Value, after: Value, uses: PrintedValue[] = []): Move {
  const format = tellingFormat(before, after, uses) ?? (before.se === undefined ? "" : "pm");
  const show = (value: Value): Shown => ({ ...value, text: print(value, format) ?? formatValue(value) });
  const standardErrors = inStandardErrors(before, after);
  return {
    key,
    old: show(before),
    new: show(after),
    standardErrors,
    beyondInterval: Math.abs(standardErrors ?? 0) > Z_95,
    isName: isName(before) || isName(after),
    place: null,
  };
}

/** The change over the larger of the two sizes, so that it is at most 2 even from zero; 1 for what is no number. */
function relativeChange({ old: { value: a }, new: { value: b } }: Move): number {
  if (typeof a !== "number" || typeof b !== "number") return 1;
  return Math.abs(b - a) / Math.max(Math.abs(a), Math.abs(b)) || 0;
}

export function isLarge(move: Move): boolean {
  if (move.standardErrors === null) return relativeChange(move) >= LARGE.share;
  return Math.abs(move.standardErrors) >= LARGE.standardErrors;
}

function largestFirst(a: Move, b: Move): number {
  const size = ({ standardErrors }: Move): number => (standardErrors === null ? -1 : Math.abs(standardErrors));
  return size(b) - size(a) || Number(b.isName) - Number(a.isName) || relativeChange(b) - relativeChange(a);
}

function changedTables({ tables: before }: Artifacts, { tables: after }: Artifacts): string[] {
  return keysOfBoth(before, after).filter((name) => {
    const [old, now] = [before[name], after[name]];
    // A baseline leaves the cell-level tables out.
    return old && now ? !differingCells(old.rows, now.rows).next().done : !(old ?? now).cellLevel;
  });
}

/** Sorts the values that differ by what a reader would see of it. Only values count: an edit of the prose moves none. */
export function compareNumbers(before: Artifacts, after: Artifacts): NumberChanges {
  const uses = groupBy([...after.prose.printed, ...before.prose.printed], ({ key }) => key);
  const newUses = groupBy(after.prose.printed, ({ key }) => key);
  const changes: NumberChanges = {
    ...{ moved: [], withinMonteCarloError: [], sameDigits: [], withinTolerance: [], added: [], removed: [] },
    tables: changedTables(before, after),
  };
  // The posts may also print parts of the manifest.
  for (const key of new Set([...keysOfBoth(before.values, after.values), ...uses.keys()])) {
    const [old, now] = [findValue(before, key), findValue(after, key)];
    if (!old || !now) {
      if (old ?? now) changes[old ? "removed" : "added"].push(key);
      continue;
    }
    const printed = uses.get(key) ?? [];
    const showsInPrint = tellingFormat(old, now, printed) !== undefined;
    if (differingFields(old, now).length === 0 && !(showsInPrint && printed.length > 0)) {
      if (String([old.value, old.se]) !== String([now.value, now.se])) changes.withinTolerance.push(key);
      continue;
    }
    const move = { ...describeMove(key, old, now, printed), place: placeOf(newUses.get(key) ?? printed) };
    if (hasOtherSubject(key, before, after)) Object.assign(move, { standardErrors: null, beyondInterval: false });
    if (!showsInPrint && !move.beyondInterval) changes.sameDigits.push(move);
    else changes[isWithinMonteCarloError(old, now) ? "withinMonteCarloError" : "moved"].push(move);
  }
  for (const moves of [changes.moved, changes.withinMonteCarloError, changes.sameDigits]) moves.sort(largestFirst);
  return changes;
}

export function allMoves({ moved, withinMonteCarloError, sameDigits }: NumberChanges): Move[] {
  return [...moved, ...withinMonteCarloError, ...sameDigits];
}

/** Whether any value or table differs by more than arithmetic could. */
export function hasMoves(numbers: NumberChanges): boolean {
  return [allMoves(numbers), numbers.added, numbers.removed, numbers.tables].some(({ length }) => length > 0);
}
