import { parentPort, workerData } from "node:worker_threads";
import { ReportError } from "../core/errors.ts";
import type { Study } from "../study/define.ts";
import { prepareBatch, runStudy } from "./context.ts";
import { evaluateBundle } from "./evaluate.ts";
import { fromFailure, toFailure } from "./failure.ts";
import { deepFreeze } from "./json.ts";
import type { FromWorker, Order, ToWorker, Worked, WorkerData } from "./messages.ts";
import type { Batch, Inputs, ItemOutcome, Job } from "./types.ts";

interface Loaded {
  study: Study;
  inputs: Inputs;
}

const { inputs: common, code } = deepFreeze(workerData as WorkerData);
const loaders = evaluateBundle(code) as Record<string, () => Study>;
const studies = new Map<string, Loaded>();
const prepared = new Map<number, (item: unknown) => ItemOutcome>();
const waiting = new Map<number, (worked: Worked) => void>();
let tickets = 0;

// Deep enough for a trace to reach from the engine back to the line in the study.
Error.stackTraceLimit = 40;

/** Each study gets objects of its own, so that what it remembers of them is never another's, and goes when it ends. */
function load(file: string): Loaded {
  const inputs = deepFreeze({ ...common, snapshot: { ...common.snapshot }, settings: { ...common.settings } });
  return { study: loaders[file](), inputs };
}

function send(message: FromWorker): void {
  try {
    parentPort?.postMessage(message);
  } catch (error) {
    throw new ReportError({
      message: `A task's arguments, items and results cross threads, and ${(error as Error).message}`,
      hint: "Pass plain data, and build functions in the task's `prepare`.",
    });
  }
}

async function share(study: string, batch: Batch): Promise<ItemOutcome[]> {
  const ticket = tickets++;
  send({ type: "share", study, ticket, batch });
  const worked = await new Promise<Worked>((resolve) => waiting.set(ticket, resolve));
  waiting.delete(ticket);
  if ("failure" in worked) throw fromFailure(worked.failure);
  return worked.outcomes;
}

async function start(study: string, job: Job): Promise<void> {
  try {
    const loaded = studies.get(study) as Loaded;
    const outcome = await runStudy(loaded.study, loaded.inputs, job, (batch) => share(study, batch));
    send({ type: "done", study, outcome });
  } catch (error) {
    send({ type: "failed", study, failure: toFailure(error) });
  }
}

function work({ study, batch, setup, items }: Extract<Order, { type: "work" }>): void {
  try {
    const loaded = studies.get(study) as Loaded;
    if (setup) prepared.set(batch, prepareBatch(loaded.study, loaded.inputs, setup));
    const run = prepared.get(batch) as (item: unknown) => ItemOutcome;
    const began = performance.now();
    // Copied at once: a task may reuse its buffers, and what it returned must not depend on the size of the chunk.
    const outcomes = items.map((item) => copy(run(item)));
    send({ type: "worked", worked: { outcomes }, secondsPerItem: (performance.now() - began) / 1000 / items.length });
  } catch (error) {
    send({ type: "worked", worked: { failure: toFailure(error) }, secondsPerItem: 0 });
  }
}

function copy(outcome: ItemOutcome): ItemOutcome {
  return "result" in outcome && typeof outcome.result === "object" ? structuredClone(outcome) : outcome;
}

function obey(order: Order): void {
  if (order.type === "start") void start(order.study, order.job);
  else if (order.type === "work") work(order);
  else waiting.get(order.ticket)?.(order.worked);
  // After the promises that the order let go on have run as far as they can.
  setImmediate(() => send({ type: "idle" }));
}

parentPort?.on("message", (message: ToWorker) => {
  if (message.type === "load") studies.set(message.study, load(message.file));
  else if (message.type === "unload") studies.delete(message.study);
  else if (message.type === "drop") prepared.delete(message.batch);
  else obey(message);
});
