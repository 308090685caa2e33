import type { Cell } from "../../../analysis/core/cells.ts";
import type { Settings } from "../../../analysis/core/settings.ts";
import { explore } from "../cells.ts";
import { judge, refit } from "../refit.ts";
import type { Choices } from "../state.ts";

/** The first message. */
export interface Start {
  cells: Cell[];
  settings: Settings;
  shuffles?: number;
}

export interface Request {
  id: number;
  job: keyof Jobs;
  choices?: Choices;
}

export type Reply = { id: number } & ({ result: unknown; milliseconds: number } | { error: string });

let given: Start;

const jobs = {
  explore: () => explore(given.cells, given.settings),
  refit: (choices: Choices) => refit(given.cells, given.settings, choices),
  judge: (choices: Choices) => judge(given.cells, given.settings, choices, given.shuffles),
};

export type Jobs = typeof jobs;

addEventListener("message", ({ data }: MessageEvent<Start | Request>) => {
  if ("cells" in data) {
    given = data;
    return;
  }
  const { id, job, choices } = data;
  try {
    const start = performance.now();
    const result = jobs[job](choices as Choices);
    postMessage({ id, result, milliseconds: performance.now() - start } satisfies Reply);
  } catch (error) {
    postMessage({ id, error: String(error) } satisfies Reply);
  }
});
