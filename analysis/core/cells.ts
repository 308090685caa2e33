export type SourceKind = "epoch" | "third-party" | "developer";

/** One reported result behind a cell. */
export interface RawResult {
  /** Rescaled so that chance is 0 and the ceiling 1, and not clipped. */
  score: number;
  sourceKind: SourceKind | null;
  /** Examples in the prompt, where the source states them. */
  shots: number | null;
}

/** Every cell's `modelDate` where the input dates no model, and likewise its `benchmarkDate`. */
export const NO_DATE = "";

/** One model's best score on one benchmark. Dates are `YYYY-MM-DD`, or `NO_DATE`. */
export interface Cell {
  model: string;
  /** As the input names it, before merges and reassignments; `unknown` where it names none. */
  lab: string;
  /** The latest date among the cell's rows, so a model can have several. */
  modelDate: string;
  benchmark: string;
  benchmarkDate: string;
  /** The best rescaled result, clipped to 0..1. */
  score: number;
  /** Who ran the best result; null where the input does not say. */
  sourceKind: SourceKind | null;
  /** Every result behind the cell, best first. Present on all cells of an input with raw rows, else on none. */
  results?: RawResult[];
}

/** A model's index as its makers published it, with their interval where they gave one. */
export interface PublishedScore {
  model: string;
  eci: number;
  low: number | null;
  high: number | null;
}

/**
 * How a reported score becomes a cell's: (reported / fullMarks − baseline) / (ceiling − baseline).
 * Where lower is better, the baseline is above the ceiling.
 */
export interface BenchmarkScale {
  fullMarks: number;
  baseline: number;
  ceiling: number;
}

/** An input after reading and validation. It holds no path and no line number, so equal data give equal bytes. */
export interface Snapshot {
  /** Sorted by model, then benchmark, with `compareText`. */
  cells: Cell[];
  hasRawRows: boolean;
  /** By benchmark, where the input or the settings state one. */
  scales?: Record<string, BenchmarkScale>;
  /** Sorted by model; empty where the input has no published index. */
  published: PublishedScore[];
  /** Rows that held a result or should have, before any was dropped. */
  rowsRead: number;
  /** Rows left out, by reason. `reason` is a key part such as `no-score`; `description` is for readers. */
  dropped: { reason: string; description: string; rows: number }[];
  /** What a reader should know of how the input was read, as whole sentences. */
  notices: string[];
}

/** Where a snapshot came from. */
export interface Origin {
  /** `listed`: one of `snapshots.json`. `given`: any other input. `sample`: the built-in fictional one. */
  kind: "listed" | "given" | "sample";
  /** The snapshot's date where it is listed, else null. */
  date: string | null;
  /** Whether it is a transcription of the makers' data instead of their own file. */
  reconstruction: boolean;
  /** Which of two tables with this date it is, such as "early table, 2,844 cells". */
  variant?: string;
}

/** Who made a data set, and on what terms it may be reused. */
export interface Credit {
  name: string;
  by: string;
  url?: string;
  licence?: string;
  licenceUrl?: string;
}

export interface DatedSnapshot {
  date: string;
  origin: Origin;
  snapshot: Snapshot;
}
