import { setTimeout } from "node:timers/promises";

/** What Windows answers when something is moved while a server, an editor or a virus scanner has a file in it open. */
const BUSY = ["EPERM", "EBUSY", "EACCES"];

/** The waits between attempts, in milliseconds: about six seconds in all. */
const WAITS = [10, 25, 50, 100, 200, 400, 800, 1500, 1500, 1500];

export function isBusy(error: unknown): error is NodeJS.ErrnoException {
  return BUSY.includes((error as NodeJS.ErrnoException).code ?? "");
}

/** Repeats a move for as long as an open file may be what blocks it. A failed attempt must leave things as they were. */
export async function retryWhileBusy(move: () => void | Promise<void>): Promise<void> {
  for (const wait of WAITS) {
    try {
      return await move();
    } catch (error) {
      if (!isBusy(error)) throw error;
      await setTimeout(wait);
    }
  }
  return move();
}
