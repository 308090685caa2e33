import type { Cell, Snapshot } from "../../../analysis/core/cells.ts";
import type { Settings } from "../../../analysis/core/settings.ts";
import { explore, refit } from "../compute.ts";
import type { Choices } from "../state.ts";

export interface Request {
  id: number;
  cellsUrl: string;
  settings: Settings;
  /** Without choices, the reply is every cell with the base fit. */
  choices?: Choices;
}

export type Reply = { id: number } & ({ result: unknown; milliseconds: number } | { error: string });

let loading: Promise<Cell[]> | undefined;

async function loadCells(url: string): Promise<Cell[]> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} answered with status ${response.status}.`);
  return ((await response.json()) as Snapshot).cells;
}

addEventListener("message", async ({ data: { id, cellsUrl, settings, choices } }: MessageEvent<Request>) => {
  try {
    loading ??= loadCells(cellsUrl);
    const cells = await loading;
    const start = performance.now();
    const result = choices ? refit(cells, settings, choices) : explore(cells, settings);
    postMessage({ id, result, milliseconds: performance.now() - start } satisfies Reply);
  } catch (error) {
    postMessage({ id, error: error instanceof Error ? error.message : String(error) } satisfies Reply);
  }
});
