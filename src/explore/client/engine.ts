import type { Exploration, Refit } from "../compute.ts";
import type { ExplorerSetup } from "../setup.ts";
import type { Choices } from "../state.ts";
import type { Reply, Request } from "./worker.ts";

export interface Timed<T> {
  result: T;
  milliseconds: number;
}

export interface Engine {
  explore(): Promise<Timed<Exploration>>;
  refit(choices: Choices): Promise<Timed<Refit | { problem: string }>>;
}

/** The build's own solver in a worker, so that the page stays responsive while it fits. */
export function startEngine({ solverUrl, cellsUrl, settings }: ExplorerSetup): Engine {
  const worker = new Worker(solverUrl, { type: "module" });
  const waiting = new Map<number, (reply: Reply) => void>();
  let nextId = 0;
  worker.addEventListener("message", ({ data }: MessageEvent<Reply>) => waiting.get(data.id)?.(data));
  worker.addEventListener("error", () => {
    for (const [id, settle] of waiting) settle({ id, error: "The solver could not be started." });
  });
  const ask = <T>(choices?: Choices): Promise<Timed<T>> =>
    new Promise((resolve, reject) => {
      const id = nextId++;
      waiting.set(id, (reply) => {
        waiting.delete(id);
        if ("error" in reply) reject(new Error(reply.error));
        else resolve(reply as Timed<T>);
      });
      worker.postMessage({ id, cellsUrl, settings, choices } satisfies Request);
    });
  return { explore: () => ask(), refit: ask };
}
