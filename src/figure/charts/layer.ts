import type { Row } from "../../../analysis/artifacts/types.ts";
import type { Canvas } from "../define.ts";
import type { KeyEntry } from "./key.ts";
import type { Spec } from "./spec.ts";

export type Direction = "x" | "y";

/** One panel of a plot, with its scales fixed. */
export interface Panel {
  rows: Row[];
  width: number;
  height: number;
  /** Whether marks can fall outside the axes. */
  clip: boolean;
  domain: Record<Direction, [number, number]>;
  encode: Record<Direction, (column: string) => Spec>;
  pixel: Record<Direction, (value: number) => number>;
}

/** A name that belongs at a place on an axis. */
export interface Tag {
  at: number;
  text: string;
  color: string;
}

/** A layer once it knows the figure's rows and the plot's columns. */
export interface BoundLayer {
  /** The values that an axis must reach to show these rows. */
  extent(rows: Row[], direction: Direction): number[];
  draw(panel: Panel): Spec[];
  /** Whether its marks stand on y = 0. */
  fromZero?: boolean;
  key?: KeyEntry[];
  /** Names for the ends of its lines, which replace its key where there is room. */
  ends?: Tag[];
  /** Names of vertical lines, to go above the panel. */
  tags?(rows: Row[]): Tag[];
}

export type Layer = (c: Canvas, columns: Record<Direction, string | undefined>) => BoundLayer;
