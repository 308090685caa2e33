import type { ReplicateCount, Table, Values } from "../artifacts/types.ts";
import type { Study, StudyInputs } from "../study/define.ts";

/** All that studies may read. Each study sees only the parts that it declares. */
export type Inputs = Omit<StudyInputs, "random">;

/** What a study declares, and where its code is. */
export interface StudyInfo extends Required<Omit<Study, "run" | "tasks">> {
  /** Its file, relative to the package or the project. */
  source: string;
  codeHash: string;
}

/** What a study hands to those that need it. */
export interface Handover {
  /** Unrounded. */
  values: Values;
  result?: unknown;
  /** Why the whole study could not be computed. */
  reason?: string;
}

export interface Outcome extends Handover {
  tables: Record<string, Table>;
  unavailable: Record<string, string>;
  notices: string[];
  replicates: Record<string, ReplicateCount>;
}

/** What one run of a study is given, beside the inputs. */
export interface Job {
  replicates: Record<string, number>;
  upstream: Record<string, Handover>;
}

/** A task with its arguments and the items to run it on. */
export interface Batch {
  task: string;
  args: unknown;
  items: unknown[];
  /** Whether an item that is unavailable or does not converge is set aside, instead of stopping the batch. */
  tolerant: boolean;
}

export type ItemOutcome = { result: unknown } | { setAside: "discarded" | "failed"; reason: string };

/** What a run is doing, for a progress display. Work is counted in the items of batches. */
export type ProgressEvent =
  | { type: "planned"; studies: { id: string; replicates: number }[]; threads: number }
  | { type: "started"; study: string }
  | { type: "queued"; study: string; items: number }
  | { type: "worked"; study: string; items: number; seconds: number }
  | { type: "finished"; study: string; cached: boolean }
  | { type: "ended" };

export interface Reporter {
  /** Something that the person running the analysis should know. */
  note(text: string): void;
  progress(event: ProgressEvent): void;
}

export const silentReporter: Reporter = { note: () => {}, progress: () => {} };
