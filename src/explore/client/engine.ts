import type { Cell } from "../../../analysis/core/cells.ts";
import type { ExplorerSetup } from "../setup.ts";
import { Failure } from "./failure.ts";
import type { Jobs, Reply, Request, Start } from "./worker.ts";

export interface Timed<T> {
  result: T;
  milliseconds: number;
}

export type Engine = <Job extends keyof Jobs>(
  job: Job,
  ...input: Parameters<Jobs[Job]>
) => Promise<Timed<ReturnType<Jobs[Job]>>>;

export async function loadCells(url: string): Promise<Cell[]> {
  const failed = (words: string) => (cause: unknown) => Promise.reject(new Failure(words, { cause }));
  const response = await fetch(url).catch(failed("The scores could not be downloaded. Check your connection."));
  if (!response.ok) throw new Failure(`The site did not send the scores: it answered with status ${response.status}.`);
  const damaged = "The file of scores arrived cut short or damaged.";
  const cells = (await response.json().catch(failed(damaged)))?.cells;
  if (!Array.isArray(cells)) throw new Failure(damaged);
  return cells;
}

/** The build's own solver in a worker, so that the page stays responsive while it fits. */
export function startEngine({ solverUrl, settings, shuffles }: ExplorerSetup, cells: Promise<Cell[]>): Engine {
  const waiting = new Map<number, (reply: Reply) => void>();
  let nextId = 0;
  // Every request races this, so none waits for a worker that has already failed.
  let stop: (cause: unknown) => void;
  const stopped = new Promise<never>((_, reject) => {
    const words = "The solver could not be downloaded, or this browser would not run it.";
    stop = (cause) => reject(new Failure(words, { cause }));
  });
  const started = new Promise<Worker>((resolve) => resolve(new Worker(solverUrl, { type: "module" })))
    .catch((cause) => {
      stop(cause);
      return stopped;
    })
    .then(async (worker) => {
      worker.addEventListener("message", ({ data }: MessageEvent<Reply>) => waiting.get(data.id)?.(data));
      for (const type of ["error", "messageerror"]) worker.addEventListener(type, stop);
      worker.postMessage({ cells: await cells, settings, shuffles } satisfies Start);
      return worker;
    });

  return async (job, ...[choices]) => {
    const worker = await Promise.race([started, stopped]);
    const id = nextId++;
    const answered = new Promise<Reply>((resolve) => waiting.set(id, resolve));
    worker.postMessage({ id, job, choices } satisfies Request);
    const reply = await Promise.race([answered, stopped]).finally(() => waiting.delete(id));
    if ("error" in reply) throw new Failure("The solver failed in this browser.", { cause: reply.error });
    return reply as never;
  };
}
