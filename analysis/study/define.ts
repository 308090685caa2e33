import type { Row, Scalar, Value } from "../artifacts/types.ts";
import type { DatedSnapshot, Origin, Snapshot } from "../core/cells.ts";
import type { Draws } from "../core/random.ts";
import type { Facts, Registration, Settings } from "../core/settings.ts";
import type { Requirement } from "./requirements.ts";

/** What a study and its tasks may read. The optional inputs are empty unless the study lists them in `uses`. */
export interface StudyInputs {
  snapshot: Snapshot;
  settings: Settings;
  origin: Origin | null;
  facts: Facts;
  /** The other listed snapshots that are at hand, oldest first. */
  others: DatedSnapshot[];
  registrations: Registration[];
  /** Draws keyed by the seed, this study's id and the given names. */
  random(...names: (string | number)[]): Draws;
}

export type ValueDetails = Omit<Value, "value" | "study">;

export interface StudyContext extends StudyInputs {
  /** The declared replicate counts, after the config and `--quick`. */
  replicates: Record<string, number>;
  /** The values of the studies in `needs`, unrounded. */
  upstream: Record<string, Value>;
  /** What `run` returned in one of the studies in `needs`. Throws `Unavailable` where that study was. */
  resultOf<T>(study: string): T;
  /** Records a value. A key outside the study's prefixes, a repeated key or a NaN is a fault in the study. */
  value(key: string, value: Scalar | { value: number; se?: number; mcse?: number }, details?: ValueDetails): void;
  /** Records a table, named like a key. */
  table(name: string, rows: Row[], options?: { cellLevel?: boolean }): void;
  /** Says why nothing under a key prefix could be computed. */
  unavailable(prefix: string, reason: string): void;
  /** Runs a part of the study. If it throws `Unavailable` or `FitError`, its records are taken back and `prefix` is marked. */
  part<T>(prefix: string, run: () => T | Promise<T>): Promise<T | undefined>;
  notice(text: string): void;
  /** Runs a task on every item, on the pool, and returns the results in order. Any error stops the study. */
  map<Args, Item, Result>(task: Task<Args, Item, Result>, args: Args, items: readonly Item[]): Promise<Result[]>;
  /**
   * Runs a task on replicates 0 to `count` − 1 and returns the results of those that succeed, in order.
   * One that throws `Unavailable` is counted as discarded, and one whose fit does not converge as failed; more
   * than 1% failed throws `FitError`. The counts go to the manifest under `name`.
   */
  replicate<Args, Result>(name: string, task: Task<Args, number, Result>, args: Args, count: number): Promise<Result[]>;
}

/**
 * Work that the pool shares out. A worker calls `prepare` once, then the function it returns for each of its items.
 * That function must keep nothing from one item to the next, or results would depend on scheduling.
 * Arguments, items and results cross threads, so they are plain data.
 */
export interface Task<Args, Item, Result> {
  name: string;
  prepare(inputs: StudyInputs, args: Args): (item: Item) => Result;
}

export interface Study<Result = unknown> {
  id: string;
  /** What it computes, in a few words. */
  title: string;
  /** Each of its keys and tables is one of these or starts with one and a dot. The longest prefix owns a key. */
  prefixes: string[];
  /** Ids of the studies whose values or results it reads. */
  needs?: string[];
  uses?: ("origin" | "facts" | "others" | "registrations")[];
  /** What the data must have, or the study is unavailable and says what to add. By default `["dates"]`. */
  requires?: Requirement[];
  /** Whether a fit that does not converge stops the build. Otherwise it makes the study unavailable. */
  essential?: boolean;
  /** Default replicate counts. The config overrides them as `id.name`. */
  replicates?: Record<string, number>;
  tasks?: Task<never, never, unknown>[];
  /** Throw `Unavailable` to mark the whole study. The result is plain JSON, for the studies that need this one. */
  run(context: StudyContext): Result | Promise<Result>;
}

export function defineStudy<Result>(study: Study<Result>): Study<Result> {
  return study;
}

export function defineTask<Args, Item, Result>(
  name: string,
  prepare: Task<Args, Item, Result>["prepare"],
): Task<Args, Item, Result> {
  return { name, prepare };
}
