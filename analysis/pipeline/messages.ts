import type { Failure } from "./failure.ts";
import type { Batch, Inputs, ItemOutcome, Job } from "./types.ts";

export interface WorkerData {
  inputs: Inputs;
  /** The bundle of all the studies. */
  code: string;
}

/** The outcomes of some items, or the error that the first bad one threw. */
export type Worked = { outcomes: ItemOutcome[] } | { failure: Failure };

/** Messages that give a worker something to do. It answers each with `idle` once it has nothing left to run. */
export type Order =
  | { type: "start"; study: string; job: Job }
  | { type: "work"; study: string; batch: number; setup?: Omit<Batch, "items">; items: unknown[] }
  | { type: "resume"; ticket: number; worked: Worked };

export type ToWorker =
  | Order
  | { type: "load"; study: string; file: string }
  | { type: "unload"; study: string }
  | { type: "drop"; batch: number };

export type FromWorker =
  | { type: "share"; study: string; ticket: number; batch: Batch }
  | { type: "worked"; worked: Worked; secondsPerItem: number }
  | { type: "done"; study: string; outcome: string }
  | { type: "failed"; study: string; failure: Failure }
  | { type: "idle" };
