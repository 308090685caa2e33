import { keysOfBoth } from "../../../analysis/core/words.ts";

/** A figure as one side shows it. Drawing is the caller's business. */
export interface Drawing {
  title: string;
  alt: string;
  /** Null where the data cannot support the figure; the title then gives the reason. */
  svg: string | null;
  /** The same laid out for a phone. */
  narrowSvg?: string;
}

/** One side's figures by id. Null stands for one that it has but that cannot be drawn from its artifacts. */
export type Drawings = Record<string, Drawing | null>;

export interface FigureChange {
  id: string;
  old: Drawing | null;
  new: Drawing | null;
}

export interface FigureChanges {
  changed: FigureChange[];
  /** Such as those of single cells, where one side is a baseline without them. */
  notCompared: string[];
}

/** A mark that moves by less than this many pixels has not visibly moved. */
const VISIBLE = 1;

const GEOMETRY = / (?:d|transform|[xy][12]?|width|height|viewBox)="[^"]*"/g;
const NUMBER = /-?\d*\.?\d+(?:e-?\d+)?/g;
/** Ids differ between the sides on purpose, and labels for screen readers hold digits that the eye never sees. */
const UNSEEN = / (?:id|clip-path|aria-[a-z]+)="[^"]*"|url\(#[^)]*\)/g;

function dissect(svg: string): { skeleton: string; positions: number[] } {
  const positions: number[] = [];
  const lift = (number: string): string => {
    positions.push(Number(number));
    return "#";
  };
  return { skeleton: svg.replace(UNSEEN, "").replace(GEOMETRY, (found) => found.replace(NUMBER, lift)), positions };
}

function lookAlike(before: Drawing, after: Drawing): boolean {
  const [a, b] = [dissect(before.svg ?? ""), dissect(after.svg ?? "")];
  if (before.title !== after.title || a.skeleton !== b.skeleton) return false;
  return a.positions.every((position, index) => Math.abs(position - b.positions[index]) < VISIBLE);
}

/** Whether its title says something else, and not just the same with other numbers. */
export function isRetitled({ old, new: now }: FigureChange): boolean {
  const [a, b] = [old, now].map((drawing) => drawing?.title.replace(/[−+]?\d+([.,]\d+)*/g, "#"));
  return a !== b;
}

/** The figures in which a reader would see a difference, those with another title first. */
export function compareFigures(before: Drawings, after: Drawings): FigureChanges {
  const ids = keysOfBoth(before, after);
  const notCompared = ids.filter((id) => before[id] === null || after[id] === null);
  const changed = ids
    .filter((id) => !notCompared.includes(id))
    .map((id): FigureChange => ({ id, old: before[id] ?? null, new: after[id] ?? null }))
    .filter(({ old, new: now }) => !old || !now || !lookAlike(old, now));
  return { changed: changed.sort((a, b) => Number(isRetitled(b)) - Number(isRetitled(a))), notCompared };
}
