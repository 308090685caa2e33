import type { BenchmarkScale, PublishedScore, RawResult } from "../core/cells.ts";

/** Where a value stands, for messages. */
export interface Place {
  file: string;
  line: number;
  column: string;
}

/** One reported result, from any layout, before the rules that choose and combine results. */
export interface Entry extends RawResult {
  model: string;
  lab: string;
  /** Like a benchmark's date, it may be a month alone until the cells are made. */
  modelDate: string | null;
  benchmark: string;
}

export interface BenchmarkInfo {
  date: string | null;
  /** Where its date is or should be. */
  place: Place;
  /** Whether a fault that may explain a missing date has been reported already. */
  isFaulty: boolean;
  successor?: string | null;
}

/** What a layout's reader hands on. */
export interface Contents {
  entries: Entry[];
  /** In the input's order, which is the order in which successors apply. */
  benchmarks: Map<string, BenchmarkInfo>;
  /** Of the benchmarks whose scale is stated. */
  scales: Map<string, BenchmarkScale>;
  /** Whether the layout is one of Epoch's own, to which Epoch's rules and known dates apply. */
  isEpochs: boolean;
  hasRawRows: boolean;
  published: PublishedScore[];
}

/** A setting by name. Names come from users' files, so one may be "constructor". */
export function lookUp<Value>(record: Record<string, Value> | undefined, name: string): Value | undefined {
  return record && Object.hasOwn(record, name) ? record[name] : undefined;
}
