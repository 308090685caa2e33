import { Worker } from "node:worker_threads";
import { type Chunk, SharedBatch } from "./batch.ts";
import { fromFailure } from "./failure.ts";
import { collectFor } from "./heap.ts";
import type { FromWorker, Order, ToWorker, WorkerData } from "./messages.ts";
import type { Job, Reporter } from "./types.ts";

export interface PoolOptions {
  threads: number;
  /** The bundle of worker.ts. */
  workerCode: string;
  workerData: WorkerData;
  reporter: Reporter;
}

interface Thread {
  worker: Worker;
  /** Orders that it has not yet answered with `idle`. */
  orders: number;
  loaded: Set<string>;
  prepared: Set<number>;
  working?: { open: OpenBatch; chunk: Chunk };
}

interface Run {
  study: string;
  file: string;
  job: Job;
  /** Lower starts sooner. */
  rank: number;
  started: boolean;
  resolve(outcome: string): void;
  reject(error: Error): void;
}

interface OpenBatch {
  id: number;
  run: Run;
  /** The thread on which the study's body waits, and the ticket by which it knows this batch. */
  owner: Thread;
  ticket: number;
  batch: SharedBatch;
}

/**
 * Runs studies on worker threads; this thread only schedules. A free thread serves its own study's batches first,
 * then starts another study, and only then helps with other threads' batches. So a task is seldom prepared
 * twice, and few studies are in memory at once.
 */
export class Pool {
  private readonly options: PoolOptions;
  private readonly threads: Thread[] = [];
  private readonly runs = new Map<string, Run>();
  private readonly batches = new Set<OpenBatch>();
  private batchCount = 0;
  private closed = false;

  constructor(options: PoolOptions) {
    this.options = options;
  }

  /** Resolves to the study's encoded outcome. */
  run(study: string, file: string, job: Job, rank: number): Promise<string> {
    return new Promise((resolve, reject) => {
      this.runs.set(study, { study, file, job, rank, started: false, resolve, reject });
      // Later, so that the studies that became ready together are ranked together.
      setImmediate(() => this.dispatch());
    });
  }

  async close(): Promise<void> {
    this.closed = true;
    await Promise.all(this.threads.map(({ worker }) => worker.terminate()));
    if (this.threads.length > 0) collectFor("other");
  }

  private dispatch(): void {
    while (!this.closed) {
      const ready = [...this.runs.values()].filter((run) => !run.started).sort((a, b) => a.rank - b.rank);
      const open = [...this.batches].filter(({ batch }) => batch.itemsLeft > 0);
      if (ready.length + open.length === 0) return;
      const own = open.find(({ owner }) => owner.orders === 0);
      const thread = own?.owner ?? this.threads.find(({ orders }) => orders === 0) ?? this.spawn();
      if (!thread) return;
      if (!own && ready.length > 0) this.start(thread, ready[0]);
      else this.work(thread, own ?? open.find(({ id }) => thread.prepared.has(id)) ?? open[0]);
    }
  }

  private spawn(): Thread | undefined {
    if (this.threads.length >= this.options.threads) return undefined;
    const { workerCode, workerData } = this.options;
    collectFor("studies");
    const worker = new Worker(workerCode, { eval: true, workerData, execArgv: [] });
    const thread: Thread = { worker, orders: 0, loaded: new Set(), prepared: new Set() };
    worker.on("message", (message: FromWorker) => this.receive(thread, message));
    worker.on("error", (error) => this.abandon(thread, error));
    worker.on("exit", () => this.abandon(thread, new Error("Its thread ended before it had finished.")));
    this.threads.push(thread);
    return thread;
  }

  private post(thread: Thread, message: ToWorker): void {
    thread.worker.postMessage(message);
  }

  private order(thread: Thread, { study, file }: Run, order: Order): void {
    if (!thread.loaded.has(study)) this.post(thread, { type: "load", study, file });
    thread.loaded.add(study);
    thread.orders++;
    this.post(thread, order);
  }

  private start(thread: Thread, run: Run): void {
    run.started = true;
    this.options.reporter.progress({ type: "started", study: run.study });
    this.order(thread, run, { type: "start", study: run.study, job: run.job });
  }

  private work(thread: Thread, open: OpenBatch): void {
    const { id, run, batch } = open;
    const chunk = batch.take(this.options.threads);
    const setup = thread.prepared.has(id) ? undefined : batch.setup;
    thread.prepared.add(id);
    thread.working = { open, chunk };
    this.order(thread, run, { type: "work", study: run.study, batch: id, setup, items: chunk.items });
  }

  private receive(thread: Thread, message: FromWorker): void {
    if (this.closed) return;
    if (message.type === "idle") {
      thread.orders--;
      this.dispatch();
    } else if (message.type === "worked") {
      this.collect(thread, message);
    } else if (message.type === "share") {
      const run = this.runs.get(message.study);
      if (!run) return;
      const batch = new SharedBatch(message.batch);
      this.batches.add({ id: this.batchCount++, run, owner: thread, ticket: message.ticket, batch });
      this.options.reporter.progress({ type: "queued", study: run.study, items: batch.itemsLeft });
    } else if (message.type === "done") {
      this.end(message.study)?.resolve(message.outcome);
    } else {
      this.end(message.study)?.reject(fromFailure(message.failure));
    }
  }

  private collect(thread: Thread, { worked, secondsPerItem }: Extract<FromWorker, { type: "worked" }>): void {
    if (!thread.working || !this.batches.has(thread.working.open)) return;
    const { open, chunk } = thread.working;
    thread.working = undefined;
    const items = chunk.items.length;
    this.options.reporter.progress({ type: "worked", study: open.run.study, items, seconds: items * secondsPerItem });
    const whole = open.batch.collect(chunk, worked, secondsPerItem);
    if (!whole) return;
    this.drop(open);
    this.order(open.owner, open.run, { type: "resume", ticket: open.ticket, worked: whole });
  }

  private drop(open: OpenBatch): void {
    this.batches.delete(open);
    for (const thread of this.threads) {
      if (thread.prepared.delete(open.id)) this.post(thread, { type: "drop", batch: open.id });
    }
  }

  private end(study: string): Run | undefined {
    const run = this.runs.get(study);
    this.runs.delete(study);
    for (const open of this.batches) if (open.run === run) this.drop(open);
    for (const thread of this.threads) if (thread.loaded.delete(study)) this.post(thread, { type: "unload", study });
    return run;
  }

  /** A thread died, as by running out of memory. The blame goes to the study that it was last given. */
  private abandon(thread: Thread, error: Error): void {
    if (this.closed) return;
    this.closed = true;
    const study = thread.working?.open.run.study ?? [...thread.loaded].at(-1);
    const [anyRun] = this.runs.values();
    (this.runs.get(study ?? "") ?? anyRun)?.reject(error);
  }
}
