import type { TopLevelSpec } from "vega-lite";
import type { Results, Row, Unit, Value } from "../../analysis/artifacts/types.ts";
import type { Conditions } from "../prose/conditions.ts";
import type { Theme } from "./theme.ts";

/** What a figure's words may read. A key that is unavailable on this data makes the whole figure unavailable. */
export interface FigureData {
  results: Results;
  /** The figure's rows, after its own `rows` function. */
  rows: Row[];
  /** The lab under test; empty in a report that has none. */
  focus: string;
  /** The index's name, as in "ECI". */
  unit: string;
  /** The figure's own `parameter`; empty where it has none. */
  parameter: string;
  has(key: string): boolean;
  value(key: string): Value;
  number(key: string): number;
  /** The value as a post would print it, in one of the posts' formats. */
  print(key: string, format?: string): string;
  /** Whether a test passes, in the language of the posts and with their conditions. */
  holds(test: string): boolean;
  /** Marks a numeral that no result can change, as `<Const>` does in a post. */
  constant(text: string | number): string;
}

/** What a chart helper needs. It is all there in a browser too. */
export interface Canvas {
  rows: Row[];
  focus: string;
  theme: Theme;
  /** The width to fill in pixels, labels included. */
  width: number;
  narrow: boolean;
  /** The heading of a column, which is an axis's title unless it is given one. */
  label(column: string): string;
  /** The width of a label in pixels. */
  measure(text: string, bold?: boolean): number;
}

export type ChartContext = FigureData & Canvas;

/** A Vega-Lite specification. The figure's rows are its data, and the theme its config. */
export type Chart = Partial<TopLevelSpec>;

export interface Column {
  label: string;
  /** How its numbers are rounded in the table and tooltips, in one of the posts' formats. */
  format?: string;
  /** `p` prints a p-value, which never rounds to zero. */
  unit?: Unit;
}

export const DOWNLOADS = ["csv", "png", "svg", "vl.json"] as const;
export type Download = (typeof DOWNLOADS)[number];

type FromData<T> = T | ((data: FigureData) => T);

export interface Figure {
  /** The artifact table behind the chart, the table view and the CSV. */
  table: string;
  /** Picks and orders rows. It cannot make or change one: computing is a study's job. */
  rows?(rows: Row[], data: FigureData): Row[];
  /** The finding, in at most 90 characters. Names from the data are shortened where they would not fit. */
  title(data: FigureData): string;
  /** What is plotted, and what the intervals are. */
  subtitle?: FromData<string>;
  /** What a reader who sees it away from the report must know. By default, for a figure of labs, the rule's finding. */
  caveat?: FromData<string>;
  /** The text alternative: what kind of chart it is and what it shows, for a reader who cannot see it. */
  alt(data: FigureData): string;
  /** The columns of the table view, tooltips and CSV, in order. The chart may draw no others. */
  columns: FromData<Record<string, string | Column>>;
  chart(context: ChartContext): Chart;
  /** What it is about, such as a benchmark's name, where one definition draws many figures. */
  parameter?: string;
  /** The files that it offers. By default, all four. */
  downloads?: Download[];
  /** Those of its project, which loading the figure adds. */
  conditions?: Conditions;
}

export function defineFigure(figure: Figure): Figure {
  return figure;
}
