import { byId } from "./dom.ts";

/** A failure whose message is a sentence for readers. */
export class Failure extends Error {}

/** Any other error is for the console: its words are the browser's, and differ from one to the next. */
export function showFailure(error: unknown): void {
  console.error(error);
  byId("explore-failure-cause").textContent =
    error instanceof Failure ? error.message : "The explorer met an error that it did not expect.";
  byId("explore-failure").hidden = false;
  byId("explore-loading").hidden = true;
}
